"""What can be bought, and the three tiers of price."""

from dataclasses import dataclass
from enum import Enum

from solo_gm.core import dice
from solo_gm.core.english import with_article


class Tier(Enum):
    COMMON = "d3"
    RARER = "d6 x 5"
    COVETED = "2d3 x 10"

    @property
    def resale(self) -> int:
        """The price paid for a used ware.

        HOUSE: half the least that the tier can cost, so that no trade makes a profit.
        """
        return min(dice.chances(self.value)) // 2


@dataclass(frozen=True)
class Ware:
    name: str
    tier: Tier
    aka: str = ""
    many: bool = False  # a second is worth having


# Things for the pack. HOUSE: all that they do, and the tiers of the spells' needs.
GEAR = {
    "tools": Ware("a roll of tools", Tier.COMMON),
    "instrument": Ware("a hurdy-gurdy", Tier.RARER, "instrument"),
    "horse": Ware("a horse", Tier.RARER),
    "vessel": Ware("the hire of a punt", Tier.RARER, "boat vessel"),
    "poison": Ware("a vial of poison", Tier.COVETED, many=True),
    "jewelry": Ware("fine jewelry", Tier.COVETED, "jewellery jewels"),
    "map": Ware("an accurate map", Tier.COVETED),
    "crockery": Ware("a piece of broken crockery", Tier.COMMON),
    "jug": Ware("an empty jug", Tier.COMMON),
    "ear": Ware("a criminal's ear", Tier.RARER),
    "cocoon": Ware("a beetle cocoon", Tier.COMMON, many=True),
    "eggshell": Ware("a goose eggshell", Tier.COMMON, many=True),
    "seaweed": Ware("a twist of dried seaweed", Tier.COMMON, many=True),
    "ice": Ware("an ice cube", Tier.RARER, many=True),
    "water": Ware("a jug of water", Tier.COMMON),
}
WARES = {
    "bed": Ware("a night at the inn", Tier.COMMON, "bed room"),
    "supper": Ware("supper", Tier.COMMON, "fare meal"),
    "provisions": Ware("a handful of Provisions", Tier.COMMON, "food rations"),
    **{key: Ware(with_article(key), Tier.COMMON) for key in ("sword", "spear")},
    "axe": Ware("an axe", Tier.COMMON),
    "bow": Ware("a bow", Tier.COMMON),
    "silver-dagger": Ware("a silver dagger", Tier.RARER),
    "man-at-arms": Ware("a man-at-arms", Tier.RARER, "hire mercenary"),
    **{key: ware for key, ware in GEAR.items() if key != "water"},
}
