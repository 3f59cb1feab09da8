"""Heroes between fights."""

from dataclasses import dataclass, field

from solo_gm.core.entities import hero_id
from solo_gm.rulebooks.querulents.classes import CLASSES, Ability, HeroClass
from solo_gm.rulebooks.querulents.combat.field import Fighter, Habit, Order
from solo_gm.rulebooks.querulents.stakes.model import Knack
from solo_gm.rulebooks.querulents.traits import Power, Trait

TEMPERAMENTS = ("bold", "steady", "wary")
POWER_LEVELS = (3, 6)
WORN = 3  # the latest descriptors go in the name, and the rest on the sheet


@dataclass
class QuerulentsHero:
    name: str
    class_name: str
    abilities: dict[Ability, int]
    temperament: str = "steady"
    concept: str = ""
    description: str = ""
    level: int = 1
    descriptors: list[str] = field(default_factory=list)
    offered: str = ""  # the descriptor that the GM suggests next
    taken_out: bool = False  # in the last fight
    used: dict[Ability, int] = field(default_factory=dict)  # in this adventure
    powers: list[Power] = field(default_factory=list)
    player: bool = False
    order: Order = Order.FREE
    habits: list[Habit] = field(default_factory=list)
    pronoun: str = "they"
    knacks: list[Knack] = field(default_factory=list)

    @property
    def full_name(self) -> str:
        """The name with its latest descriptors: "Isk the Bold, Bane of Geese"."""
        worn = self.descriptors[-WORN:]
        joint = " " if worn and worn[0][0].islower() else ", "
        return joint.join(filter(None, [self.name, ", ".join(worn)]))

    @property
    def hero_class(self) -> HeroClass:
        return CLASSES[self.class_name]

    @property
    def attack(self) -> int:
        return self.hero_class.attack + self.level // 2

    @property
    def defense(self) -> int:
        return self.hero_class.defense + self.level // 2

    @property
    def combat_pool(self) -> int:
        return self.hero_class.combat_pool + (self.level - 1) // 2

    @property
    def traits(self) -> list[Trait]:
        return [*self.hero_class.traits, *self.powers]

    def uses_left(self, ability: Ability) -> int:
        return self.abilities.get(ability, 0) - self.used.get(ability, 0)

    def fighter(self, place: int) -> Fighter:
        """Make the hero's Fighter for a new fight: no Momentum, a full Combat Pool."""
        return Fighter(
            id=hero_id(place),
            name=self.name,
            is_hero=True,
            kind=self.class_name,
            temperament=self.temperament,
            attack=self.attack,
            defense=self.defense,
            pool=self.combat_pool,
            original_pool=self.combat_pool,
            traits=self.traits,
            player=self.player,
            order=self.order,
            habits=self.habits,
        )


def starting_abilities(class_name: str, other: Ability) -> dict[Ability, int]:
    return {CLASSES[class_name].ability: 2, other: 1}
