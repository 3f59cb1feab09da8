"""What every importer returns: draft tables, whose links are not yet resolved to ids."""

import re
from dataclasses import dataclass, field

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt
from solo_gm.tables.ranges import Spans, read_dice
from solo_gm.tables.table import MAX_CELL, MAX_ROWS

MAX_TABLES = 20_000
MAX_LINES = 500_000
MAX_COLUMNS = 200

THIS_TABLE = "this table"

_DICE = re.compile(
    r"(?<!\w)\d{0,3}[dD](?:\d{1,7}|%)(?: ?[+-] ?(?:\d{0,3}[dD])?\d{1,7}(?![\w-])){0,3}(?!\w)"
)


class UnreadableTable(SoloGmError):
    """Raised to refuse a whole file. The caller adds the file's name to the message."""


@dataclass(frozen=True)
class DraftLink:
    """A link to another table, with the anchors that the table may be found under."""

    anchors: tuple[str, ...]
    label: str  # in our notation; stands in for a table that is missing
    missing: str = ""  # what to call it if it is missing; empty if that is no fault
    around: tuple[str, str] | None = None  # set round the id in the text; else rolled afterwards
    times: int = 1
    dice: str = ""
    repeats: bool = False
    folder: str = ""  # where the link says that its note is


Text = list[str | DraftLink]  # the strings are in our notation


@dataclass
class DraftRow:
    place: str  # "line 7" or "row 3"
    spans: Spans | None  # None in a list with no numbers
    cells: list[Text]


@dataclass
class DraftTable:
    name: str
    place: str
    entries: list[DraftRow] = field(default_factory=list)
    dice: str = ""
    dice_nearby: str = ""  # named in a title, so used only if the rows fit it
    columns: list[str] = field(default_factory=list)
    separate: bool = False
    together: bool = False
    id: str = ""  # where the format has ids of its own
    anchors: list[str] = field(default_factory=list)
    caption: str = ""  # these two tell apart tables of one name
    parent: str = ""
    source: str = ""
    credit: str = ""
    licence: str = ""


@dataclass
class FoundTables:
    """The tables read from one file, and the problems and notes to report."""

    tables: list[DraftTable] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)  # a place, and what is wrong
    notes: list[tuple[str, str]] = field(default_factory=list)  # choices made, and no fault

    def add(self, draft: DraftTable) -> None:
        check_limit(len(draft.entries), MAX_ROWS, "rows in one table")
        if draft.entries:
            self.tables.append(draft)
        else:
            self.problem(draft.place, f"{excerpt(draft.name)} has no rows, so it is left out.")
        check_limit(len(self.tables), MAX_TABLES, "tables")

    def problem(self, place: str, what: str) -> None:
        self.problems.append((place, what))

    def skip(self, place: str, text: str, why: str) -> None:
        self.problem(place, f"left out {excerpt(text)}: {why}")

    def fits(self, place: str, *cells: str) -> bool:
        """Whether a row is short enough to read. If not, that is reported."""
        longest = max(cells, key=len, default="")
        if len(longest) > MAX_CELL:
            self.skip(place, longest, f"it is over {MAX_CELL:,} characters long. Shorten it.")
        return len(longest) <= MAX_CELL


def check_limit(count: int, most: int, what: str) -> None:
    """Refuse the file if it has more than `most` of something."""
    if count > most:
        raise UnreadableTable(f"it has more than {most:,} {what}, which is the limit. Split it up.")


def dice_in(title: str) -> str:
    """The dice that a title or a column's heading names: "Weather (2d6)", "dice: 1d20"."""
    named = _DICE.search(re.sub(r"(?i)\b(\d?)w(?=\d)", r"\1d", title[:200]))  # W20 is German
    return (read_dice(named[0].lower().replace("d00", "d100")) or "") if named else ""


def json_text(value: object) -> str:
    """A JSON value as text, or "" if it is neither text nor a number."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return str(value) if type(value) in (str, int, float) else ""
