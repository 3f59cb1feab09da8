"""Finding the parts of an adventure that cannot be reached or left.

The search supposes that no choice rules out another.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import BaseModel

from solo_gm.core.english import singular
from solo_gm.core.text import counted, listing
from solo_gm.datafiles.problems import Problem
from solo_gm.scenario import conditions
from solo_gm.scenario.check.walk import children, conditions_of, parts
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.model import BACK, RUMOUR, Exit, Fight, Outcome, Scenario, Scene

Key = tuple[str, str]  # such as ("scenes", "cellar") or ("flags", "lamp-out")
Meant = Mapping[Key, str]  # what each misspelt name is taken for

_NEEDS = {ConditionKind.FLAG: "flags", ConditionKind.HAS: "items", ConditionKind.SEEN: "scenes"}
_AS_WRITTEN = {"flags": "{}", "items": "has {}", "scenes": "seen {}"}
_FIXES = {
    "scenes": 'Give another scene an exit with to = "{}".',
    "fights": 'Give a deed or a happening fight = "{}".',
    "endings": 'Give a deed, or the winning of a fight, end = "{}".',
    "items": 'Give a deed take = "{}".',
}


class _Reach:
    """A search in which a part opens only once all that it needs has been reached."""

    def __init__(self, scenario: Scenario, meant: Meant) -> None:
        self.meant = meant
        self.reached: set[Key] = set()
        self.waiting: dict[Key, list[BaseModel]] = defaultdict(list)
        for kind in ("scenes", "fights", "items"):
            for key, part in getattr(scenario, kind).items():
                self.waiting[kind, key].append(part)
        everything = [part for _, part in parts(scenario)]
        self.given = {key for part in everything for key in _gives(part, meant)}
        self.asked = {
            key
            for part in everything
            for key in _asked((text for _, text in conditions_of(part)), meant)
        }
        # A name that nothing gives is a problem of its own, and is not to shut anything else.
        self.real = self.given | {("scenes", key) for key in scenario.scenes}

    def open(self, pending: list[BaseModel], keys: Collection[Key] = ()) -> list[Key]:
        """Reach these parts and keys, and all that they lead to. Returns the new keys."""
        new: list[Key] = []
        while keys or pending:
            for key in (key for key in keys if key not in self.reached):
                self.reached.add(key)
                new.append(key)
                pending += self.waiting.pop(key, [])
            keys = self._enter(pending.pop(), pending) if pending else ()
        return new

    def _enter(self, part: BaseModel, pending: list[BaseModel]) -> list[Key]:
        for need in _needs(part, self.meant):
            if need in self.real and need not in self.reached:
                self.waiting[need].append(part)
                return []
        pending += [child for _, child in children(part)]
        return _gives(part, self.meant)

    def locks(self) -> dict[Key, Key]:
        """Map each key that lies just behind an unmet condition to that condition."""
        return {
            given: need
            for need, shut in self.waiting.items()
            for part in shut
            if need in _needs(part, self.meant)
            for each in [part, *(child for _, child in parts(part))]
            for given in _gives(each, self.meant)
        }


def unreachable(scenario: Scenario, meant: Meant) -> Iterator[Problem]:
    """Report what cannot be reached. What lies beyond a reported place is not reported too."""
    reach, start = _Reach(scenario, meant), meant.get(("scenes", scenario.start), scenario.start)
    start = start if start in scenario.scenes else next(iter(scenario.scenes), "")
    death = meant.get(("endings", scenario.death), scenario.death)
    reach.open(
        [scenario.clock, scenario.defeat, *scenario.meanwhile, *scenario.beats],
        [("flags", RUMOUR), ("scenes", start), ("endings", death)],
    )
    wanted = [(kind, key) for kind in _FIXES for key in getattr(scenario, kind)]
    lacking = reach.asked - reach.given  # an item that nothing asks for does no harm
    wanted = [key for key in wanted if key[0] != "items" or key in lacking]
    for key in [key for key in wanted if key not in reach.given]:
        if key not in reach.reached:
            fault = "nothing gives this" if key[0] == "items" else "nothing leads here"
            yield _problem_at(
                key, f"{fault}. {_FIXES[key[0]].format(key[1])}", reach.open([], [key])
            )
    locks = reach.locks()
    for key in sorted(wanted, key=lambda key: key not in locks):
        if key in reach.reached:
            continue
        text = f"nothing leads here but what is cut off too. {_FIXES[key[0]].format(key[1])}"
        if need := locks.get(key):
            when = _AS_WRITTEN[need[0]].format(need[1])
            fix = "Move what gives that, or add another way."
            text = f'the way here needs "{when}", which cannot be had first. {fix}'
        yield _problem_at(key, text, reach.open([], [key]))


def _problem_at(key: Key, text: str, opened: list[Key]) -> Problem:
    counts = Counter(kind for kind, name in opened[1:] if name != BACK)
    beyond = [counted(counts[k], singular(k)) for k in ("scenes", "fights", "endings") if counts[k]]
    if beyond:
        text += f" That would open {listing(beyond)} more."
    return Problem(".".join(key), text)


def dead_ends(scenario: Scenario, meant: Meant, spared: Collection[str]) -> Iterator[Problem]:
    """Report scenes from which no ending can be reached, except by defeat or by the clock."""
    roving = [*scenario.clock.marks, *scenario.meanwhile, *scenario.beats, *scenario.items.values()]
    for kind, name in (key for part in roving for key in leads(part, meant)):
        ending = scenario.endings.get(name)
        if kind == "scenes" or (kind == "endings" and (not ending or ending.success)):
            return  # the heroes can be got out of anywhere
    onward = {
        (kind, key): leads(part, meant)
        for kind in ("scenes", "fights")
        for key, part in getattr(scenario, kind).items()
    }
    sources: dict[Key, list[Key]] = defaultdict(list)
    for here, theres in onward.items():
        for there in theres:
            sources[there].append(here)
    free: set[Key] = set()

    def release(pending: list[Key]) -> None:
        while pending:
            if (key := pending.pop()) not in free:
                free.add(key)
                pending += sources[key]

    release([key for key in list(sources) if key not in onward])  # endings, and going back
    release([key for key in onward if ".".join(key) in spared])
    # The last scenes of a blind alley first, since a way out of them frees the rest.
    scenes = [key for key in reversed(onward) if key[0] == "scenes" and sources[key]]
    for key in sorted(scenes, key=lambda key: bool(onward[key])):
        if key not in free:
            release([key])
            fix = "Add an exit that leads on or back, or a deed with an end."
            yield Problem(".".join(key), f"there is no way from here to an ending. {fix}")


def leads(whole: BaseModel, meant: Meant) -> list[Key]:
    """The scenes, fights and endings that a part leads to, not counting fleeing back."""
    inner = [whole, *(part for _, part in parts(whole))]
    if isinstance(whole, Fight) and whole.fled.go == BACK:
        inner = [part for part in inner if part is not whole.fled]
    keys = (key for part in inner for key in _gives(part, meant))
    return list(dict.fromkeys(key for key in keys if key[0] not in ("flags", "items")))


def _needs(part: BaseModel, meant: Meant) -> list[Key]:
    return _asked(vars(part).get("when", []), meant)


def _asked(when: Iterable[str], meant: Meant) -> list[Key]:
    parsed = map(conditions.parse, when)
    keys = [(_NEEDS[c.kind], c.name) for c in parsed if c.kind in _NEEDS and not c.negated]
    return [(key[0], meant.get(key, key[1])) for key in keys]


def _gives(part: BaseModel, meant: Meant) -> list[Key]:
    named: list[tuple[str, str | None]] = []
    match part:
        case Outcome():
            named = [("scenes", part.go), ("fights", part.fight), ("endings", part.end)]
            named += [("flags", flag) for flag in part.set + part.draw]
            named += [("items", item) for item in part.take]
        case Exit():
            named = [("scenes", part.to)]
        case Scene():
            named = [("fights", part.prowlers)]
    return [(kind, meant.get((kind, key), key)) for kind, key in named if key]
