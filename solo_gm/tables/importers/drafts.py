"""What every importer returns: draft tables, whose links are not yet resolved to ids."""

import re
from dataclasses import dataclass, field
from unicodedata import normalize

from solo_gm.core.dice import bounds
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt
from solo_gm.tables.ranges import Spans, closed_ends, count_of_totals, ends_of, read_dice
from solo_gm.tables.table import MAX_CELL, MAX_ROWS

MAX_TABLES = 20_000
MAX_LINES = 500_000
MAX_COLUMNS = 200

THIS_TABLE = "this table"

_DICE = re.compile(
    r"""(?<![a-z0-9])\d{0,3}d(?:\d{1,7}|%|f\b)(?:[kd][hl]?\d{1,2}|k[hl])?
        (?:\ ?[+-]\ ?(?:\d{0,3}d)?\d{1,7}(?![\w-])){0,3}(?![a-z0-9])""",
    re.VERBOSE,
)


class UnreadableTable(SoloGmError):
    """Raised to refuse a whole file. The caller adds the file's name to the message."""


@dataclass(frozen=True)
class DraftLink:
    """A link to another table, with the anchors that the table may be found under.

    With no anchors, it stands for another tool's notation that is not understood.
    """

    anchors: tuple[str, ...]
    label: str  # in our notation; stands in for a table that is missing
    missing: str = ""  # what to call it if it is missing; empty if that is no fault
    around: tuple[str, str] | None = None  # set round the id in the text; else rolled afterwards
    times: int | str = 1  # or dice
    column: str = ""  # its heading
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
    replacement: bool = True
    id: str = ""  # where the format has ids of its own
    anchors: list[str] = field(default_factory=list)
    caption: str = ""  # these two tell apart tables of one name
    parent: str = ""
    source: str = ""
    credit: str = ""
    licence: str = ""

    @property
    def is_numbered(self) -> bool:
        return bool(self.entries and self.entries[0].spans)

    @property
    def fits_dice_nearby(self) -> bool:
        """Whether the rows stay within the dice in a title, and come near their top."""
        if not self.dice_nearby or not self.is_numbered:
            return bool(self.dice_nearby) and count_of_totals(self.dice_nearby) == len(self.entries)
        rows, (least, most) = [each.spans or () for each in self.entries], bounds(self.dice_nearby)
        within = all(least <= end <= most for end in closed_ends(rows))
        return within and max(ends_of(rows)) >= 0.8 * most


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
    """The dice that a title names: "Weather (2d6)", "W20 Namen"."""
    text = normalize("NFKC", title[:200]).lower()
    named = _DICE.search(re.sub(r"\b(\d?)w(?=\d)|\b(\d)t(?=\d)", r"\1\2d", text))
    return (read_dice(named[0]) or "") if named else ""


def header_dice(heading: str) -> str:
    """The dice that head a column, or the heading itself if it is dice that cannot be read."""
    text = re.sub(r"(?i)^(dice|roll):? *", "", heading[:200])
    if "/" not in text and (whole := read_dice(text)):  # d6/d8 offers a choice
        return whole
    unread = re.fullmatch(r"(?i)dice: *\S.*|(roll )?\d{1,3}d\S{1,9}|d\d\S{0,9}", heading[:200])
    return dice_in(text) or (heading if unread else "")


def json_text(value: object) -> str:
    """A JSON value as text, or "" if it is null or holds other values."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return str(value) if isinstance(value, str | int | float) else ""


def json_range(value: object) -> str:
    """A roll such as [1, 3] or {"min": 1, "max": 3} as text."""
    ends = [value.get("min"), value.get("max")] if isinstance(value, dict) else value
    return " to ".join(filter(None, map(json_text, ends if isinstance(ends, list) else [ends])))
