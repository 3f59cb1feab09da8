"""Follows a fight's figures from round to round, for its chart.

Saved state gives them exactly, but only between turns: a turn can hold several rounds, and the
last one clears the fight away. So events carry the figures through a turn, and state corrects them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from solo_gm.core.events import Facts
from solo_gm.core.text import bare, capital, one_line

FighterKey = tuple[bool, str]  # whether a hero, and the name


@dataclass
class Series:
    """One fighter's figure in each round."""

    name: str
    is_hero: bool
    figures: dict[int, int]  # by round, where it may have changed; 0 is the start
    now: int
    out: int | None = None  # the round in which they fell

    def put(self, round: int, figure: int) -> None:
        self.figures[round] = self.now = figure


@dataclass
class FightTracker(ABC):
    """Collects one fight's series. A rulebook's subclass records only what the player was shown."""

    measure = ""  # the name of the figure that is charted
    foes: list[str] = field(default_factory=list)
    fate: str = ""  # empty while it is being fought
    round: int = 0
    rounds: int = 0  # in which something has happened
    fighters: dict[FighterKey, Series] = field(default_factory=dict)
    board: dict[FighterKey, Series] = field(default_factory=dict)  # as first seen in saved state

    @abstractmethod
    def read_event(self, event: Facts) -> None:
        """Update the figures from one of the fight's events."""

    @abstractmethod
    def read_state(self, party: Any) -> None:
        """Correct the figures from the party's saved state at the end of a turn."""

    @property
    def series(self) -> list[Series]:
        """Every series, in the board's order, so that a hero has one colour in every chart."""
        in_order = [
            self.fighters[key] for key in self.board | self.fighters if key in self.fighters
        ]
        return sorted(in_order, key=lambda each: not each.is_hero)

    def fighter(self, is_hero: bool, name: str, start: int = 0) -> Series:
        """The fighter's series, which begins at `start` if it is new."""
        label = one_line(name if is_hero else capital(bare(name)))
        return self.fighters.setdefault((is_hero, name), Series(label, is_hero, {0: start}, start))

    def put_from_state(self, is_hero: bool, name: str, figure: int, start: int = 0) -> None:
        self.board[is_hero, name] = self.fighter(is_hero, name, start)
        self.board[is_hero, name].put(self.round, figure)
