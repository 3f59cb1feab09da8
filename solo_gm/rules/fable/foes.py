"""The creatures of Pollux."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field, field_validator

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.rules.fable.heroes import Combatant, Score


class Trait(StrEnum):
    FRENZY = "frenzy"
    NIMBLE = "nimble"
    HUMANOID = "humanoid"


class Creature(BaseModel):
    """A kind of foe, from the rulebook or from an adventure."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1)
    skill: int = Field(ge=1, le=99)
    stamina: int = Field(ge=1, le=999)
    weapon: str = Field(min_length=1)
    damage: str = "d3"
    traits: tuple[Trait, ...] = ()

    @field_validator("damage")
    @classmethod
    def _is_dice(cls, damage: str) -> str:
        try:
            dice.parse(damage)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return damage


@dataclass
class Foe(Combatant):
    kind: str
    weapon: str
    damage: str
    traits: tuple[Trait, ...]

    @classmethod
    def of(cls, kind: str, creature: Creature, name: str) -> "Foe":
        stamina = Score.full(creature.stamina)
        return cls(
            name, creature.skill, stamina, kind, creature.weapon, creature.damage, creature.traits
        )

    @property
    def frenzied(self) -> bool:
        return Trait.FRENZY in self.traits and self.stamina.missing > 0


BESTIARY = {
    "gobling": Creature(
        name="the gobling", skill=5, stamina=5, weapon="sharp thing", traits=(Trait.HUMANOID,)
    ),
    "gnoll": Creature(
        name="the gnoll",
        skill=7,
        stamina=8,
        weapon="buckler",
        traits=(Trait.FRENZY, Trait.HUMANOID),
    ),
    "johnson-swift": Creature(
        name="the johnson swift",
        skill=10,
        stamina=3,
        weapon="tongue",
        damage="d6",
        traits=(Trait.NIMBLE,),
    ),
    "spellcrab": Creature(name="the spellcrab", skill=8, stamina=8, weapon="claw", damage="d6"),
}
