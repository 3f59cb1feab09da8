"""Choices made when a campaign starts. The command line imports this, so it stays light."""

from enum import StrEnum, auto

MAX_HEROES = 4
MAX_FOES = 24


class Difficulty(StrEnum):
    EASY = auto()
    FAIR = auto()
    HARD = auto()
