"""The odds at which the oracle can be asked."""

from enum import StrEnum, auto


class Odds(StrEnum):
    REMOTE = auto()
    UNLIKELY = auto()
    EVEN = auto()
    LIKELY = auto()
    SURE = auto()

    @property
    def chance(self) -> int:
        """The chance of a yes, in 100."""
        return {"remote": 10, "unlikely": 25, "even": 50, "likely": 75, "sure": 90}[self]
