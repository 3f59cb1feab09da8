"""Dice expressions as players write them: d3, 2D6+4, 3d6kh2, 2d3 x 10, d66, d%."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream, Streams
from solo_gm.core.text import excerpt

MAX_LENGTH = 100
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_PIPS = 400  # the sides of all the dice added up, for exact odds
MAX_THROWS = 300_000  # the ways that dice can fall, where only some of them are kept

Die = Callable[[int], int]  # from its number of sides to the face that it shows

_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*
        (?: (?P<count>\d*)d(?P<sides>\d+|%) (?:k(?P<end>[hl]?)(?P<keep>\d+))? | (?P<flat>\d+) )
        (?:\s*[x*\u00d7]\s*(?P<times>\d+))?\s*""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Roll:
    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class _Term:
    times: int
    count: int = 0
    sides: int = 0
    keep: int = 0
    keep_lowest: bool = False

    def roll(self, die: Die) -> Roll:
        tens = self.sides == 66
        faces = tuple(10 * die(6) + die(6) if tens else die(self.sides) for _ in range(self.count))
        return Roll(faces, self._total(faces))

    def _total(self, faces: tuple[int, ...]) -> int:
        kept = sorted(faces, reverse=not self.keep_lowest)[: self.keep]
        return self.times * (sum(kept) if faces else 1)

    def ways(self) -> list[Counter[int]]:
        """Count the ways to reach each total, for each independent part of the term."""
        d66 = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
        faces = d66 if self.sides == 66 else range(1, self.sides + 1)
        if self.count and self.keep == self.count:
            return [Counter(face * self.times for face in faces)] * self.count
        return [Counter(map(self._total, product(faces, repeat=self.count)))]


def roll(expression: str, streams: Streams, stream: Stream = Stream.DICE) -> Roll:
    return read(expression, lambda sides: streams.die(sides, stream))


def read(expression: str, die: Die) -> Roll:
    """Total an expression, taking each die's face from `die`."""
    rolls = [term.roll(die) for term in parse(expression)]
    faces = tuple(face for part in rolls for face in part.faces)
    return Roll(faces, sum(part.total for part in rolls))


def sides(expression: str) -> list[int]:
    """The number of sides of each die that the expression rolls, in order."""
    each = (
        ([6, 6] if term.sides == 66 else [term.sides]) * term.count for term in parse(expression)
    )
    return [die for dice in each for die in dice]


@lru_cache(maxsize=256)
def chances(expression: str) -> Mapping[int, Fraction]:
    """The exact chance of each total, lowest first."""
    terms = parse(expression)
    too_many = Refusal(f"{excerpt(expression)} falls too many ways to count. Use fewer dice.")
    if sum(term.count * term.sides for term in terms) > MAX_PIPS:
        raise too_many
    if prod(term.sides**term.count for term in terms if term.keep < term.count) > MAX_THROWS:
        raise too_many
    ways = Counter({0: 1})
    for part in (part for term in terms for part in term.ways()):
        if len(ways) * len(part) > MAX_THROWS:
            raise too_many
        before, ways = ways, Counter()
        for (total, count), (more, times) in product(before.items(), part.items()):
            ways[total + more] += count * times
    throws = ways.total()
    return {total: Fraction(count, throws) for total, count in sorted(ways.items())}


@lru_cache(maxsize=256)
def parse(expression: str) -> tuple[_Term, ...]:
    """Split an expression into its terms. Raises Refusal if it is not dice, or is too large."""
    if len(expression) > MAX_LENGTH:
        raise Refusal(f"A roll can be at most {MAX_LENGTH} characters long.")
    text = expression.lower()
    terms: list[_Term] = []
    position = 0
    while position < len(text) or not terms:
        match = _TERM.match(text, position)
        if not match or (terms and not match["sign"]):
            raise Refusal(
                f"I can't read {excerpt(expression)} as dice. Try d6, 2d6+4, 3d6kh2 or 2d3 x 10."
            )
        terms.append(_term(match))
        position = match.end()
    if sum(term.count for term in terms) > MAX_DICE:
        raise Refusal(f"That is too many dice. Roll at most {MAX_DICE:,} at once.")
    return tuple(terms)


def _term(match: re.Match[str]) -> _Term:
    times = int(match["times"] or 1) * (-1 if match["sign"] == "-" else 1)
    if match["flat"]:
        return _Term(times * int(match["flat"]))
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = int(match["keep"] or count)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if not 1 <= keep <= count:
        raise Refusal("Roll at least one die, and keep from one to all of those rolled.")
    return _Term(times, count, sides, keep, keep_lowest=match["end"] == "l")
