"""Searching for a play that wins, and saying why there is none.

The states of a whole adventure are too many to visit, so the search begins by holding to no fact at
all. If the win that it finds assumed something false, it holds to that fact too and starts again.
It ends with a win that assumed nothing, or with no win even on the assumptions that are left.
"""

from collections.abc import Hashable, Set
from contextlib import suppress
from heapq import heappop, heappush

from solo_gm.core.text import listing
from solo_gm.datafiles.problems import Problem
from solo_gm.scenario.check.limits import MAX_STATES
from solo_gm.scenario.check.moves import Following, PlotMoves
from solo_gm.scenario.check.states import CLOCK, Assumption, FactKind, Need, PlayState, PlotFact
from solo_gm.scenario.model import Scenario

_NO_WIN = "no play can win"
_HOPEFUL = 500  # states visited, within which a win is nearly always found
_DETOUR = 3  # how many assumptions it is worth to put off what a win seldom needs


class TooManyStates(Exception):
    """The search has reached its limit, and proves nothing."""


class WinSearch:
    def __init__(self, scenario: Scenario) -> None:
        self.moves = PlotMoves(scenario)
        self.states = 0
        self.visited: list[PlayState] = []  # by the last search

    def obstacles(self) -> frozenset[PlotFact] | None:
        """Facts that are enough to prevent every win. None if the adventure can be won."""
        exact: frozenset[PlotFact] = frozenset()
        while win := self.nearest_win(exact):
            if not win.assumed:
                return None
            false = {need.fact for each in win.assumed for need in each.needs}
            exact |= self._everywhere(false - {CLOCK} or false)  # the clock costs most to follow
        return exact

    def _everywhere(self, facts: Set[PlotFact | None]) -> set[PlotFact]:
        """The facts, and their like in every scene, or each scene would need its own search."""
        return {
            fact._replace(scene=scene)
            for fact in filter(None, facts)
            for scene in (self.moves.scenario.scenes if fact.scene else [""])
        }

    def nearest_win(
        self, followed: frozenset[PlotFact], waived: Set[PlotFact] = frozenset()
    ) -> PlayState | None:
        """A win that assumes little, holding to the facts that are followed and not waived."""
        self.moves.exact, self.visited = followed - waived, []
        # Each entry has its rank, the detours on the way to it, and a state or some put off.
        queue: list[tuple[tuple[int, ...], int, PlayState | Following]] = []
        queue.append(((), 0, self.moves.openings()))
        seen = set()
        while queue:
            rank, detours, entry = heappop(queue)
            if isinstance(entry, PlayState):
                if self.moves.is_won(entry):
                    return entry
                if (key := self._key(entry, followed)) in seen:
                    continue
                seen.add(key)
                self.visited.append(entry)
                entry = self.moves.after(entry)
            for each in entry:
                self.states += 1
                if self.states > MAX_STATES:
                    raise TooManyStates
                if isinstance(each, PlayState):
                    heappush(queue, (self._rank(each, detours, followed), detours, each))
                else:
                    cost = sum(rank[:1]) + _DETOUR
                    heappush(queue, ((cost, 0, 0, -self.states), detours + _DETOUR, each))
        return None

    def _key(self, state: PlayState, followed: frozenset[PlotFact]) -> Hashable:
        """What tells states apart. At first, so does what has just been got past in the scene."""
        facts, hopeful = state.facts, len(self.visited) < _HOPEFUL
        local = self.moves.scene(state.scene).local if hopeful else frozenset()
        time = (state.marks, state.clock, state.moves) if CLOCK in followed else state.marks
        return state.scene, state.came_from, state.agenda, facts & followed, facts & local, time

    def _rank(
        self, state: PlayState, detours: int, followed: frozenset[PlotFact]
    ) -> tuple[int, ...]:
        """The order of the search, which changes only how soon a win is found.

        The clock is seldom followed unless a win has to wait for it, so then later is better.
        """
        spent = state.clock * self.moves.scenario.clock.pace + state.moves
        time = -state.clock if CLOCK in followed else spent
        return detours + len(state.assumed), -len(state.facts & followed), time, -self.states


