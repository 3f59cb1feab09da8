"""Dice expressions as players write them: d3, 2D6+4, 3d6kh2, 2d3 x 10, d66, d%."""

import re
from dataclasses import dataclass
from functools import lru_cache

from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream, Streams
from solo_gm.core.text import excerpt

MAX_LENGTH = 100
MAX_DICE = 1000
MAX_SIDES = 1_000_000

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

    def roll(self, streams: Streams, stream: Stream) -> Roll:
        if not self.count:
            return Roll((), self.times)
        faces = tuple(self._face(streams, stream) for _ in range(self.count))
        kept = sorted(faces, reverse=not self.keep_lowest)[: self.keep]
        return Roll(faces, sum(kept) * self.times)

    def _face(self, streams: Streams, stream: Stream) -> int:
        if self.sides == 66:
            return 10 * streams.die(6, stream) + streams.die(6, stream)
        return streams.die(self.sides, stream)


def roll(expression: str, streams: Streams, stream: Stream = Stream.DICE) -> Roll:
    rolls = [term.roll(streams, stream) for term in parse(expression)]
    faces = tuple(face for part in rolls for face in part.faces)
    return Roll(faces, sum(part.total for part in rolls))


@lru_cache(maxsize=256)
def parse(expression: str) -> tuple[_Term, ...]:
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
