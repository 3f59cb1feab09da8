"""Choices made when a campaign starts. The command line imports this, so it stays light."""

from enum import StrEnum, auto

MAX_HEROES = 4
MAX_FOES = 24


class Difficulty(StrEnum):
    EASY = auto()
    FAIR = auto()
    HARD = auto()


# A rulebook that obeys the difficulty keeps it among its settings, so that `set` can change it.
DIFFICULTY = "difficulty"
DIFFICULTY_SWITCH = {DIFFICULTY: tuple(each.value for each in Difficulty)}
