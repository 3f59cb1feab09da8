"""Finds what is wrong with an adventure before anybody plays it."""

import re
from collections.abc import Collection, Iterator

from pydantic import BaseModel

from solo_gm.core.text import did_you_mean
from solo_gm.oracle.documents import Faulty, validate
from solo_gm.rules.options import MAX_FOES
from solo_gm.rules.ruleset import Lexicon
from solo_gm.scenario import conditions
from solo_gm.scenario.conditions import Kind
from solo_gm.scenario.model import (
    BACK,
    RUMOUR,
    Challenge,
    Deed,
    Ending,
    Exit,
    Fight,
    Foes,
    Outcome,
    Scenario,
    Scene,
)
from solo_gm.scenario.reach import reachable
from solo_gm.scenario.walk import conditions_of, parts

_SLOT = re.compile(r"\{([^{}]*)\}")
_PROSE = ("text", "again", "look", "greeting", "tip")


def problems(scenario: Scenario, lexicon: Lexicon) -> list[str]:
    found = list(_Names(scenario, lexicon).problems())
    # Reachability means little until every name is right.
    return found or list(_unreachable(scenario))


class _Names:
    """Checks that every name refers to something, and that each part can be played."""

    def __init__(self, scenario: Scenario, lexicon: Lexicon) -> None:
        self.scenario, self.lexicon = scenario, lexicon
        self.parts = list(parts(scenario))
        outcomes = [part for _, part in self.parts if isinstance(part, Outcome)]
        self.flags = {flag for outcome in outcomes for flag in outcome.set + outcome.draw}
        self.flags |= {RUMOUR} if scenario.rumour else set()
        self.places = {*scenario.scenes, BACK}
        self.foes = {*scenario.foes, *lexicon.foes}

    def problems(self) -> Iterator[str]:
        scenario = self.scenario
        yield from _known("start", "scene", [scenario.start], scenario.scenes)
        yield from _known("death", "ending", [scenario.death], scenario.endings)
        clock = scenario.clock
        if clock.last_mark is None:
            yield f"clock: add a mark with at = {clock.size}, an end and no when."
        if any(conditions.parse(text).kind is not Kind.COUNT for text in scenario.when):
            yield 'when: before an adventure begins, only counts can be compared, as in "debt = 0".'
        yield from self._conditions("when", scenario)
        lexicon = self.lexicon
        records = [(lexicon.foe_model, stats, f"foes.{k}") for k, stats in scenario.foes.items()]
        leaders = {key: fight.leader for key, fight in scenario.fights.items() if fight.leader}
        records += [(lexicon.leader_model, v, f"fights.{k}.leader") for k, v in leaders.items()]
        for model, record, at in records:
            try:
                validate(model, record, "", at)
            except Faulty as fault:
                yield from (problem.lstrip(": ") for problem in fault.problems)
        for place, part in self.parts:
            yield from self._conditions(place, part)
            yield from self._slots(place, part)
            yield from self._references(place, part)
            yield from _playable(place, part)

    def _conditions(self, place: str, part: BaseModel) -> Iterator[str]:
        lexicon = self.lexicon
        known: dict[Kind, tuple[str, Collection[str]]] = {
            Kind.FLAG: ("flag", self.flags),
            Kind.HAS: ("item", self.scenario.items),
            Kind.SEEN: ("scene", self.scenario.scenes),
            Kind.DOWNSIDE: ("downside", lexicon.downsides),
            Kind.COUNT: ("count", [*conditions.COUNTS, *lexicon.stakes, *lexicon.counts]),
        }
        for condition in map(conditions.parse, conditions_of(part)):
            what, names = known[condition.kind]
            yield from _known(place, what, [condition.name], names)

    def _slots(self, place: str, part: BaseModel) -> Iterator[str]:
        for key in _PROSE:
            used = _SLOT.findall(getattr(part, key, ""))
            yield from _known(f"{place}.{key}", "slot", used, self.lexicon.slots)

    def _references(self, place: str, part: BaseModel) -> Iterator[str]:
        scenario, lexicon = self.scenario, self.lexicon
        if isinstance(part, Outcome | Ending):
            yield from _known(place, "stake", [*part.gain, *part.lose], lexicon.stakes)
        if isinstance(part, Outcome):
            yield from _known(place, "flag", part.clear, self.flags)
            yield from _known(place, "item", part.take + part.drop, scenario.items)
            yield from _known(place, "fight", [part.fight], scenario.fights)
            yield from _known(place, "scene", [part.go], self.places)
            yield from _known(place, "ending", [part.end], scenario.endings)
        match part:
            case Deed():
                yield from _known(place, "stake", list(part.price), lexicon.stakes)
                yield from _known(place, "test", [part.test], lexicon.tags)
                yield from _known(place, "way", list(part.by), lexicon.ways)
                yield from _known(place, "subject", part.about, lexicon.subjects)
                yield from _known(place, "spell", part.spell, lexicon.spells)
                yield from _known(place, "foe", [part.rival], self.foes)
                for text in part.by.values():
                    yield from _known(f"{place}.by", "slot", _SLOT.findall(text), lexicon.slots)
            case Exit():
                yield from _known(place, "scene", [part.to], scenario.scenes)
            case Fight():
                yield from _known(place, "grade", [part.grade], lexicon.grades)
                yield from _known(place, "foe", part.band, lexicon.bands or part.band)
            case Foes():
                yield from _known(place, "foe", [part.kind], self.foes)
            case Scene():
                yield from _known(place, "downside", list(part.troubles), lexicon.downsides)
                yield from _known(place, "fight", [part.prowlers], scenario.fights)
                yield from _known(place, "ware", part.wares, lexicon.wares)


def _known(
    place: str, what: str, names: list[str | None] | list[str], known: Collection[str]
) -> Iterator[str]:
    for name in names:
        if name is not None and name not in known:
            missing = "nothing sets the flag" if what == "flag" else f"there is no {what}"
            yield f'{place}: {missing} "{name}". {did_you_mean(name, known)}'


def _playable(place: str, part: BaseModel) -> Iterator[str]:
    if isinstance(part, Challenge) and not any(map(_always_settles, part.approaches)):
        mend = "Give it an approach with no when, price, spell or stay."
        yield f"{place}: heroes could be stuck. {mend}"
    if isinstance(part, Fight):
        if part.grade and part.foes:
            yield f"{place}: a fight has either foes or a grade. Remove one."
        if not part.grade and (part.leader or part.band):
            yield f"{place}: a leader or a band needs a grade. Add one."
        if not part.grade and all(foes.when for foes in part.foes):
            yield f"{place}: there might be nobody to fight. Give it one foe with no when."
        if sum(foes.count for foes in part.foes) > MAX_FOES:
            yield f"{place}: a fight has at most {MAX_FOES} foes."
    if isinstance(part, Deed) and part.test and part.repeatable:
        yield f"{place}: a test gets one try. Remove repeatable."


def _always_settles(deed: Deed) -> bool:
    stays = any(result and result.stay for result in (deed, deed.success, deed.failure))
    return not (deed.when or deed.price or deed.spell or stays)


def _unreachable(scenario: Scenario) -> Iterator[str]:
    reached = reachable(scenario)
    for kind, keys in (
        ("scenes", scenario.scenes),
        ("fights", scenario.fights),
        ("endings", scenario.endings),
    ):
        for key in keys:
            if (kind, key) not in reached:
                yield f"{kind}.{key}: nothing leads here, or only what cannot be reached itself."
    if not any(ending.success for ending in scenario.endings.values()):
        yield "endings: none has success = true, so the adventure cannot be won."
