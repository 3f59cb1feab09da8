"""The 24 classes: six power sources by four roles, with three printed exceptions."""

from dataclasses import dataclass
from enum import StrEnum

from solo_gm.rulebooks.querulents.traits import Feature, Special, Trait


class Ability(StrEnum):
    POWER = "power"
    SKILL = "skill"
    CANTRIPS = "cantrips"
    ORISONS = "orisons"
    NATURE = "nature"
    KI = "ki"


@dataclass(frozen=True)
class HeroClass:
    name: str
    source: str
    ability: Ability
    feature: Feature
    role: Special
    attack: int
    defense: int
    combat_pool: int

    @property
    def traits(self) -> list[Trait]:
        aura = [Feature.AURA] if self.name == "paladin" else []
        return [self.feature, *aura, self.role]


# Classes are listed in the order of _ROLES.
_SOURCES = (
    ("Martial", Ability.POWER, Feature.MASTER_OF_ARMS, "warrior dervish ranger warlord"),
    ("Talented", Ability.SKILL, Feature.DANCE_OF_BLADES, "swashbuckler assassin thief artificer"),
    ("Arcane", Ability.CANTRIPS, Feature.SURGE_OF_POWER, "sorcerer warlock wizard bard"),
    ("Divine", Ability.ORISONS, Feature.WRATH_OF_GODS, "paladin avenger invoker warpriest"),
    ("Primal", Ability.NATURE, Feature.BONES_OF_EARTH, "warden barbarian druid shaman"),
    ("Psionic", Ability.KI, Feature.DISTRACTION, "battlemind monk psion ardent"),
)
_ROLES = {
    Special.DEFENDER: (3, 5),
    Special.STRIKER: (6, 2),
    Special.CONTROLLER: (5, 3),
    Special.LEADER: (4, 4),
}
_AS_PRINTED = {"paladin": (3, 7), "monk": (6, 4), "psion": (5, 5)}

CLASSES = {
    name: HeroClass(
        name,
        source,
        ability,
        feature,
        role,
        *_AS_PRINTED.get(name, _ROLES[role]),
        combat_pool=12 if feature is Feature.MASTER_OF_ARMS else 10,
    )
    for source, ability, feature, names in _SOURCES
    for name, role in zip(names.split(), _ROLES, strict=True)
}
