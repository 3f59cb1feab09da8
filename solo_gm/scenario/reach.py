"""What can be reached in an adventure, if no choice ever ruled out another."""

from collections import defaultdict

from pydantic import BaseModel

from solo_gm.scenario import conditions
from solo_gm.scenario.conditions import Kind
from solo_gm.scenario.model import RUMOUR, Exit, Outcome, Scenario, Scene
from solo_gm.scenario.walk import children

Key = tuple[str, str]  # such as ("scenes", "cellar") or ("flags", "lamp-out")

_NEEDS = {Kind.FLAG: "flags", Kind.HAS: "items", Kind.SEEN: "scenes"}


def reachable(scenario: Scenario) -> set[Key]:
    """A part opens once all that it needs has been reached, so no key hides behind its own lock."""
    reached: set[Key] = set()
    waiting: dict[Key, list[BaseModel]] = defaultdict(list)
    for key, scene in scenario.scenes.items():
        waiting["scenes", key].append(scene)
    for key, fight in scenario.fights.items():
        waiting["fights", key].append(fight)
    pending: list[BaseModel] = [
        scenario.clock,
        scenario.defeat,
        *scenario.meanwhile,
        *scenario.beats,
    ]
    pending.append(Outcome(set=[RUMOUR], go=scenario.start, end=scenario.death))
    while pending:
        part = pending.pop()
        if lacking := [need for need in _needs(part) if need not in reached]:
            waiting[lacking[0]].append(part)
            continue
        pending += [child for _, child in children(part)]
        for given in _gives(part):
            reached.add(given)
            pending += waiting.pop(given, [])
    return reached


def _needs(part: BaseModel) -> list[Key]:
    parsed = map(conditions.parse, getattr(part, "when", []))
    return [(_NEEDS[c.kind], c.name) for c in parsed if c.kind in _NEEDS and not c.negated]


def _gives(part: BaseModel) -> list[Key]:
    match part:
        case Outcome():
            leads = (("scenes", part.go), ("fights", part.fight), ("endings", part.end))
            given = [(kind, key) for kind, key in leads if key]
            flags = [("flags", flag) for flag in part.set + part.draw]
            return given + flags + [("items", item) for item in part.take]
        case Exit():
            return [("scenes", part.to)]
        case Scene() if part.prowlers:
            return [("fights", part.prowlers)]
    return []
