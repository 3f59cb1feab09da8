"""The rolls that a row stands for, and how a table's rows fit its dice."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from solo_gm.core import dice as core_dice
from solo_gm.core.dice import grammar
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt

Span = tuple[int, int]  # both ends count
Spans = tuple[Span, ...]

MAX_ROLL = core_dice.MAX_SIDES
OPEN = 10 * MAX_ROLL  # the far end of "12+" or, negated, of "3 or less"

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u301c~", "-"))
_OR = r"(?:or|and|ou|oder|und|o|e|et|y|\u0438\u043b\u0438)"
_TO = r"(?:to|through|thru|a|al|\u00e0|at\u00e9|bis|till|tot|\u0434\u043e)"
_PART = re.compile(
    rf"""(?P<under><=?|\u2264)?(?P<over>>=?|\u2265)?
        (?P<low>(?P<minus>-)?\+?\d+) (?:(?:(?(minus)-|--?)|{_TO}|\.\.\.?)(?P<high>[-+]?\d+))?
        (?: (?P<more>\+|{_OR}(?:more|higher|above|greater|up|over|mais|m\u00e1s|mehr|plus))
          | (?P<less>-|{_OR}(?:less|lower|below|under|menos|weniger|moins)) )?""",
    re.VERBOSE | re.ASCII,
)
_BETWEEN = re.compile(rf"(?<=\d)(?:[,/&\u3001]{_OR}?|{_OR})(?=\d)")
_COMMON_DICE = (3, 4, 6, 8, 10, 12, 20, 100)


@lru_cache(maxsize=4096)
def read_spans(text: str) -> Spans | None:
    """Parse a roll such as "1-3, 5". None if the text is no roll at all.

    Raises ValueError for one that looks like a roll but cannot be used.
    """
    if len(text) < 7 and text.isdecimal():
        return ((int(text), int(text)),)
    if len(text) > 200 or re.search(r"\d\s+\d", text):
        return None
    tight = "".join(normalize("NFKC", text).lower().translate(_DASHES).split())
    if ";" in tight:
        return _digit_by_digit(tight.split(";"))
    tight = tight.replace(",000", "000").replace("%", "").rstrip(".:)")
    parts = [_PART.fullmatch(part) for part in _BETWEEN.split(tight)]
    if not all(parts):
        return None
    return tuple(merged(_span(part, text) for part in parts if part))


def _digit_by_digit(parts: list[str]) -> Spans | None:
    """Read rolls such as 2;4-6, which gives each digit's die its own range."""
    rolls = [0]
    for spans in map(read_spans, parts):
        if not spans or spans[0][0] < 1 or spans[-1][1] > 9 or len(parts) > 4:
            return None
        faces = [face for low, high in spans for face in range(low, high + 1)]
        rolls = [10 * roll + face for roll in rolls for face in faces]
    return tuple(merged((roll, roll) for roll in rolls))


def _span(part: re.Match[str], text: str) -> Span:
    low, high = int(part["low"]), int(part["high"] or part["low"])
    if part["high"] and high == 0 < low:  # 91-00, or 9-0 on a d10
        high = 10 ** len(str(low)) if len(part["high"]) == 1 else 10 ** len(part["high"])
    if max(abs(low), abs(high)) > MAX_ROLL:
        raise ValueError(f"{excerpt(text)} goes past {MAX_ROLL:,}, the highest roll there can be.")
    if high < low:
        raise ValueError(f"{excerpt(text)} runs backwards. Put the lower number first.")
    if part["under"] or part["less"]:
        return -OPEN, high - (part["under"] == "<")
    if part["over"] or part["more"]:
        return low + (part["over"] == ">"), OPEN
    return low, high


