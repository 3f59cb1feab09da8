"""The pieces of a story, which every format sets out in its own way.

Their text is on one line and printable, but not yet escaped.
book.html chooses its markup by `kind`.
"""

from dataclasses import dataclass
from datetime import date

from solo_gm.core.events import Facts
from solo_gm.journal.journal import StoredTurn


@dataclass(frozen=True)
class SessionBlock:
    """The start of a session of play."""

    kind = "session"
    number: int
    day: date


@dataclass(frozen=True)
class Chapter:
    """The start of an adventure."""

    kind = "chapter"
    number: int
    title: str
    turn: StoredTurn


@dataclass(frozen=True)
class Interlude:
    """The start of the making of heroes, or of a stay in town."""

    kind = "interlude"
    title: str
    in_town: bool = False


@dataclass(frozen=True)
class SceneBlock:
    """The heading of a scene, with the clock as it stood."""

    kind = "scene"
    key: str
    name: str
    first: bool
    clock: str
    filled: int
    size: int


@dataclass(frozen=True)
class EndingBlock:
    """The heading of an adventure's ending."""

    kind = "ending"
    title: str
    success: bool


@dataclass(frozen=True)
class ChapterEnd:
    """The end of a chapter. A campaign may stop in one that has no ending yet."""

    kind = "chapter_end"
    turn: StoredTurn


@dataclass(frozen=True)
class ActionBlock:
    """What the player chose to do."""

    kind = "action"
    text: str
    leaves: bool = False  # it takes the heroes to another place


@dataclass(frozen=True)
class QuestionBlock:
    """A question to the oracle."""

    kind = "question"
    text: str
    odds: str


@dataclass(frozen=True)
class Note:
    """A note of the player's own."""

    kind = "note"
    paragraphs: list[str]


@dataclass(frozen=True)
class Overruling:
    """A change that the player made over the GM's head."""

    kind = "overruling"
    what: str
    was: str
    now: str

    @property
    def text(self) -> str:
        return f"The player overruled the GM about {self.what}, from {self.was} to {self.now}."


@dataclass(frozen=True)
class Prose:
    """A paragraph of story."""

    kind = "prose"
    text: str


@dataclass(frozen=True)
class Title:
    """The name of the paragraph that follows, such as a rumour."""

    kind = "title"
    text: str


@dataclass(frozen=True)
class Sums:
    """Some events, and the cells of their arithmetic if it is wanted."""

    kind = "sums"
    events: list[Facts]
    rows: list[list[str]]


@dataclass(frozen=True)
class TurnEnd:
    """The end of a turn."""

    kind = "turn_end"
    turn: StoredTurn


Block = (
    SessionBlock
    | Chapter
    | Interlude
    | SceneBlock
    | EndingBlock
    | ChapterEnd
    | ActionBlock
    | QuestionBlock
    | Note
    | Overruling
    | Prose
    | Title
    | Sums
    | TurnEnd
)
