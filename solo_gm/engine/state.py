"""The saved state of a game, and the content that it is played against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import Annotated, Any, Generic

from pydantic import Field, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

from solo_gm.core.actions import Action
from solo_gm.core.entities import EntityId
from solo_gm.core.events import Tables
from solo_gm.core.streams import Streams
from solo_gm.engine.improvise.model import Plan
from solo_gm.engine.people.model import Dealings
from solo_gm.engine.phases import Phase
from solo_gm.engine.things.model import ThingRecord
from solo_gm.engine.vows.model import VowPart
from solo_gm.engine.world.model import World
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.protocol import Party, Ruleset
from solo_gm.rulebooks.terms import Opponent
from solo_gm.scenario.generator.pieces import Pieces
from solo_gm.scenario.model import Scenario
from solo_gm.tables.table import Table


@dataclass(frozen=True)
class Setup:
    """What was chosen when the campaign was made."""

    system: str
    scenario: str
    seed: int
    heroes: int
    difficulty: Difficulty = Difficulty.FAIR
    quick: bool = False
    ironman: bool = False


FIRST_EDITION = ""
OPEN_TABLE = "open-table"  # as the first adventure, it makes a campaign with no job board


@dataclass(frozen=True)
class Edition:
    """The adventures, tables and pieces of one release, with the player's own adventure."""

    scenarios: Mapping[str, Scenario]
    tables: Tables
    pieces: Pieces


@dataclass(frozen=True)
class Content(Generic[Party]):
    """All that a step reads and never changes."""

    setup: Setup
    rules: Ruleset[Party]
    own_tables: Callable[[str], Mapping[str, Table]]  # one of the player's, and all that it reaches
    edition: Callable[[str], Edition]
    written: Callable[[str], Scenario]  # an adventure that was added in play, by its id
    newest_edition: Callable[[], str] = lambda: FIRST_EDITION  # slow the first time


class Next(StrEnum):
    FIGHT = auto()
    GO = auto()
    END = auto()


class Outing(StrEnum):
    """Play between jobs. It runs as a small adventure, but counts as none."""

    TRIP = auto()
    VISIT = auto()
    SCENE = auto()  # at the open table


@dataclass
class Battle:
    """The fight in progress."""

    key: str  # empty if the heroes brought it on themselves
    places: list[int]  # of its opponents, in the adventure's whole list for this fight
    prowling: bool = False
    parleyed: bool = False
    begging: list[str] = field(default_factory=list)  # the foes who have asked for quarter, by name


@dataclass
class Adventure:
    scenario: str
    scene: str = ""
    came_from: str = ""
    seen: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)  # deeds, happenings and the like, by key
    clock: int = 0
    moves: int = 0  # since the clock last moved of itself
    tension: int = 0
    bound_for: str = ""  # the end of a journey of several moves
    agenda: list[tuple[Next, str]] = field(default_factory=list)
    dealings: Dealings = field(default_factory=Dealings)
    # About the present scene, and forgotten on leaving it:
    facing: int | None = None  # a challenge
    talking: int | None = None  # a person
    browsing: str = ""  # a submenu, by id
    plan: Plan | None = None
    downsides: list[str] = field(default_factory=list)
    # About fights:
    battle: Battle | None = None
    bested: dict[str, list[int]] = field(default_factory=dict)
    left: dict[str, list[Opponent]] = field(default_factory=dict)  # of each built fight
    lurking: dict[str, str] = field(default_factory=dict)  # an unfinished fight, by scene
    fields: dict[str, list[str]] = field(default_factory=dict)  # fights won, by scene
    ending: str = ""
    edition: str = FIRST_EDITION  # in which it began, and which it keeps to
    outing: Outing | None = None
    about: EntityId = ""  # the vow that it moves, or the memory of whom or what is visited
    part: VowPart | None = None  # of that vow, if it is the vow's own adventure
    foregone: list[str] = field(default_factory=list)  # flags that a draw among them must give
    spare_time: int = 0  # segments that the clock will not count


@dataclass
class Rolling:
    """An action that waits on real dice. The rest of the game is as it was before the action."""

    action: Action
    typed: list[list[int]] = field(default_factory=list)
    expression: str = ""
    purpose: str = ""
    shown: int = 0  # how many of its events have been told
    edition: str = FIRST_EDITION  # that those were played against


@dataclass
class Feed:
    """One of the player's tables, from which the GM takes names, places or complications."""

    kind: str
    table: str
    only: bool
    pronoun: str = ""


# For a field that is never saved, whose own schema would be slow to build.
_NO_SCHEMA = GetPydanticSchema(lambda *_: core_schema.any_schema())


@dataclass
class Game(Generic[Party]):
    streams: Streams
    party: Party
    adventure: Adventure
    phase: Phase = Phase.CREATION
    adventures_ended: int = 0
    level: int = 1  # rises with each success
    played: list[str] = field(default_factory=list)  # authored adventures, in this world
    world: World = field(default_factory=World)
    things: list[ThingRecord] = field(default_factory=list)  # that have been moved or changed
    feeds: list[Feed] = field(default_factory=list)
    drawn: dict[str, list[int]] = field(default_factory=dict)  # indexes of rows, by table
    rolling: Rolling | None = None
    title: str = ""  # of the book, if the player has given it one
    edition: str = FIRST_EDITION  # of the jobs on the board
    # The present adventure, if it was generated. It never changes, so it is stored once, apart.
    script: Annotated[Scenario | None, _NO_SCHEMA, Field(exclude=True)] = field(
        default=None, compare=False
    )

    @property
    def latest_edition(self) -> str:
        """The edition that the last turn was played against."""
        return self.rolling.edition if self.rolling else self.edition

    @property
    def at_leisure(self) -> bool:
        """Whether the heroes are in town, between adventures."""
        return bool(self.adventure.ending) and self.phase is not Phase.EPILOGUE


# The fields of the world that grow large, in its order, and how to copy each. Their records are
# frozen, so copies can share them.
BULK: dict[str, Callable[[Any], Any]] = {
    "people": dict,
    "used": dict,
    "visits": lambda visits: {country: dict(sites) for country, sites in visits.items()},
    "oracle_rolls": list,
}


@cache
def codec(party_type: Any) -> TypeAdapter[Game[Any]]:
    return TypeAdapter(Game[party_type])
