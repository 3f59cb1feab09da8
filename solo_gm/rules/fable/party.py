"""The saved state of a Quarrel + Fable game."""

from dataclasses import dataclass, field
from enum import StrEnum

from solo_gm.rules.fable.foes import Foe
from solo_gm.rules.fable.heroes import Hero


class Detail(StrEnum):
    """What creation asks the player."""

    NAME = "name"
    SPECIAL_SKILLS = "special_skills"
    WEAPON = "weapon"


@dataclass
class Fight:
    foes: list[Foe]
    heroes_lead: bool
    advantages: tuple[str, ...] = ()  # the heroes', from preparation
    round: int = 0
    to_act: list[int] = field(default_factory=list)  # indexes into heroes, then foes
    aided: list[str] = field(default_factory=list)
    fled: list[str] = field(default_factory=list)

    @property
    def standing_foes(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.standing]


@dataclass
class Party:
    heroes: list[Hero]
    provisions: int
    coins: int = 0
    in_front: int = 0  # who took the last Test, and so bears what comes of it
    unanswered: list[Detail] = field(default_factory=list)
    fight: Fight | None = None

    @property
    def living(self) -> list[Hero]:
        return [hero for hero in self.heroes if not hero.dead]

    @property
    def fighting(self) -> list[Hero]:
        fled = self.fight.fled if self.fight else []
        return [hero for hero in self.heroes if hero.standing and hero.name not in fled]
