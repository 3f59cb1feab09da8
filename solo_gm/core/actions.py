"""Actions: all that the engine and the journal know of a move.

An action holds ids and typed values. Its `text` is the player's own, such as a name or a note,
which is kept and shown but never parsed again.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Protocol

from solo_gm.core.entities import EntityId


class ActionKind(StrEnum):
    # In the adventure:
    GO = auto()
    DEED = auto()  # one that the adventure has written
    TALK = auto()
    ASK = auto()  # or tell, where it costs nothing
    LEAVE = auto()
    WAIT = auto()
    REST = auto()
    PLAN = auto()  # the player's own idea, for the GM to rule on
    HANDLE = auto()  # a thing, in a way that risks nothing
    COLOUR = auto()  # it changes nothing
    ABANDON = auto()
    SURRENDER = auto()
    SPARE = auto()  # a foe, or a prisoner who is let go
    # Between adventures:
    LISTEN = auto()
    BEGIN = auto()
    RESTART = auto()
    TRAVEL = auto()  # to a place on the map, or into the unknown
    VISIT = auto()  # a person
    # At the open table:
    FRAME = auto()  # a scene
    ESTABLISH = auto()  # what else is there
    MEET = auto()
    JOIN_BATTLE = auto()
    END_SCENE = auto()
    # Answers to a question:
    OPEN = auto()  # a submenu
    ACCEPT = auto()
    DECLINE = auto()
    CHOOSE = auto()
    ANSWER = auto()  # in the player's own words
    DICE = auto()  # what real dice show
    # By the rulebook, which tells its own apart by `option`:
    ATTACK = auto()
    DEFEND = auto()
    FLEE = auto()
    AID = auto()
    AUTO = auto()
    ORDER = auto()
    CAST = auto()
    USE = auto()
    GIVE = auto()
    DROP = auto()
    EAT = auto()
    BUY = auto()
    SELL = auto()
    PAY = auto()
    BORROW = auto()
    # The player's tools:
    NOTE = auto()
    ORACLE = auto()
    ROLL = auto()
    ROLL_TABLE = auto()  # or draw from one
    SHUFFLE = auto()  # what was drawn, back into its table
    ADD = auto()
    EDIT = auto()  # what has been added
    FORGET = auto()
    TICK = auto()  # a clock of the player's
    VOW = auto()
    CLOSE_VOW = auto()
    SET_SWITCH = auto()
    SET_FEED = auto()
    SET_PRONOUN = auto()
    POST_JOB = auto()  # an adventure that has been written for this campaign
    SET_TITLE = auto()  # of the book
    SET_SCORE = auto()
    ADD_ITEM = auto()
    REMOVE_ITEM = auto()


@dataclass(frozen=True)
class OracleFinding:
    """What the game has to say to a question, in place of a roll."""

    answer: str  # yes, no, the alternative that holds, or nothing
    basis: str  # what it rests on
    subject: str = ""  # whom it is about, or the words that were shown


@dataclass(frozen=True)
class EarlierRoll:
    """One of the world's kept rolls, which answers the question."""

    index: int
    opposite: bool = False


@dataclass(frozen=True)
class OracleQuery:
    chance: int  # of a yes, in 100
    spark: str = ""  # for an open question, the table that answers it
    alternatives: tuple[str, ...] = ()
    about: str = ""  # whom its "he" or "she" means
    settled: OracleFinding | EarlierRoll | None = None  # None if the dice are to decide


@dataclass(frozen=True)
class Addition:
    """What the player says of a person or place of their own."""

    about: str
    pronoun: str
    role: str = ""


@dataclass(frozen=True)
class VowTerms:
    """Whom or what a vow is about, as the GM will say it: "your sister" for "my sister"."""

    subject: str
    adversary: str = ""
    pronoun: str = ""  # of the subject
    traits: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prop:
    """Something or somebody that the player says is in a scene."""

    name: str
    traits: tuple[str, ...] = ()
    obstacle: str = ""  # its kind, if it bars the way


@dataclass(frozen=True)
class Framing:
    """What the player's words put in a scene, besides the people who are the action's means."""

    place: str
    props: tuple[Prop, ...]
    absent: tuple[str, ...] = ()  # what is said not to be there


@dataclass(frozen=True)
class FeedSetting:
    only: bool  # in place of the GM's own tables
    pronoun: str


@dataclass(frozen=True)
class Share:
    """Points given to something that the player has named, such as a skill."""

    name: str
    points: int
    option: str  # what the rulebook takes it for


@dataclass(frozen=True)
class Faces:
    faces: tuple[int, ...]


Details = OracleQuery | Addition | VowTerms | Framing | FeedSetting | Faces | tuple[Share, ...]


@dataclass(frozen=True, slots=True)
class Action:
    kind: ActionKind
    target: EntityId = ""
    option: str = ""  # which one of its kind: a deed's key, a ware, a spell
    means: tuple[EntityId, ...] = ()  # what else it involves
    approach: str = ""
    amount: int | None = None
    spend: tuple[str, ...] = ()  # the rulebook's resources
    text: str = ""
    details: Details | None = None
    # Played after going back: where the secret streams start afresh. It is still the same move.
    redraw: int = field(default=0, compare=False)


class Playable(Protocol):
    """An action, and the command that names it on the screen and in the journal."""

    @property
    def action(self) -> Action: ...

    @property
    def command(self) -> str: ...
