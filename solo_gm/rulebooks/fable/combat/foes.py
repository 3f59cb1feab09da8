"""What a foe is: its scores, its traits, and how it stands in a fight."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.validation import AlsoCalled
from solo_gm.rulebooks.fable.heroes.hero import Combatant, Score

MAX_DAMAGE = 100
LEADER = "leader"  # the kind of a named foe at the head of a built fight


class Trait(StrEnum):
    FRENZY = auto()
    NIMBLE = auto()
    BREATH = auto()
    SPECTRAL = auto()
    FOETID = auto()
    HUMANOID = auto()
    BIRD = auto()
    # HOUSE, from here on.
    SLOW = auto()
    TERRITORIAL = auto()
    MAGPIE = auto()
    GREEDY = auto()
    REACH = auto()
    SHOOTS = auto()
    PACK = auto()
    ARMOURED = auto()
    SHRIEK = auto()
    FIERY = auto()
    THIEF = auto()


class Hold(StrEnum):
    """Why a foe is missing its turns, and making no counterattacks."""

    FROZEN = auto()
    ASLEEP = auto()
    WEBBED = auto()
    BAITED = auto()
    DOUSED = auto()
    FOOLED = auto()


class Bile(StrEnum):
    """HOUSE: what a foe with a breath weapon does next."""

    BITE = auto()
    DRAW = auto()
    SPIT = auto()


def _is_dice(damage: object) -> str:
    try:
        totals = dice.chances(str(damage))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    if not 1 <= min(totals) <= max(totals) <= MAX_DAMAGE:
        raise ValueError(f"damage must always come to between 1 and {MAX_DAMAGE}.")
    return str(damage)


Damage = Annotated[str, BeforeValidator(_is_dice)]


class Creature(BaseModel):
    """A kind of foe, from the bestiary or from an adventure."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1)
    skill: int = Field(ge=1, le=99)
    stamina: Annotated[int, AlsoCalled("hp", "health")] = Field(ge=1, le=999)
    weapon: str = Field(min_length=1)
    damage: Damage = "d3"
    traits: Annotated[tuple[Trait, ...], AlsoCalled("powers")] = ()


@dataclass
class Foe(Combatant):
    kind: str
    weapon: str
    damage: str
    traits: list[Trait]
    holds: dict[Hold, int] = field(default_factory=dict)  # turns still to miss
    bile: Bile = Bile.BITE
    stolen: int = 0
    tricked: bool = False  # HOUSE: it falls for one stunt
    spared: bool = False  # HOUSE: the heroes mean to take it alive, or have
    robbed: bool = False
    summoned: bool = False
    withdrawn: bool = False

    @classmethod
    def of(cls, kind: str, creature: Creature, name: str = "") -> "Foe":
        # A Spectral foe has no STAMINA to speak of: the one blow that hurts it destroys it.
        stamina = Score.full(1 if Trait.SPECTRAL in creature.traits else creature.stamina)
        scores = (name or creature.name, creature.skill, stamina)
        return cls(*scores, kind, creature.weapon, creature.damage, list(creature.traits))

    def has(self, *traits: Trait) -> bool:
        return any(map(self.traits.__contains__, traits))

    @property
    def present(self) -> bool:
        """Whether it is still in the fight."""
        return self.standing and not self.withdrawn

    @property
    def frenzied(self) -> bool:
        return self.has(Trait.FRENZY) and self.stamina.missing > 0

    @property
    def damage_dice(self) -> str:
        return f"{self.damage}+1" if self.has(Trait.FIERY) else self.damage

    def hold(self, why: Hold, turns: int) -> None:
        """Make the foe miss some turns."""
        self.holds[why] = max(turns, self.holds.get(why, 0))
        if self.bile is Bile.SPIT and why in (Hold.FROZEN, Hold.ASLEEP):
            self.bile = Bile.BITE
