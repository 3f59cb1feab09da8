"""Reading a column of rolls as people type it, and as Excel leaves it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import FoundTables
from solo_gm.tables.ranges import OPEN, Spans, format_spans, read_spans

DASHES = ("", "-", "--", "\u2013", "\u2014")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY_AND_MONTH = (
    re.compile(rf"(?P<other>\d\d?)[-. /]{{1,2}}{_MONTH}"),
    re.compile(rf"{_MONTH}[-. /]{{1,2}}(?P<other>\d\d?)"),
)
_DATE = re.compile(r"(\d\d?([/.-])\d\d?\2(19|20)?\d\d|\d{4}-\d\d-\d\d)([ t][\d:]{4,8})?")
_DAY_NUMBERS = range(36_526, 55_000)  # the years 2000 to 2050, as a spreadsheet counts days
_AS_TEXT = "Format that column as Text, and type the range again."


def _bare(cell: str) -> str:
    """Strip the quotes and brackets that stop a spreadsheet from making a roll a date."""
    return cell[:201].strip("='\"([] ").lower().removesuffix(".0")


@lru_cache(maxsize=4096)
def spans_in(cell: str) -> Spans | None:
    """The rolls that a cell stands for, or None if it has no usable roll."""
    try:
        return None if _is_date(_bare(cell)) else read_spans(_bare(cell)) or _from_date(cell)
    except ValueError:
        return None


def _is_date(text: str) -> bool:
    """Whether the text is a full date. Three consecutive rolls, such as 10/11/12, are not."""
    if not _DATE.fullmatch(text):
        return False
    first, second, third = map(int, re.findall(r"\d+", text)[:3])
    return not first + 2 == second + 1 == third


def _from_date(cell: str) -> Spans | None:
    """Recover a range that a spreadsheet made a date: "02-Jan" and "01-Feb" were both 1-2."""
    for pattern in _DAY_AND_MONTH:
        if date := pattern.fullmatch(_bare(cell)):
            low, high = sorted((_MONTHS.index(date["month"]) + 1, int(date["other"]) or 100))
            return ((low, high),)
    return None


def is_roll(cell: str) -> bool:
    """Whether a cell was meant as a roll, even if it cannot be used."""
    try:
        return bool(_is_date(_bare(cell)) or read_spans(_bare(cell)) or _from_date(cell))
    except ValueError:
        return True


def is_range(cell: str) -> bool:
    return is_roll(cell) and not _bare(cell).lstrip("+-").replace(",", "").isdigit()


def consecutive_share(cells: Sequence[str]) -> float:
    """The share of cells, from 0 to 1, whose roll follows on from the one before."""
    rows = [spans_in(cell) for cell in cells]
    steps = [
        before is not None and after is not None and _follows(before[-1][1], after[0][0])
        for before, after in pairwise(rows)
    ]
    return sum(steps) / len(steps) if steps else 0.0


def _follows(high: int, low: int) -> bool:
    return low == high + 1 or (low, high) in ((0, 9), (0, 99)) or (high % 10, low - high) == (6, 5)


def read_rolls(cells: Sequence[tuple[str, str, str]], found: FoundTables) -> list[Spans | None]:
    """Read the roll of each (place, roll, text). An unusable one is reported, and gives None."""
    rows = [_read(*cell, found) for cell in cells]
    ends = sorted(end for spans in rows for span in spans or () for end in span if end != OPEN)
    for index, (place, cell, text) in enumerate(cells):
        spans, bare = rows[index], _bare(cell)
        if spans and bare.isdigit() and spans[0][0] in _DAY_NUMBERS and len(cells) < 5000:
            rows[index] = None
            found.skip(place, text, f"its roll, {bare}, is a spreadsheet's date. {_AS_TEXT}")
        elif spans == ((0, 0),) and (top := _top_face(bare, index, ends)):
            rows[index] = ((top, top),)
    return rows


def _top_face(zeros: str, index: int, ends: list[int]) -> int:
    """The value of a 0 or 00 that follows other rows: 10 or 100. 0 if it means zero."""
    if index == 0 or ends[0] < 0:
        return 0
    top = 10 ** max(len(zeros), len(str(ends[-1])))
    return top if len(zeros) > 1 or ends[-1] == top - 1 else 0


def _read(place: str, cell: str, text: str, found: FoundTables) -> Spans | None:
    why = f"{excerpt(cell)} is not a roll. Write it like 3 or 1-5." if cell else "it has no roll."
    try:
        if _is_date(_bare(cell)):
            why = f"a spreadsheet has made its roll the date {excerpt(cell)}. {_AS_TEXT}"
        elif spans := read_spans(_bare(cell)):
            return spans
        elif spans := _from_date(cell):
            made = f"a spreadsheet has made this roll the date {excerpt(cell)}"
            found.problem(place, f"{made}. It is read as {format_spans(spans)}.")
            return spans
    except ValueError as error:
        why = str(error)
    found.skip(place, text, why)
    return None
