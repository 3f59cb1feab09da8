"""Rolling dice expressions, and their exact odds. One grammar serves every caller."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from solo_gm.core.dice import grammar, terms
from solo_gm.core.dice.grammar import MAX_SIDES as MAX_SIDES
from solo_gm.core.dice.odds import TooManyWays, WayCounter
from solo_gm.core.dice.terms import COMPARISONS, Operation
from solo_gm.core.dice.terms import Die as Die
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream, Streams
from solo_gm.core.text import excerpt

MAX_ROLLS = 20  # on one line
MAX_LABEL = 100

_REPEATED = re.compile(r"\s*([0-9]{1,9})\s*#(.*)")
_LABEL = re.compile(r"(?:(?:^|[,;])\s*[0-9]+\s*#|[^#])*")  # matches up to its #


@dataclass(frozen=True)
class Roll:
    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class ShownRoll:
    """One roll of a line that the player typed."""

    expression: str
    faces: tuple[int, ...]
    total: int  # for a pass or a fail, the total that was compared
    remark: str  # pass, fail, success, successes, rounded down or rounded up; or several, or none
    label: str


def roll(expression: str, streams: Streams, stream: Stream = Stream.DICE) -> Roll:
    return read(expression, lambda sides: streams.die(sides, stream))


def read(expression: str, die: Die) -> Roll:
    """Total an expression, taking each die's face from `die`. A pass is 1, and a fail 0."""
    faces: list[int] = []
    total = terms.total(grammar.parse(expression), die, faces)
    return Roll(tuple(faces), total)


def _split(line: str) -> tuple[list[tuple[int, str]], str]:
    """The expressions of a line, each with how often it is rolled, and the line's label."""
    line = line[: MAX_ROLLS * grammar.MAX_LENGTH]
    end = found.end() if (found := _LABEL.match(line)) else 0
    # The comma of d1,000 parts no rolls.
    parts = re.split("[,;]", re.sub(r"(?<=\d),(?=000)", "", line[:end]))
    repeats = [(_REPEATED.fullmatch(part), part) for part in parts]
    rolls = [(int(each[1]), each[2]) if each else (1, part) for each, part in repeats]
    return [(times, part.strip()) for times, part in rolls], line[end + 1 :].strip()


def looks_like_dice(line: str) -> bool:
    """Whether a line has dice and nothing that the grammar lacks, though it may be unsound."""
    found = [grammar.tokens(part) for _, part in _split(line)[0]]
    return all(any(token["dice"] for token in each) for each in found)


def read_line(line: str, die: Die) -> list[ShownRoll]:
    """Roll a line such as "3#d6" or "d20+5, d8 # attack". It is all parsed before a die falls."""
    rolls, label = _split(line)
    if not all(times for times, _ in rolls) or sum(times for times, _ in rolls) > MAX_ROLLS:
        raise Refusal(f"Make from 1 to {MAX_ROLLS} rolls at once.")
    if len(label) > MAX_LABEL:
        raise Refusal(f"A roll's label can be at most {MAX_LABEL} characters long.")
    each = [part for times, part in rolls for _ in range(times)]
    grammar.check_count(sum(p.count for part in each for p in terms.pools(grammar.parse(part))))
    return [_shown(expression, die, label) for expression in each]


def _shown(expression: str, die: Die, label: str) -> ShownRoll:
    term, faces, remarks = grammar.parse(expression), list[int](), list[str]()
    if isinstance(term, Operation) and term.sign in COMPARISONS:
        total = terms.total(term.left, die, faces)
        passed = COMPARISONS[term.sign](total, terms.total(term.right, die, faces))
        remarks.append("pass" if passed else "fail")
    else:
        total = terms.total(term, die, faces)
    if counts_successes(expression):
        remarks.append("success" if total == 1 else "successes")
    signs = {each.sign for each in terms.within(term) if isinstance(each, Operation)}
    remarks += [f"rounded {way}" for way in ("down", "up") if f"/{way}" in signs]
    return ShownRoll(expression, tuple(faces), total, ", ".join(remarks), label)


def is_pass_or_fail(expression: str) -> bool:
    term = grammar.parse(expression)
    return isinstance(term, Operation) and term.sign in COMPARISONS


def counts_successes(expression: str) -> bool:
    return any(pool.success for pool in terms.pools(grammar.parse(expression)))


def sides(expression: str) -> list[int]:
    """The number of sides of each die that the expression starts by rolling, in order."""
    pools = terms.pools(grammar.parse(expression))
    return [pool.sides for pool in pools for _ in range(pool.count * pool.digits)]


def bounds(expression: str) -> tuple[int, int]:
    """The lowest and the highest total."""
    return terms.bounds(grammar.parse(expression))


def may_skip_totals(expression: str) -> bool:
    """Whether some total between the bounds may never be shown, as with d66 or d6 x 10."""
    term = grammar.parse(expression)
    multiplied = any(isinstance(t, Operation) and t.sign == "*" for t in terms.within(term))
    return multiplied or any(pool.digits > 1 or pool.reroll for pool in terms.pools(term))


def flat(faces: int) -> str:
    """One die with this many faces. That of 66 faces is d[1-66], since d66 is tens and units."""
    return f"d[1-{faces}]" if grammar.DIGIT_DIE.fullmatch(str(faces)) else f"d{faces}"


@lru_cache(maxsize=256)
def chances(expression: str) -> Mapping[int, Fraction]:
    """The exact chance of each total, lowest first."""
    term = grammar.parse(expression)
    if any(pool.explodes for pool in terms.pools(term)):
        raise Refusal(f"{excerpt(expression)} explodes, so there is no end to its totals.")
    try:
        ways = WayCounter().ways(term)
    except TooManyWays:
        raise Refusal(
            f"{excerpt(expression)} falls too many ways to count. Use fewer dice."
        ) from None
    throws = ways.total()
    return {total: Fraction(count, throws) for total, count in sorted(ways.items())}
