"""Tests of Mettle and Advantage."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from solo_gm.core.streams import Streams

TARGET = 9
HIGHEST_TARGET = 12  # HOUSE: a SKILL of 13 could never be hit on two dice


@dataclass(frozen=True)
class Mettle:
    """The dice of one Test. With two Advantages there are none."""

    dice: tuple[int, ...]
    dropped: int | None
    total: int | None
    target: int
    advantages: tuple[str, ...]
    passed: bool


def roll_mettle(streams: Streams, advantages: tuple[str, ...], target: int = TARGET) -> Mettle:
    """Two dice; the best two of three with Advantage; no risk at all with more than one."""
    target = min(target, HIGHEST_TARGET)
    if len(advantages) > 1:
        return Mettle((), None, None, target, advantages, passed=True)
    dice = [streams.die(6) for _ in range(2 + len(advantages))]
    dropped = dice.pop(dice.index(min(dice))) if advantages else None
    return Mettle(tuple(dice), dropped, sum(dice), target, advantages, sum(dice) >= target)


@cache
def chance(advantages: int, target: int = TARGET) -> Fraction:
    if advantages > 1:
        return Fraction(1)
    rolls = list(product(range(1, 7), repeat=2 + advantages))
    passes = sum(sum(sorted(dice)[-2:]) >= min(target, HIGHEST_TARGET) for dice in rolls)
    return Fraction(passes, len(rolls))


def odds(advantages: int, target: int = TARGET) -> str:
    exact = chance(advantages, target)
    return "sure" if exact == 1 else f"{min(99, round(100 * exact))}%"
