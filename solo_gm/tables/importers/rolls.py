"""Reading a column of rolls as people type it, and as a spreadsheet leaves it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise, permutations

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import FoundTables
from solo_gm.tables.ranges import OPEN, Spans, format_spans, read_spans

DASHES = ("", "-", "--", "\u2013", "\u2014")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}\.?|{_MONTH}[-. /]+\d\d?|\d\d?([/.-])\d\d?\1(19|20)?\d\d"
    r"|\d{4}-\d\d-\d\d"
)
_DAY_NUMBERS = range(36_526, 55_000)  # the years 2000 to 2050, as a spreadsheet counts days


def _bare(cell: str) -> str:
    """Strip a time of day, and the quotes that stop a spreadsheet from making a roll a date."""
    text = cell[:201].strip("='\"([] ").lower().removesuffix(".0")
    return re.sub(r"[ t]0?0:00(:00)?$", "", text)


def _date_parts(text: str) -> list[int]:
    """The numbers in a date, or none for other text, such as the three rolls 10/11/12."""
    if not _DATE.fullmatch(text):
        return []
    words = re.findall(r"\d+|[a-z]+", text)
    parts = [int(word) % 100 if word.isdigit() else _MONTHS.index(word) + 1 for word in words]
    return [] if parts == list(range(parts[0], parts[0] + 3)) else [part or 100 for part in parts]


@lru_cache(maxsize=4096)
def spans_in(cell: str) -> Spans | None:
    """The rolls that a cell stands for. None if it is no roll; empty if it is an unusable one."""
    if parts := _date_parts(_bare(cell)):
        return () if parts[2:] else ((min(parts), max(parts)),)
    try:
        return read_spans(_bare(cell))
    except ValueError:
        return ()


def is_roll(cell: str) -> bool:
    return spans_in(cell) is not None


def is_range(cell: str) -> bool:
    return is_roll(cell) and not re.fullmatch(r"[-+]?[\d,]+[.%]?", _bare(cell))


def follows(before: str, after: str) -> bool:
    """Whether one roll comes next after another: 5 after 3-4, 21 after 16, or 00 after 99."""
    if not (first := spans_in(before)) or not (second := spans_in(after)):
        return False
    high, low = first[-1][1], second[0][0]
    carried = low > high > 10 and low % 10 == 1 and high % 10 in (4, 6, 8) and low - high < 80
    return low == high + 1 or (low, high) in ((0, 9), (0, 99)) or carried


def consecutive_share(cells: Sequence[str]) -> float:
    """The share of cells, from 0 to 1, whose roll follows on from the one before."""
    return sum(follows(*pair) for pair in pairwise(cells)) / max(len(cells) - 1, 1)


def starts_again(first: str, roll: str) -> bool:
    """Whether a roll restarts a numbering that began with `first`."""
    began, this = spans_in(first), spans_in(roll)
    return bool(began and this and 0 < this[0][0] <= max(began[0][0], 1))


def read_rolls(cells: Sequence[tuple[str, str, str]], found: FoundTables) -> Iterator[Spans | None]:
    """Read the roll of each (place, roll, text). An unusable one is reported, and gives None."""
    last = 0
    for place, cell, text in cells:
        bare = _bare(cell)
        if bare.isdecimal() and int(bare) in _DAY_NUMBERS and len(cells) < 5000:
            bare = str(date(1899, 12, 30) + timedelta(int(bare)))
        try:
            spans = _undated(parts, last) if (parts := _date_parts(bare)) else read_spans(bare)
            if not spans:
                fault = f"{excerpt(cell)} is not a roll. Write it like 3 or 1-5."
                raise ValueError(fault if cell else "it has no roll.")
        except ValueError as error:
            found.skip(place, text or cell, str(error))
            yield None
            continue
        if parts:
            made = f"a spreadsheet has made this roll the date {excerpt(cell)}"
            found.problem(place, f"{made}. It is read as {format_spans(spans)}.")
        top = 10 ** max(len(bare), len(str(last)))
        if spans == ((0, 0),) and 0 < last < OPEN and (bare != "0" or last == top - 1):
            spans = ((top, top),)  # the 0 of a d10, or the 00 of a d100
        last = spans[-1][1]
        yield spans


def _undated(parts: list[int], last: int) -> Spans:
    """The range that became a date: its two numbers, or of three, the two that follow `last`."""
    for low, high in sorted(permutations(parts, 2)):
        if low <= high and (low == last + 1 or not parts[2:]):
            return ((low, high),)
    raise ValueError("a spreadsheet has made its roll a date. Format it as Text, and retype it.")
