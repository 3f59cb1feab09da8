"""The state of a play as the search for a win sees it, and the conditions that it is held to."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from functools import lru_cache
from operator import not_
from typing import NamedTuple

from solo_gm.scenario import conditions
from solo_gm.scenario.conditions import ConditionKind


class FactKind(StrEnum):
    CLOCK = auto()
    FLAG = auto()
    HAS = auto()
    SEEN = auto()
    DONE = auto()  # something that happens only once, by its place in the file
    FOUGHT = auto()
    WON = auto()
    LURKING = auto()


class PlotFact(NamedTuple):
    kind: FactKind
    name: str = ""
    scene: str = ""  # where it holds, unless it holds everywhere


CLOCK = PlotFact(FactKind.CLOCK)
_KINDS = {
    ConditionKind.FLAG: FactKind.FLAG,
    ConditionKind.HAS: FactKind.HAS,
    ConditionKind.SEEN: FactKind.SEEN,
}


class Need(NamedTuple):
    """One condition. With no fact it is about the heroes, and may hold or not at any time."""

    fact: PlotFact | None
    met_by: Callable[[int], bool]
    text: str = ""  # as the author wrote it

    def is_met(self, state: "PlayState") -> bool:
        return self.met_by(state.clock if self.fact is CLOCK else self.fact in state.facts)


@lru_cache(maxsize=4096)
def need_of(text: str) -> Need:
    condition = conditions.parse(text)
    if kind := _KINDS.get(condition.kind):
        return Need(PlotFact(kind, condition.name), condition.met_by, text)
    is_the_clock = condition.kind is ConditionKind.COUNT and condition.name == "clock"
    return Need(CLOCK if is_the_clock else None, condition.met_by, text)


class Gate(NamedTuple):
    """All that one part of an adventure needs before it can happen."""

    place: str
    needs: tuple[Need, ...]
    once: PlotFact | None  # that it has happened, if it cannot happen again

    @classmethod
    def at(
        cls,
        place: str,
        when: Iterable[str],
        once: PlotFact | None = None,
        after: Iterable[PlotFact] = (),
    ) -> "Gate":
        needs = [*map(need_of, when), *(Need(fact, bool) for fact in after)]
        return cls(place, (*needs, Need(once, not_)) if once else tuple(needs), once)


class Assumption(NamedTuple):
    """A gate that was taken to be open when it was shut, or shut when it was open."""

    gate: Gate
    needs: tuple[Need, ...]  # those that were taken to be other than they were
    state: "PlayState"
    avoided: bool  # it would have happened


class PlayState(NamedTuple):
    scene: str
    came_from: str
    facts: frozenset[PlotFact]
    agenda: tuple[tuple[str, str], ...] = ()  # each "fight", "go" or "end", and its id
    clock: int = 0
    moves: int = 0  # since the clock last moved of itself
    marks: int = 0  # how many of the clock's have been passed
    assumed: tuple[Assumption, ...] = ()
    # The last outcome's place in the file, and the state before it:
    place: str = ""
    before: "PlayState | None" = None

    def adding(self, fact: PlotFact | None) -> "PlayState":
        if fact is None or fact in self.facts:
            return self
        return self._replace(facts=self.facts | {fact})

    def assuming(self, gate: Gate, needs: Iterable[Need], avoided: bool) -> "PlayState":
        return self._replace(assumed=(*self.assumed, Assumption(gate, tuple(needs), self, avoided)))
