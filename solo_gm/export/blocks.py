"""The pieces of a story, which every format sets out in its own way.

Their text is on one line and printable, but not yet escaped.
"""

from dataclasses import dataclass
from datetime import date

from solo_gm.core.events import Facts
from solo_gm.journal.journal import Stored


@dataclass(frozen=True)
class SessionBlock:
    number: int
    day: date


@dataclass(frozen=True)
class Chapter:
    """An adventure."""

    number: int
    title: str
    turn: Stored


@dataclass(frozen=True)
class Interlude:
    """The making of heroes, or a stay in town."""

    title: str
    in_town: bool = False


@dataclass(frozen=True)
class SceneBlock:
    key: str
    name: str
    first: bool
    clock: str
    filled: int
    size: int


@dataclass(frozen=True)
class EndingBlock:
    title: str
    success: bool


@dataclass(frozen=True)
class Close:
    """The last of a chapter. A campaign may stop in one that has no ending yet."""

    turn: Stored


@dataclass(frozen=True)
class ActionBlock:
    text: str


@dataclass(frozen=True)
class QuestionBlock:
    text: str
    odds: str


@dataclass(frozen=True)
class Note:
    paragraphs: list[str]


@dataclass(frozen=True)
class Overruling:
    what: str
    was: str
    now: str

    @property
    def text(self) -> str:
        return f"The player overruled the GM about {self.what}, from {self.was} to {self.now}."


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Title:
    """Names the paragraph that follows, such as a rumour."""

    text: str


@dataclass(frozen=True)
class Sums:
    """Some events, and the cells of their arithmetic if it is wanted."""

    events: list[Facts]
    rows: list[list[str]]


@dataclass(frozen=True)
class TurnEnd:
    turn: Stored


Block = (
    SessionBlock
    | Chapter
    | Interlude
    | SceneBlock
    | EndingBlock
    | Close
    | ActionBlock
    | QuestionBlock
    | Note
    | Overruling
    | Prose
    | Title
    | Sums
    | TurnEnd
)