def format_spans(spans: Iterable[Span]) -> str:
    """Format spans as a player would write them."""

    def one(low: int, high: int) -> str:
        if low == -OPEN or high == OPEN:
            return f"{high} or less" if low == -OPEN else f"{low}+"
        return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"

    return ", ".join(one(*span) for span in spans)


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort spans, and join those that touch or overlap."""
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return joined


def intersection(span: Span, spans: Sequence[Span]) -> list[Span]:
    """The parts of a span that lie within `spans`, which must already be merged."""
    common = []
    for index in range(bisect_left(spans, span[0], key=lambda each: each[1]), len(spans)):
        if spans[index][0] > span[1]:
            break
        common.append((max(span[0], spans[index][0]), min(span[1], spans[index][1])))
    return common


def read_dice(text: str) -> str | None:
    """The dice in their plainest spelling, or None if the text is not dice."""
    spaced = " ".join(text.lower().split())
    with suppress(Refusal):
        if core_dice.sides(spaced) and not spaced.startswith("w"):  # {w1} may be a table
            words = "".join(token[0].strip() for token in grammar.tokens(spaced))
            plain = re.sub(r"(?<!\d)1d", "d", re.sub(r"(?<![a-z])[wt](?=\d)", "d", words))
            plain = re.sub(r"d(%|00\b)", "d100", plain).replace("*", "x").replace("df", "dF")
            return plain if grammar.tokens(plain) else spaced
    return None


@lru_cache(maxsize=256)
def totals(dice: str) -> list[Span]:
    """Every total that the dice can show."""
    if core_dice.may_skip_totals(dice):
        with suppress(Refusal):
            return merged((total, total) for total in core_dice.chances(dice))
    return [core_dice.bounds(dice)]


def count_of_totals(dice: str) -> int:
    return sum(high - low + 1 for low, high in totals(dice))


def ends_of(rows: Sequence[Spans]) -> list[int]:
    return [end for spans in rows for span in spans for end in span]


def closed_ends(rows: Sequence[Spans]) -> list[int]:
    return [end for end in ends_of(rows) if abs(end) != OPEN]


def tens_and_units(rows: Sequence[Spans]) -> str | None:
    """The dice for rows numbered with a die to a digit: 11 to 66, 11 to 36 or 111 to 666."""
    ends = ends_of(rows)
    if str(min(ends)) not in ("11", "111", "1111") or any("0" in str(end) for end in ends):
        return None
    if len(str(min(ends))) != len(str(max(ends))):
        return None
    tens, units = int(str(max(ends))[0]), max(end % 10 for end in ends)
    if tens in (4, 6, 8) and (units == tens or units < tens == 6):
        return "d" + str(tens) * len(str(max(ends)))
    return f"d{tens}x10+d{units}" if units in (4, 6, 8) and 1 < tens < 9 and ends[0] < 99 else None


def implied_dice(rows: Sequence[Spans]) -> str:
    """The dice that these rows call for when none are named."""
    ends = ends_of(rows)
    closed = closed_ends(rows)
    low, high = min(closed), max(closed)
    if dice := tens_and_units(rows):
        return dice
    if -OPEN in ends and OPEN in ends and low >= 2 and high <= 12:
        return "2d6"
    if 2 <= low <= 5 and high % low == 0 and high // low in _COMMON_DICE:
        return f"{low}d{high // low}"
    if low < 1:
        return f"{_flat(high - low + 1)}{low - 1}"
    return _flat(high)


def _flat(sides: int) -> str:
    return core_dice.flat(min(sides, MAX_ROLL))


def misfits(rows: Sequence[Spans], dice: str) -> Iterator[tuple[int, str, str]]:
    """Yield each overlap, gap and unreachable row, as the row's index, the kind and the rolls."""
    possible = totals(dice)
    reach, last = -OPEN - 1, 0
    for (low, high), index in sorted((s, index) for index, spans in enumerate(rows) for s in spans):
        if twice := intersection((low, min(high, reach)), possible) if low <= reach else []:
            yield max(index, last), "overlap", _first_few(twice)
        elif low > reach + 1 and (gap := intersection((reach + 1, low - 1), possible)):
            yield index, "gap", _first_few(gap)
        if high > reach:
            reach, last = high, index
    if reach < OPEN and (gap := intersection((reach + 1, OPEN), possible)):
        yield last, "gap", _first_few(gap)
    for index, spans in enumerate(rows):
        if not any(intersection(span, possible) for span in spans):
            yield index, "unreachable", _first_few(spans)


def _first_few(spans: Sequence[Span]) -> str:
    return format_spans(spans[:8]) + (", ..." if len(spans) > 8 else "")
