"""Finds what is wrong with an adventure before anybody plays it."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pydantic import BaseModel, ValidationError

from solo_gm.datafiles.problems import MOST_PROBLEMS, Problem
from solo_gm.datafiles.validation import explain
from solo_gm.rulebooks.options import MAX_FOES
from solo_gm.rulebooks.terms import Lexicon
from solo_gm.scenario import conditions
from solo_gm.scenario.check.names import NameChecker
from solo_gm.scenario.check.plans import plan_problems
from solo_gm.scenario.check.reach import dead_ends, unreachable
from solo_gm.scenario.check.walk import parts
from solo_gm.scenario.check.winnable import win_problems
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.model import BACK, Challenge, Deed, Fight, Handicap, Item, Scenario, Scene
from solo_gm.scenario.obstacles import always_settles

_OF_ADVANTAGE = ("advantage", "hard", "surprise", "rival", "helps")


def problems(scenario: Scenario, lexicon: Lexicon) -> list[str]:
    """The checker's problems with an adventure, as text."""
    return [str(each) for each in find_problems(scenario, lexicon)[0]]


def find_problems(scenario: Scenario, lexicon: Lexicon) -> tuple[list[Problem], str]:
    """Check names, rules, playability and reachability, up to one more than MOST_PROBLEMS.

    If all is well with those, search for a play that wins. Returns the problems, and a warning
    if that search did not finish.
    """
    everything = list(parts(scenario))
    names = NameChecker(scenario, lexicon, everything)
    found = chain(
        _outline_problems(scenario),
        names.problems(),
        (each for place, part in everything for each in _rulebook_problems(place, part, lexicon)),
        (each for place, part in everything for each in _playability_problems(place, part)),
        (
            each
            for key, foe in scenario.foes.items()
            for each in _record_problems(lexicon.foe_model, foe, f"foes.{key}")
        ),
        plan_problems(scenario, lexicon),
        _way_problems(scenario, names),
    )
    first = list(islice(found, MOST_PROBLEMS + 1))
    return (first, "") if first else win_problems(scenario)


def _outline_problems(scenario: Scenario) -> Iterator[Problem]:
    """Check the clock, the entry conditions, the scene ids, and that it can be won."""
    clock = scenario.clock
    if clock.last_mark is None:
        yield Problem("clock", f"add a mark with at = {clock.size}, an end and no when.")
    for at, mark in enumerate(clock.marks, 1):
        if mark.at > clock.size and clock.last_mark:
            fix = "Make it earlier, or the clock bigger."
            yield Problem(f"clock.marks[{at}].at", f"the clock stops at {clock.size}. {fix}")
    if any(conditions.parse(text).kind is not ConditionKind.COUNT for text in scenario.when):
        text = 'before an adventure begins, only counts can be compared, as in "level >= 2".'
        yield Problem("when", text)
    if BACK in scenario.scenes:
        yield Problem(f"scenes.{BACK}", f'"{BACK}" means the last scene. Give this another id.')
    if not any(e.success for e in scenario.endings.values()):
        yield Problem("endings", "none has success = true, so the adventure cannot be won.")


def _way_problems(scenario: Scenario, names: NameChecker) -> Iterator[Problem]:
    """Find what is unreachable or has no way out. Run it after `names.problems()`."""
    lost = list(unreachable(scenario, names.meant))
    yield from lost
    # A way out that is misnamed or not yet joined up is no trap.
    if not any(each.place.startswith("endings") for each in lost):
        yield from dead_ends(scenario, names.meant, names.doubtful)


def _record_problems(model: type[BaseModel], record: dict[str, Any], place: str) -> list[Problem]:
    """Validate a foe, a leader or a weapon against its rulebook's model."""
    try:
        model.model_validate(record)
    except ValidationError as error:
        return explain(error, model, record, place)
    return []


def _rulebook_problems(place: str, part: BaseModel, lexicon: Lexicon) -> Iterator[Problem]:
    """Check a part against what its rulebook supports."""
    if isinstance(part, Fight) and part.leader:
        if lexicon.leader_model:
            yield from _record_problems(lexicon.leader_model, part.leader, f"{place}.leader")
        else:
            yield Problem(f"{place}.leader", "this does nothing under this rulebook. Remove it.")
    if isinstance(part, Item) and part.weapon:
        if lexicon.weapon_model:
            yield from _record_problems(lexicon.weapon_model, part.weapon, f"{place}.weapon")
        else:
            fix = 'Remove it, or let a foe stay away with when = "not has ITEM".'
            yield Problem(f"{place}.weapon", f"weapons do nothing under this rulebook. {fix}")
    if isinstance(part, Handicap) and not lexicon.helped:
        yield Problem(place, "this does nothing under this rulebook. Remove it.")
    for key in () if lexicon.helped else _OF_ADVANTAGE:
        if getattr(part, key, None) and not isinstance(part, Challenge):
            fix = "Remove it, or offer another deed with a when and no test."
            yield Problem(f"{place}.{key}", f"this does nothing under this rulebook. {fix}")


def _playability_problems(place: str, part: BaseModel) -> Iterator[Problem]:
    """Check that a challenge, fight, deed or scene can be played as written."""
    if isinstance(part, Challenge) and any(each.mended for each in part.handicaps):
        yield Problem(f"{place}.handicaps", "nobody can rest at a challenge. Remove mended.")
    if isinstance(part, Challenge) and not any(map(always_settles, part.approaches)):
        fix = "Give it an approach with no when, price, spell or stay."
        yield Problem(place, f"heroes could be stuck. {fix}")
    if isinstance(part, Fight):
        if part.grade and part.foes:
            yield Problem(place, "a fight has either foes or a grade. Remove one.")
        if not part.grade and (part.leader or part.band):
            yield Problem(place, "a leader or a band needs a grade. Add one.")
        if not part.grade and all(foes.when for foes in part.foes):
            yield Problem(place, "there might be nobody to fight. Give it one foe with no when.")
        if sum(foes.count for foes in part.foes) > MAX_FOES:
            yield Problem(place, f"a fight has at most {MAX_FOES} foes.")
    if isinstance(part, Deed) and part.test and part.repeatable:
        yield Problem(place, "a test gets one try. Remove repeatable.")
    if isinstance(part, Scene):
        always_open = set()
        for at, way in enumerate(part.exits, 1):
            if way.way in always_open:
                text = "an exit above has these words, so this one is never offered. Reword it."
                yield Problem(f"{place}.exits[{at}].way", text)
            if not way.when:
                always_open.add(way.way)
