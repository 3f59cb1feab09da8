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
    use: str
    aka: str = ""
    many: bool = False  # a second is worth having


# Things for the pack. HOUSE: all that they do, and the tiers of the spells' needs.
GEAR = {
    "tools": Ware("a roll of tools", Tier.COMMON, "Advantage to tinker"),
    "instrument": Ware("a hurdy-gurdy", Tier.RARER, "Advantage to charm", "instrument"),
    "horse": Ware("a horse", Tier.RARER, "Advantage to disengage out of doors"),
    "vessel": Ware(
        "the hire of a punt", Tier.RARER, "Advantage on open water, for one job", "boat vessel"
    ),
    "poison": Ware("a vial of poison", Tier.COVETED, "+d6 damage on one hit", many=True),
    "jewelry": Ware("fine jewelry", Tier.COVETED, "Advantage to bluff", "jewellery jewels"),
    "map": Ware("an accurate map", Tier.COVETED, "Advantage to navigate"),
    "crockery": Ware("a piece of broken crockery", Tier.COMMON, "a focus"),
    "jug": Ware("an empty jug", Tier.COMMON, "a focus"),
    "ear": Ware("a criminal's ear", Tier.RARER, "a focus"),
    "cocoon": Ware("a beetle cocoon", Tier.COMMON, "a component", many=True),
    "eggshell": Ware("a goose eggshell", Tier.COMMON, "a component", many=True),
    "seaweed": Ware("a twist of dried seaweed", Tier.COMMON, "a component", many=True),
    "ice": Ware("an ice cube", Tier.RARER, "a component", many=True),
    "water": Ware("a jug of water", Tier.COMMON, "two gallons"),
}
WARES = {
    "bed": Ware("a night at the inn", Tier.COMMON, "restores LUCK and Special Skills", "bed room"),
    "supper": Ware("supper", Tier.COMMON, "+d6 STAMINA", "fare meal"),
    "provisions": Ware("a handful of Provisions", Tier.COMMON, "d3 of them", "food rations"),
    **{key: Ware(with_article(key), Tier.COMMON, "d3 damage") for key in ("sword", "spear")},
    "axe": Ware("an axe", Tier.COMMON, "d3 damage"),
    "bow": Ware("a bow", Tier.COMMON, "d3 damage; reaches Nimble foes"),
    "silver-dagger": Ware("a silver dagger", Tier.RARER, "d3 damage; ignores armour"),
    "man-at-arms": Ware(
        "a man-at-arms", Tier.RARER, "SKILL 7, STAMINA 8, for two sunrises", "hire mercenary"
    ),
    **{key: ware for key, ware in GEAR.items() if key != "water"},
}
