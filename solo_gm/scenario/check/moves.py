"""Every state that can follow another, for the search for a win.

This keeps to the order of `engine/adventure/flow.py`, and allows at least all that the engine does:
any test may pass or fail, any fight may go any way, any price can be paid, and time may be lost at
any moment. tests/scenario/test_winnable.py plays random adventures to hold the two together.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

from solo_gm.scenario.check import options
from solo_gm.scenario.check.options import PlotOption
from solo_gm.scenario.check.states import CLOCK, FactKind, Gate, PlayState, PlotFact
from solo_gm.scenario.model import BACK, RUMOUR, Mark, Outcome, Scenario
from solo_gm.scenario.obstacles import moves_the_plot

States = Iterator[PlayState]
# A whole iterator stands for states that a win seldom needs, which the search may put off.
Following = Iterator["PlayState | Following"]
Due = TypeVar("Due")
_LONGEST_AGENDA = 8


class PlotMoves:
    """The moves from one state of play to the next.

    Only the `exact` facts bind. A condition on any other can be assumed to go either way.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.exact: Collection[PlotFact] = ()
        self.scene = cache(partial(options.of_scene, scenario))
        marks = sorted(enumerate(scenario.clock.marks, 1), key=lambda pair: pair[1].at)
        self._marks = [
            (Gate.at(f"clock.marks[{at}]", [f"clock >= {mark.at}"]), mark)
            for at, mark in marks
            if options.matters(mark)
        ]
        self._on_the_way = [
            PlotOption(gate, (each,))
            for key in ("meanwhile", "beats")
            for gate, each in options.happenings(key, getattr(scenario, key))
            if moves_the_plot(each)
        ]
        self._anywhere = options.of_items(scenario)
        sudden = [("death", Outcome(end=scenario.death))]
        if last := scenario.clock.last_mark:  # how abandoning the job ends
            sudden.append(("clock", Outcome(end=last.end)))
        sudden.append(("defeat", scenario.defeat))  # the heroes can pick a fight of their own
        self._anywhere += [
            PlotOption(Gate.at(at, []), (each,))
            for at, each in sudden
            if not each.end or each.fight or each.go or scenario.endings[each.end].success
        ]

    def openings(self) -> Following:
        for facts in (frozenset(), frozenset([PlotFact(FactKind.FLAG, RUMOUR)])):
            yield from self._enter(PlayState("", "", facts), self.scenario.start)

    def is_won(self, state: PlayState) -> bool:
        """Whether the state is a win. An endless agenda cannot be searched, so it counts as one."""
        if len(state.agenda) > _LONGEST_AGENDA:
            return True
        ending = [key for kind, key in state.agenda[:1] if kind == "end"]
        return any(self.scenario.endings[key].success for key in ending)

    def after(self, state: PlayState) -> Following:
        waiting, size = {kind for kind, _ in state.agenda}, self.scenario.clock.size
        if CLOCK in self.exact and state.clock < size:
            yield state._replace(clock=state.clock + 1)
        may_be_full = state.clock == size or CLOCK not in self.exact
        held_off = "end" in waiting or ("fight" in waiting and not may_be_full)
        if held_off or state.marks == len(self._marks):
            yield from self._go_on(state)
            return
        gate, mark = self._marks[state.marks]
        if now := self._passing(state, gate):
            reaching = self._reach(now._replace(marks=now.marks + 1), gate.place, mark)
            yield from reaching if now is state else [reaching]
        if now := self._avoiding(state, gate):
            yield from self._go_on(now)

    def _passing(self, state: PlayState, gate: Gate) -> PlayState | None:
        """The state in which the gate is open, if it can be."""
        unmet = [need for need in gate.needs if need.fact and not need.is_met(state)]
        if any(need.fact in self.exact for need in unmet):
            return None
        return state.assuming(gate, unmet, avoided=False) if unmet else state

    def _avoiding(self, state: PlayState, gate: Gate) -> PlayState | None:
        """The state in which the gate is shut, if it can be."""
        if any(not (need.fact and need.is_met(state)) for need in gate.needs):
            return state
        loose = [need for need in gate.needs if need.fact not in self.exact]
        return state.assuming(gate, loose, avoided=True) if loose else None

    def _first_due(
        self, state: PlayState, listed: Sequence[tuple[Gate, Due]]
    ) -> Iterator[tuple[PlayState, Gate | None, Due | None]]:
        """Each that may be the first whose gate is open; and then None, if all may be shut."""
        for gate, due in listed:
            if now := self._passing(state, gate):
                yield now, gate, due
            if not (later := self._avoiding(state, gate)):
                return
            state = later
        yield state, None, None

    def _reach(self, state: PlayState, place: str, mark: Mark) -> States:
        """The states after a mark of the clock, which is passed even if its conditions fail."""
        for now, _, due in self._first_due(state, [(Gate.at(place, mark.when), mark)]):
            if due and due.go:
                now = now._replace(agenda=tuple(each for each in now.agenda if each[0] != "go"))
            yield from self._apply(now, place, [due]) if due else [now]

    def _go_on(self, state: PlayState) -> Following:
        if state.agenda:
            (kind, key), state = state.agenda[0], state._replace(agenda=state.agenda[1:])
            if kind == "fight":
                yield from self._fight(state, key)
            elif kind == "go":
                yield from self._enter(state, state.came_from if key == BACK else key)
            return
        state = state.adding(PlotFact(FactKind.SEEN, state.scene))
        for now, gate, happening in self._first_due(state, self.scene(state.scene).happenings):
            if gate and happening:
                yield from self._apply(now.adding(gate.once), gate.place, [happening])
            else:
                yield from self._choose(now)

    def _choose(self, state: PlayState) -> Following:
        here = self.scene(state.scene)
        yield from self._do(state, [*self._anywhere, *here.talk])
        yield self._mishaps(state)
        for now, facing, ways_past in self._first_due(state, here.challenges):
            yield from self._do(now, ways_past or [] if facing else here.deeds)
            for gate, way in here.exits:
                if (not facing or way.to == now.came_from) and (out := self._passing(now, gate)):
                    ticks, moves = divmod(out.moves + 1, self.scenario.clock.pace)
                    clock = min(out.clock + way.time + ticks, self.scenario.clock.size)
                    yield out._replace(agenda=(("go", way.to),), clock=clock, moves=moves)

    def _mishaps(self, state: PlayState) -> States:
        """Trouble from a plan that changes nothing else, prowlers, and fights left unfinished."""
        yield from self._do(state, self.scene(state.scene).troubles)
        if prowlers := self.scenario.scenes[state.scene].prowlers:
            yield state._replace(agenda=(("fight", prowlers),))
        for key in self.scenario.fights:
            lurking = PlotFact(FactKind.LURKING, key, state.scene)
            if now := self._passing(state, Gate.at(f"fights.{key}", [], after=[lurking])):
                yield now._replace(facts=now.facts - {lurking}, agenda=(("fight", key),))

    def _do(self, state: PlayState, open_to_them: Sequence[PlotOption]) -> States:
        for gate, outcomes, settles, tested in open_to_them:
            if now := self._passing(state, gate):
                for done in self._apply(
                    now.adding(gate.once).adding(settles), gate.place, outcomes
                ):
                    yield done
                    yield from self._do(done, self.scene(state.scene).troubles if tested else [])

    def _fight(self, state: PlayState, key: str) -> Following:
        fight, place = self.scenario.fights[key], f"fights.{key}"
        fought, won = PlotFact(FactKind.FOUGHT, key), PlotFact(FactKind.WON, key, state.scene)
        yield from self._apply(state.adding(fought).adding(won), f"{place}.won", [fight.won])
        yield self._not_won(state, key)

    def _not_won(self, state: PlayState, key: str) -> States:
        fight, place = self.scenario.fights[key], f"fights.{key}"
        fought = PlotFact(FactKind.FOUGHT, key)
        under_way = state._replace(agenda=(("fight", key), *state.agenda))
        yield from self._do(under_way, self.scene(state.scene).talk)
        if nobody_left := self._passing(state, Gate.at(place, [], after=[fought])):
            yield nobody_left
        state = state.adding(fought)
        lost = (f"{place}.lost", fight.lost) if fight.lost else ("defeat", self.scenario.defeat)
        for at, outcome in ((f"{place}.fled", fight.fled), lost):
            lurking = PlotFact(FactKind.LURKING, key, state.scene) if outcome.go else None
            yield from self._apply(state._replace(agenda=()).adding(lurking), at, [outcome])

    def _enter(self, state: PlayState, key: str) -> Following:
        if key == state.scene:
            yield state
            return
        state, seen = (
            state._replace(scene=key, came_from=state.scene or key),
            PlotFact(FactKind.SEEN, key),
        )
        yield state.adding(seen)
        if self.scenario.scenes[key].wayside:
            yield self._waylaid(state, seen)

    def _waylaid(self, state: PlayState, seen: PlotFact) -> States:
        for now in self._do(state, self._on_the_way):
            diverted = len(now.agenda) > len(state.agenda)
            yield now if diverted else now.adding(seen)

    def _apply(self, state: PlayState, place: str, outcomes: Sequence[Outcome]) -> States:
        if not outcomes:
            yield state
            return
        outcome, flag, item = outcomes[0], FactKind.FLAG, FactKind.HAS
        then = (("fight", outcome.fight), ("go", outcome.go), ("end", outcome.end))
        agenda = (*((kind, key) for kind, key in then if key), *state.agenda)
        clock = min(state.clock + outcome.time, self.scenario.clock.size)
        lost = _facts(flag, outcome.clear) + _facts(item, outcome.drop)
        for drawn in [[each] for each in outcome.draw] or [[]]:
            gained = _facts(flag, outcome.set + drawn) + _facts(item, outcome.take)
            facts = state.facts.union(gained).difference(lost) if gained or lost else state.facts
            now = state._replace(facts=facts, agenda=agenda, clock=clock, place=place, before=state)
            yield from self._apply(now, place, outcomes[1:])


def _facts(kind: FactKind, names: list[str]) -> list[PlotFact]:
    return [PlotFact(kind, name) for name in names]
