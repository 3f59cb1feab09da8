"""Checking an adventure's tags, and proving that no plan can strand its plot.

The proof is by imitation. Only some flags and items can ever open or shut a way, a fight or an
ending. If a plan leaves those just as one of the author's own approaches could, then whatever was
possible after that approach is possible after the plan.
"""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import BaseModel

from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, listing
from solo_gm.datafiles.problems import Problem
from solo_gm.rulebooks.terms import Lexicon
from solo_gm.scenario import conditions
from solo_gm.scenario.check.walk import parts
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.model import Challenge, Deed, Exit, Outcome, Person, Result, Scenario, Scene
from solo_gm.scenario.obstacles import fights_won, ways_through
from solo_gm.scenario.tags import Approach, ObstacleKind, Tag

PlotName = tuple[ConditionKind, str]  # a flag or an item


def _asked(part: BaseModel) -> set[PlotName]:
    asked = map(conditions.parse, getattr(part, "when", None) or [])
    return {(c.kind, c.name) for c in asked if c.kind in (ConditionKind.FLAG, ConditionKind.HAS)}


def _touched(outcome: Outcome) -> set[PlotName]:
    flags = {(ConditionKind.FLAG, name) for name in outcome.set + outcome.draw + outcome.clear}
    return flags | {(ConditionKind.HAS, name) for name in outcome.take + outcome.drop}


def plot_names(scenario: Scenario) -> set[PlotName]:
    """The flags and items on which a way, a move or an ending depends, at any remove."""
    gates = []  # what each part asks for, what it changes, and whether it leads anywhere
    for _, part in parts(scenario):
        if isinstance(part, Outcome | Person | Challenge | Exit) and (asked := _asked(part)):
            inner = [part, *(each for _, each in parts(part))]
            done = [each for each in inner if isinstance(each, Outcome)]
            done += [scenario.fights[e.fight].won for e in done if e.fight in scenario.fights]
            leads = isinstance(part, Exit) or any(each.go or each.end for each in done)
            gates.append((asked, set().union(*map(_touched, done)), leads))
    found: set[PlotName] = set()
    while (
        more := {n for asked, made, leads in gates if leads or made & found for n in asked} - found
    ):
        found |= more
    return found


def _effect(result: Result, plot: set[PlotName]) -> frozenset[str]:
    """What a result does to the plot, as an author would write it."""
    named = [
        f'{key} = "{name}"'
        for kind, keys in ((ConditionKind.FLAG, "set draw clear"), (ConditionKind.HAS, "take drop"))
        for key in keys.split()
        for name in getattr(result, key)
        if (kind, name) in plot
    ]
    moves = [f'{key} = "{getattr(result, key)}"' for key in ("go", "end") if getattr(result, key)]
    return frozenset(named + moves)


def plan_problems(scenario: Scenario, lexicon: Lexicon) -> Iterator[Problem]:
    plot = plot_names(scenario)
    for key, scene in scenario.scenes.items():
        yield from _target_problems(scene, f"scenes.{key}")
        for at, challenge in enumerate(scene.challenges, 1):
            place = f"scenes.{key}.challenges[{at}]"
            yield from _tag_problems(challenge, place, lexicon)
            yield from _strandings(challenge, place, scenario, plot)


def _strandings(
    challenge: Challenge, place: str, scenario: Scenario, plot: set[PlotName]
) -> Iterator[Problem]:
    # An approach that waits on part of the plot shows nothing about heroes who lack that part.
    open_to_all = [deed for deed in challenge.approaches if not _needs(deed) & plot]
    safe = [_effect(way, plot) for deed in open_to_all for way in ways_through(deed, scenario)]
    for key, result in (("passed", challenge.passed), ("failed", challenge.failed)):
        if result is None or not safe:
            continue
        effect = _effect(fights_won(result, scenario), plot)
        if result.stay and effect:
            fix = f"Remove {listing(sorted(effect))}, or remove stay."
            yield Problem(f"{place}.{key}", f"this moves the plot without passing. {fix}")
        elif not result.stay and effect not in safe:
            choices = dict.fromkeys(listing(sorted(each)) or "nothing" for each in safe)
            fix = f"Make it do to the plot just what one approach does: {'; or '.join(choices)}."
            yield Problem(f"{place}.{key}", f"a plan could strand the plot here. {fix}")


def _needs(deed: Deed) -> set[PlotName]:
    return {(c.kind, c.name) for c in map(conditions.parse, deed.when) if not c.negated}


def _tag_problems(challenge: Challenge, place: str, lexicon: Lexicon) -> Iterator[Problem]:
    known = {"weak": [*Approach, *Tag], "proof": [*Approach, *lexicon.spells]}
    for key, allowed in known.items():
        for word in (word for word in getattr(challenge, key) if word not in allowed):
            fix = did_you_mean(word, list(map(str, allowed)))
            yield Problem(f"{place}.{key}", f"{excerpt(word)} is not known. {fix}")
    if both := [each for each in (*challenge.weak, *challenge.also) if each in challenge.proof]:
        yield Problem(f"{place}.proof", f"it is also open to {listing(both)}. Remove one.")
    if challenge.passed and challenge.passed.stay:
        yield Problem(
            f"{place}.passed.stay", "a plan that comes off ends the challenge. Remove it."
        )
    if challenge.kind is ObstacleKind.CHOICE and (challenge.passed or challenge.failed):
        yield Problem(
            place, "no plan passes a choice. Remove passed and failed, or change its kind."
        )


def _target_problems(scene: Scene, place: str) -> Iterator[Problem]:
    names = [each.name for each in (*scene.things, *scene.people)]
    names += [each.name for each in scene.challenges if each.name]
    for at, deed in _deeds(parts(scene, f"{place}.")):
        if deed.target and deed.target not in names:
            fix = did_you_mean(deed.target, names) if names else "Add such a thing, or remove it."
            yield Problem(f"{at}.target", f"nothing here is called {excerpt(deed.target)}. {fix}")


def _deeds(found: Iterable[tuple[str, BaseModel]]) -> Sequence[tuple[str, Deed]]:
    return [(at, part) for at, part in found if isinstance(part, Deed)]
