"""The names of the odds at which the oracle is asked."""

from enum import StrEnum, auto

EVEN_CHANCE = 50


class Odds(StrEnum):
    REMOTE = auto()
    UNLIKELY = auto()
    EVEN = auto()
    LIKELY = auto()
    SURE = auto()

    @classmethod
    def of(cls, chance: int) -> "Odds":
        """The name for a chance of a yes, in 100."""
        if chance == EVEN_CHANCE:
            return cls.EVEN
        if chance < EVEN_CHANCE:
            return cls.REMOTE if chance <= 15 else cls.UNLIKELY
        return cls.SURE if chance >= 85 else cls.LIKELY
