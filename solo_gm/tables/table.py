"""Tables to roll on, and the TOML that holds them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from solo_gm.core.dice import bounds, flat
from solo_gm.core.dice.grammar import DIGIT_DIE
from solo_gm.core.text import excerpt, one_line, slug
from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.datafiles.problems import FileProblems, Problem
from solo_gm.rulebooks.data import all_files
from solo_gm.tables import notation, ranges
from solo_gm.tables.ranges import Spans

MAX_ROWS = 100_000
MAX_CELL = 10_000  # characters
MAX_TIMES = 100
MAX_NAME = 200

COLOURS = re.compile(r"\x1b\[[0-9;]{0,30}m")  # left in text copied from a terminal


def _printable(text: str) -> str:
    """Remove control codes. A space at either end stays, for a row set inside another."""
    return one_line(f".{COLOURS.sub('', unicodedata.normalize('NFC', text))}.")[1:-1]


def _cell(text: str) -> str:
    if "{" in text:
        notation.parts(text)
    return _printable(text)


def _roll(text: str) -> str:
    if (spans := ranges.read_spans(text)) is None:
        raise ValueError(f'{excerpt(text)} is not a roll. Write it like "3", "1-5" or "13, 14".')
    return ranges.format_spans(spans)


def _dice(text: str) -> str:
    if (dice := ranges.read_dice(text)) is None:
        raise ValueError(f'{excerpt(text)} is not dice. Write it like "d20", "2d6" or "d66".')
    return dice


def _times(times: int | str) -> int | str:
    least, most = (times, times) if isinstance(times, int) else bounds(times := _dice(times))
    if least < 0 or not 1 <= most <= MAX_TIMES:
        raise ValueError(f"there can be from 1 to {MAX_TIMES} further rolls.")
    return times


def table_id(name: str) -> str:
    return slug(unicodedata.normalize("NFC", name))


Cell = Annotated[str, Field(max_length=MAX_CELL), AfterValidator(_cell)]
Label = Annotated[str, AfterValidator(lambda text: _printable(text).strip())]
Rolls = Annotated[
    str,
    BeforeValidator(lambda roll: str(roll) if type(roll) is int else roll),
    AfterValidator(_roll),
]


class FurtherRoll(Strict):
    """More rolls that a row asks for."""

    table: Annotated[str, AfterValidator(table_id)] = ""  # this table, unless named
    times: Annotated[int | str, AfterValidator(_times)] = 1  # or dice
    dice: Annotated[str, AfterValidator(lambda text: text and _dice(text))] = ""
    repeats: bool = False  # whether one row may come up twice


class TableRow(Strict):
    roll: Rolls | None = None  # the one after the last row's, unless given
    text: Cell
    more: list[Cell] = []  # the further columns
    then: list[FurtherRoll] = []

    def links(self, recalled: bool = False) -> list[str]:
        """The tables that it rolls on. A recalled name need not be a table's."""
        cells = [cell for cell in (self.text, *self.more) if "{" in cell]
        slots = [slot for cell in cells for slot in notation.slots(notation.parts(cell))]
        named = [slot.name for slot in slots if recalled or not slot.recalled]
        return named + [again.table for again in self.then if again.table]


def _row(row: object) -> object:
    if not isinstance(row, str | dict | TableRow):
        raise ValueError('a row is "text in quotes", or { roll = "1-3", text = "..." }.')
    return {"text": row} if isinstance(row, str) else row


def _numbered(rows: Sequence[TableRow], dice: str) -> list[Spans]:
    """The rolls of each row. One without any takes the next total that the dice can show."""
    possible = ranges.totals(dice) if dice else [(1, ranges.OPEN)]
    numbered: list[Spans] = []
    for row in rows:
        if not (spans := ranges.read_spans(row.roll or "")):
            after = max(high for _, high in numbered[-1]) + 1 if numbered else -ranges.OPEN
            left = ranges.intersection((after, ranges.OPEN), possible)
            roll = min(left[0][0] if left else after, ranges.MAX_ROLL)
            spans = ((roll, roll),)
        numbered.append(spans)
    return numbered


