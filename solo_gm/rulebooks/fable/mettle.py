"""Tests of Mettle and Advantage."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.core.throws import throw

TARGET = 9
HIGHEST_TARGET = 12  # HOUSE: a SKILL of 13 could never be hit on two dice


@dataclass(frozen=True)
class Mettle:
    """The dice of one Test. With two Advantages, or an `outright` reason, there are none."""

    dice: tuple[int, ...]
    dropped: int | None
    total: int | None
    target: int
    advantages: tuple[str, ...]
    passed: bool
    outright: str = ""


def roll_mettle(
    turn: Turn, advantages: tuple[str, ...], target: int = TARGET, purpose: str = ""
) -> Mettle:
    """Roll a Test: two dice, or the best two of three with Advantage.

    With two Advantages it passes without a roll. A Test with a `purpose` is the player's to roll,
    and any other is the GM's.
    """
    target = min(target, HIGHEST_TARGET)
    if len(advantages) > 1:
        return Mettle((), None, None, target, advantages, passed=True)
    expression = f"{2 + len(advantages)}d6"
    if purpose:
        best = " on the best two" if advantages else ""
        rolled = throw(expression, f"{purpose}, for {target} or more{best}", turn)
    else:
        rolled = dice.roll(expression, turn.streams)
    faces = list(rolled.faces)
    dropped = faces.pop(faces.index(min(faces))) if advantages else None
    return Mettle(tuple(faces), dropped, sum(faces), target, advantages, sum(faces) >= target)


@cache
def chance(advantages: int, target: int = TARGET) -> Fraction:
    if advantages > 1:
        return Fraction(1)
    totals = dice.chances("3d6kh2" if advantages else "2d6").items()
    return sum((each for total, each in totals if total >= min(target, HIGHEST_TARGET)), Fraction())
