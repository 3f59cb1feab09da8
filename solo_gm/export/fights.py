"""Follows a fight's figures from round to round, for its chart.

Saved state gives them exactly, but only between turns: a turn can hold several rounds, and the
last one clears the fight away. So events carry the figures through a turn, and state corrects them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Facts
from solo_gm.core.text import bare, capital, one_line


class FighterKey(NamedTuple):
    is_hero: bool
    name: str
    namesakes: int = 0  # how many others of that name were seen first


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
    _keys: dict[EntityId, FighterKey] = field(default_factory=dict)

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

    def key(self, is_hero: bool, name: str, who: EntityId | None) -> FighterKey:
        """Tells fighters apart by id. An event of format 1 has none, and goes by the name."""
        if who is None:
            return FighterKey(is_hero, name)
        if who not in self._keys:
            namesakes = [key for key in self._keys.values() if key[:2] == (is_hero, name)]
            self._keys[who] = FighterKey(is_hero, name, len(namesakes))
        return self._keys[who]

    def key_in(self, event: Facts, role: str) -> FighterKey:
        """The key of an event's `hero`, `ally`, `foe` or the like."""
        return self.key(role != "foe", event[role], event[f"{role}_id"])

    def fighter(self, key: FighterKey, start: int = 0) -> Series:
        """The fighter's series, which begins at `start` if it is new."""
        label = one_line(key.name if key.is_hero else capital(bare(key.name)))
        return self.fighters.setdefault(key, Series(label, key.is_hero, {0: start}, start))

    def put_from_state(self, key: FighterKey, figure: int, start: int = 0) -> None:
        self.board[key] = self.fighter(key, start)
        self.board[key].put(self.round, figure)