class Table(Strict):
    name: Annotated[Label, AfterValidator(lambda name: name[:MAX_NAME])]
    rows: list[Annotated[TableRow, BeforeValidator(_row)]] = Field(
        min_length=1, max_length=MAX_ROWS
    )
    dice: str = Field(default="", validate_default=True)
    columns: list[Label] = []
    separate: bool = False  # each column has a roll of its own
    together: bool = False  # rows that overlap all apply, where otherwise the first does
    replacement: bool = True  # if not, a row comes up once until the table is shuffled
    source: Label = ""
    credit: Label = ""
    licence: Label = ""

    @field_validator("dice")
    @classmethod
    def _named_or_implied(cls, dice: str, info: ValidationInfo) -> str:
        if "rows" not in info.data:
            return dice and _dice(dice)
        if not dice:
            return ranges.implied_dice(_numbered(info.data["rows"], ""))
        dice = _dice(dice)
        if DIGIT_DIE.fullmatch(dice[1:]):  # with rows from 1 to 88, "d88" has a face for each
            ends = ranges.ends_of(_numbered(info.data["rows"], ""))
            return flat(max(ends)) if (min(ends), max(ends)) == (1, int(dice[1:])) else dice
        return dice

    @cached_property
    def spans(self) -> list[Spans]:
        """The rolls of each row."""
        return _numbered(self.rows, self.dice)

    @cached_property
    def _by_roll(self) -> tuple[list[tuple[int, int, int]], list[int]]:
        ordered = sorted((*span, index) for index, spans in enumerate(self.spans) for span in spans)
        return ordered, list(accumulate((high for _, high, _ in ordered), max))

    def rows_for(self, roll: int) -> list[int]:
        """The indexes of the rows that apply."""
        ordered, reach = self._by_roll
        start, end = bisect_right(reach, roll - 1), bisect_right(ordered, (roll + 1,))
        found = sorted({index for _, high, index in ordered[start:end] if high >= roll})
        return found if self.together else found[:1]

    def links(self) -> list[str]:
        return list(dict.fromkeys(link for row in self.rows for link in row.links(recalled=True)))

    def misfits(self) -> Iterator[tuple[int, str, str]]:
        """Yield each place where rows and dice disagree: a row's index, the kind, a message."""
        applies = "all apply" if self.together else "the first applies"
        for index, kind, rolls in sorted(ranges.misfits(self.spans, self.dice)):
            told = {
                "gap": f"a gap: no row for {rolls} on {self.dice}, so that is rolled again.",
                "overlap": f"an overlap: more than one row for {rolls}, and {applies}.",
                "unreachable": f"{self.dice} never shows {rolls}, so that row does not come up.",
            }
            yield index, kind, told[kind]


def parse_tables(text: str, source: str) -> tuple[dict[str, Table], list[Problem]]:
    """Parse TOML into its valid tables, and the problems of the others."""
    tables: dict[str, Table] = {}
    problems: list[Problem] = []
    document = parse(text, source)
    if isinstance(document.get("rows"), list):
        raise FileProblems(source, ["put a heading such as [my-table] above the table's name."])
    for key, data in document.items():
        if not table_id(key) or table_id(key) in tables or ranges.read_dice(table_id(key)):
            problems.append(Problem(key, "this id is taken, or is no name. Choose another."))
        elif not isinstance(data, dict):
            problems.append(Problem(key, "this belongs under a heading such as [my-table]."))
        else:
            try:
                tables[table_id(key)] = validate(Table, data, source, at=key)
            except FileProblems as error:
                problems += error.found
    return tables, problems


def load_tables(text: str, source: str) -> tuple[dict[str, Table], list[str]]:
    """Like `parse_tables`, with each problem formatted as a line for the player."""
    tables, problems = parse_tables(text, source)
    return tables, FileProblems(source, problems, text).problems


def read_tables(text: str, source: str, others: Collection[str] | None = None) -> dict[str, Table]:
    """Parse TOML into tables, or raise FileProblems with every problem.

    Links are checked only if `others` gives the ids of the tables outside the file.
    """
    tables, problems = parse_tables(text, source)
    keys = {table_id(key): key for key in parse(text, source)}
    known = {*keys, *others} if others is not None else None
    for key, table in tables.items():
        found = [
            (index, told)
            for index, kind, told in table.misfits()
            if not (kind == "overlap" and table.together)
        ]
        found += [
            (index, f'there is no table "{link}". Import it, or mend the name.')
            for index, row in enumerate(table.rows)
            for link in row.links()
            if known is not None and link not in known
        ]
        problems += [Problem(f"{keys[key]}.rows[{at + 1}]", told) for at, told in found]
    if problems:
        raise FileProblems(source, problems, text)
    return tables


@cache
def built_in_tables() -> dict[str, Table]:
    files = all_files("tables")
    return {key: t for name, text in files for key, t in load_tables(text, name)[0].items()}


def built_in_rows() -> dict[str, list[str]]:
    """The text of each built-in table's rows, by id."""
    return {key: [row.text for row in table.rows] for key, table in built_in_tables().items()}
