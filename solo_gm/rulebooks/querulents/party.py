"""The saved state of a Querulents and Questers game."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId, hero_id
from solo_gm.core.events import Named
from solo_gm.rulebooks.options import DIFFICULTY, Difficulty
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.stakes.model import Knack
from solo_gm.rulebooks.terms import Opponent


class CreationStep(StrEnum):
    """A question to the player about their new hero."""

    NAME = auto()
    CLASS = auto()
    ABILITY = auto()
    CONCEPT = auto()
    DESCRIPTION = auto()


class Gain(StrEnum):
    """A choice that a new level gives the player."""

    ABILITY = auto()
    POWER = auto()
    DESCRIPTOR = auto()
    KNACK = auto()


@dataclass
class QuerulentsParty:
    heroes: list[QuerulentsHero]
    size: int
    settings: dict[str, str] = field(default_factory=lambda: {DIFFICULTY: "fair"})
    unanswered: list[CreationStep] = field(default_factory=list)
    gains: list[tuple[int, Gain]] = field(default_factory=list)  # each with its hero's place
    dead: list[QuerulentsHero] = field(default_factory=list)
    fight: BidFight | None = None
    opponents: list[Opponent] = field(default_factory=list)  # in that fight, as they were met
    edge: str = ""  # what gives the player's hero a start in the next fight
    glory: int = 0
    # From the Heroes' Hall, until the next adventure ends:
    lessons: list[Knack] = field(default_factory=list)
    boasted: bool = False

    @property
    def knacks(self) -> list[Knack]:
        return self.heroes[0].knacks + self.lessons

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.settings[DIFFICULTY])

    def id_of(self, hero: Named) -> EntityId:
        """The id of a hero. Empty for one who is not in the party."""
        return next((hero_id(at) for at, each in enumerate(self.heroes) if each is hero), "")