def win_problems(scenario: Scenario) -> tuple[list[Problem], str]:
    """Why no play can win, or a warning if that is not known. It must have no other problem."""
    search = WinSearch(scenario)
    try:
        facts = search.obstacles()
    except TooManyStates:
        return [], (
            f"it may not be winnable: the search for a win stopped at its limit of {MAX_STATES:,} "
            "states. Make the ending depend on fewer flags and items, or play it to a win yourself."
        )
    return [] if facts is None else [_cause(search, facts)], ""


def _cause(search: WinSearch, facts: frozenset[PlotFact]) -> Problem:
    """The likeliest reason that no play wins.

    Waives each fact in turn. The win which that allows shows where real plays are stopped.
    """
    plays, causes = search.visited, []
    search.states = 0
    with suppress(TooManyStates):
        for name in sorted({fact[:2] for fact in facts}):
            waived = {fact for fact in facts if fact[:2] == name}
            # Followed, the fact shows where it is lost. Ignored, it shows where it is wanted.
            for followed in (facts - waived, facts):
                win = search.nearest_win(followed, waived)
                causes += [
                    _explained(each, need, plays, facts)
                    for each in (win.assumed if win else ())
                    for need in each.needs
                    if need.fact in waived
                ][:1]
    if causes:
        return min(causes, key=lambda cause: cause[0])[1]
    fix = "Follow the way to one from the start, and loosen the when, go or end that stops it."
    return Problem("endings", f"{_NO_WIN}: none comes to an ending with success = true. {fix}")


def _explained(
    assumed: Assumption, need: Need, plays: list[PlayState], exact: Set[PlotFact]
) -> tuple[int, Problem]:
    """The problem that an assumption shows, after its rank: the lower, the more it tells."""
    gate, state = assumed.gate, assumed.state
    needs = f'this needs "{need.text}"'
    here = [each for each in plays if each.scene == state.scene]
    if assumed.avoided and gate.place.startswith("clock") and need.fact == CLOCK:
        rank, cause = 0, "the clock comes to this mark first"
        fix = "Make the mark later or the clock bigger, or take some time off the way."
    elif assumed.avoided:
        rank, cause = 4, "this cannot be avoided, and there is no winning after it"
        fix = "Change what it does, or add a way round it."
    elif need.fact == CLOCK:
        rank, cause = 1, f"{needs}, and no play that could go on to win is here at such a time"
        fix = "Change the number, or the time that the way takes."
    elif not need.text:
        rank, cause = 7, "this would have to happen more often than it can"
        fix = "Make it repeatable, or add another way to what it gives."
    elif undone := _undone_at(state, need):
        rank, cause = 2, f"{needs}, but a win needs {undone} first, which undoes that"
        fix = "Loosen the when, or add a way to put it right in between."
    elif not any(map(need.is_met, plays)):
        rank, cause = 6, f"{needs}, which no play can bring about"
        fix = "Loosen the when of what gives that, or add another way."
    elif not any(map(need.is_met, here)):
        rank, cause = 3, f"{needs}, and no play can get here once that holds"
        fix = "Add a way here from where it is given, or give it sooner."
    else:
        others = [each for each in gate.needs if each.text and each.fact in exact]
        together = any(all(each.is_met(play) for each in others) for play in here)
        wanted = listing([f'"{each.text}"' for each in others])
        cause = f"this needs {wanted}, which no play has all at once"
        rank, fix = 1, "Loosen this when, or that of something that gives one of them."
        if together:
            rank, cause = 5, f"{needs}, and no play that has it here can go on to win"
            fix = "Loosen the when, or add another way to what it needs."
    return rank, Problem(gate.place, f"{_NO_WIN}: {cause}. {fix}")


def _undone_at(state: PlayState, need: Need) -> str:
    """The place of the last outcome on the way to this state before which the need was met."""
    while state.before and not need.is_met(state.before):
        state = state.before
    was_undone = state.before and need.fact and need.fact.kind is not FactKind.SEEN
    return state.place if was_undone else ""
