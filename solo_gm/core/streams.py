"""Randomness as counters: a draw depends only on the seed, the stream and its place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_BLOCK = 10**8  # more draws than one line of play makes


class Stream(StrEnum):
    """A named sequence of random numbers. A draw from one never affects another."""

    DICE = "dice"
    DM = "dm"
    COMPANIONS = "companions"
    ORACLE = "oracle"
    PLAYER = "player"


def draw(seed: int, stream: str, counter: int) -> int:
    """A uniform 256-bit number, the same on every machine and version of Python."""
    return int.from_bytes(sha256(f"{seed}:{stream}:{counter}".encode()).digest())


@dataclass
class Streams:
    """The seed, and how many draws each stream has made."""

    seed: int
    counters: dict[str, int] = field(default_factory=dict)

    def below(self, stream: Stream, bound: int) -> int:
        """Draw a whole number from 0 to `bound - 1`."""
        counter = self.counters.get(stream, 0)
        self.counters[stream.value] = counter + 1
        return draw(self.seed, stream, counter) % bound

    def skip_to(self, stream: Stream, block: int) -> None:
        """Move to a block of the stream, so that what would have been drawn next never is."""
        self.counters[stream.value] = block * _BLOCK

    def die(self, sides: int, stream: Stream = Stream.DICE) -> int:
        return self.below(stream, sides) + 1

    def pick(self, stream: Stream, items: Sequence[T]) -> T:
        return items[self.below(stream, len(items))]

    def sample(self, stream: Stream, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(stream, len(left))) for _ in range(count)]

    def weighted(self, stream: Stream, items: Sequence[T], weights: Sequence[int]) -> T:
        point = self.below(stream, sum(weights))
        for item, weight in zip(items, weights, strict=True):
            if point < weight:
                return item
            point -= weight
        raise AssertionError("the point lies below the sum of the weights")
