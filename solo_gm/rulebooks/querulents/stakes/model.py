"""A fight's aim and its ground, as both sides see them, and the knacks that a hero can have."""

from dataclasses import dataclass
from enum import StrEnum, auto

GROUND_BONUS = 2  # to Attack, to Defense or in Momentum


class AimKind(StrEnum):
    HOLD = "hold"
    PROTECT = "protect"
    BREAK_THROUGH = "break-through"
    STOP_RITE = "stop-rite"


# The rounds to hold, the knocks that lose the ward, the steps to get through, the rite's rounds.
NEEDED = {AimKind.HOLD: 4, AimKind.PROTECT: 3, AimKind.BREAK_THROUGH: 3, AimKind.STOP_RITE: 4}


class AimState(StrEnum):
    OPEN = auto()
    MET = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class FightAim:
    kind: AimKind
    ward: str = ""  # the name of whoever is to be protected
    mark: str = ""  # the group of the foe who works the rite, or goes for the ward this round
    count: int = 0  # towards what is NEEDED
    state: AimState = AimState.OPEN


class GroundKind(StrEnum):
    HEIGHT = auto()
    COVER = auto()
    FOOTING = auto()


@dataclass(frozen=True, slots=True)
class Ground:
    """The best place on the field. One fighter has it, until a hit takes it from them."""

    kind: GroundKind
    holder: str = ""


class Knack(StrEnum):
    QUICK_START = "Quick Start"
    WAR_CRY = "War Cry"
    SECOND_WIND = "Second Wind"
    SURE_FEET = "Sure Feet"
    SHARP_EYE = "Sharp Eye"
    STRAIGHT_FACE = "Straight Face"
    LIGHT_TOUCH = "Light Touch"
    CLEAN_HEELS = "Clean Heels"
