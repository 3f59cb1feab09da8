"""What can happen in each scene, for the search for a win. What is only told is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solo_gm.scenario.check.states import FactKind, Gate, PlotFact
from solo_gm.scenario.model import Challenge, Deed, Exit, Happening, Outcome, Scenario
from solo_gm.scenario.obstacles import every_outcome_of, moves_the_plot


class PlotOption(NamedTuple):
    """Something that the player may do, with one of the ways that it may go."""

    gate: Gate
    outcomes: tuple[Outcome, ...] = ()
    settles: PlotFact | None = None  # the challenge that it ends
    tested: bool = False  # so that a downside may bring trouble


@dataclass(frozen=True)
class SceneOptions:
    happenings: list[tuple[Gate, Happening]]
    challenges: list[tuple[Gate, list[PlotOption]]]
    deeds: list[PlotOption]  # shut while a challenge stands
    talk: list[PlotOption]  # topics that a question can lead to, even at a challenge or in a fight
    exits: list[tuple[Gate, Exit]]
    troubles: list[PlotOption]
    local: frozenset[PlotFact]  # that each happening and challenge is over


def done(place: str, scene: str = "") -> PlotFact:
    return PlotFact(FactKind.DONE, place, scene)


def matters(outcome: Outcome) -> bool:
    return bool(outcome.time) or moves_the_plot(outcome)


def happenings(place: str, listed: Sequence[Happening]) -> list[tuple[Gate, Happening]]:
    placed = ((f"{place}[{at}]", each) for at, each in enumerate(listed, 1) if matters(each))
    return [(Gate.at(at, each.when, done(at)), each) for at, each in placed]


def of_items(scenario: Scenario) -> list[PlotOption]:
    return [
        option
        for key, item in scenario.items.items()
        for option in _deeds(f"items.{key}.deeds", item.deeds, when=[f"has {key}"])
    ]


def of_scene(scenario: Scenario, key: str) -> SceneOptions:
    scene, place = scenario.scenes[key], f"scenes.{key}"
    due = happenings(f"{place}.happenings", scene.happenings)
    challenges = [
        _challenge(scenario, f"{place}.challenges[{at}]", each)
        for at, each in enumerate(scene.challenges, 1)
    ]
    deeds = list(_deeds(f"{place}.deeds", scene.deeds))
    talk: list[PlotOption] = []
    for at, person in enumerate(scene.people, 1):
        for topic in _deeds(f"{place}.people[{at}].topics", person.topics, when=person.when):
            leads_on = any(each.fight or each.go or each.end for each in topic.outcomes)
            (deeds if leads_on or topic.tested else talk).append(topic)
    for name, fight in scenario.fights.items():
        won = PlotFact(FactKind.WON, name, key)
        deeds += _deeds(f"fights.{name}.spoils", fight.spoils, after=won)
    exits = [(Gate.at(f"{place}.exits[{at}]", e.when), e) for at, e in enumerate(scene.exits, 1)]
    troubles = [
        PlotOption(Gate.at(f"{place}.troubles.{name}", [], done(f"{place}.troubles")), (each,))
        for name, each in scene.troubles.items()
        if moves_the_plot(each)
    ]
    local = frozenset(gate.once for gate, _ in (*due, *challenges) if gate.once)
    return SceneOptions(due, challenges, deeds, talk, exits, troubles, local)


def _challenge(
    scenario: Scenario, place: str, challenge: Challenge
) -> tuple[Gate, list[PlotOption]]:
    over = done(place)
    plans = [
        PlotOption(Gate.at(place, []), (result,), None if result.stay else over, tested=True)
        for result in every_outcome_of(challenge, scenario)
    ]
    return Gate.at(place, challenge.when, over), [
        *_deeds(f"{place}.preparations", challenge.preparations),
        *_deeds(f"{place}.approaches", challenge.approaches, settles=over),
        *plans,
    ]


def _deeds(
    place: str,
    deeds: Sequence[Deed],
    when: Sequence[str] = (),
    after: PlotFact | None = None,
    settles: PlotFact | None = None,
) -> Iterator[PlotOption]:
    for number, deed in enumerate(deeds, 1):
        for result in (deed.success, deed.failure) if deed.test else (None,):
            outcomes = (deed, result) if result else (deed,)
            ended = None if any(each.stay for each in outcomes) else settles
            if ended or any(map(moves_the_plot, outcomes)):
                at = f"{place}[{number}]"
                once = None if deed.repeatable else done(at, after.scene if after else "")
                gate = Gate.at(at, [*when, *deed.when], once, [after] if after else [])
                yield PlotOption(gate, outcomes, ended, bool(deed.test))
