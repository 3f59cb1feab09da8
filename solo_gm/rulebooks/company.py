"""The heroes as people, as a rulebook describes them to the engine."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Event, Who
from solo_gm.core.offers import Act
from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.rulebooks.data import common_files

PRONOUNS = {"he": ("him", "his"), "she": ("her", "her"), "they": ("them", "their")}


class Fitness(StrEnum):
    WELL = auto()
    TIRED = auto()  # some of what they can spend is spent
    SPENT = auto()
    HURT = auto()
    BAD = auto()
    DOWN = auto()
    AWAY = auto()  # they have fled the fight


@dataclass(frozen=True)
class Member:
    """A living hero or hireling."""

    id: EntityId
    name: str
    pronoun: str
    background: str  # the key of their story in oracles/companions
    condition: Fitness
    scores: str  # the figures behind their condition
    creditor: str = ""
    hired: bool = False

    @property
    def can_speak(self) -> bool:
        return self.condition not in (Fitness.DOWN, Fitness.AWAY)


@dataclass(frozen=True)
class Applicant:
    """Somebody who would fill a place in the party."""

    name: str
    note: str
    join: Act


class TargetOrdered(Event, type="target_ordered"):
    ally: Who
    foe: Who


class PronounLists(Strict):
    he: list[str]
    she: list[str]


@cache
def pronoun_for(name: str) -> str:
    """The pronoun that suits one of the tables' names. Any other name gets "they"."""
    file = "common-pronouns.toml"
    lists = validate(PronounLists, parse(common_files("companions")[file], file), file)
    return "he" if name in lists.he else "she" if name in lists.she else "they"


def with_object(pronoun: str) -> str:
    """As a sheet shows it: "she/her"."""
    return f"{pronoun}/{PRONOUNS[pronoun][0]}"
