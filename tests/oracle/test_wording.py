"""The built-in wording, checked against the events that it words."""

import dataclasses
import re
import typing

import pytest

from solo_gm.campaign.rulebooks import RULEBOOKS
from solo_gm.core.events import Event
from solo_gm.narration.templates import SLOT, fill, slots
from solo_gm.oracle.wording import built_in_wording
from solo_gm.scenario.reader import built_in_scenarios, read_scenario

# Told from the adventure's own text, or only a marker for programs.
UNWORDED = {
    *("adventure_began", "adventure_ended", "scene_entered", "told", "tip_given", "town_reached"),
    *("fight_began", "fight_ended", "bids_revealed"),
}


def subclasses(base):
    for each in base.__subclasses__():
        yield from subclasses(each) if each.__subclasses__() else [each]


def fields(record):
    hints = typing.get_type_hints(record)
    return {each.name: hints[each.name] for each in dataclasses.fields(record)}


def facts_by_event(system):
    others = [other for other in RULEBOOKS if other != system]
    known = {}
    for event in subclasses(Event):
        if any(other in event.__module__ for other in others):
            continue
        known[event.type] = set(fields(event))
        for name, hint in fields(event).items():
            if dataclasses.is_dataclass(hint):
                known[event.type] |= set(fields(hint))
            for record in filter(dataclasses.is_dataclass, typing.get_args(hint)):
                known[f"{event.type}_{name}"] = set(fields(record))
    return known


def passages(system):
    scenarios = [read_scenario(text, key) for key, text in built_in_scenarios().items()]
    for wording in [
        built_in_wording(system),
        *(s.wording for s in scenarios if s.system == system),
    ]:
        yield from ((name, passage) for name, each in wording.items() for passage in each)


def templates(passage):
    return [*(passage.story or []), passage.sums or "", passage.why or ""]


@pytest.mark.parametrize("system", RULEBOOKS)
def test_every_passage_asks_only_for_facts_that_its_event_has(system):
    known = facts_by_event(system) | {"question": {"topic"}}
    everything = list(passages(system))
    for _ in range(2):
        for name, passage in everything:
            for slot in SLOT.finditer(" ".join(templates(passage))):
                if slot["passage"] and name in known:
                    known[slot["passage"]] = known.get(slot["passage"], known[name]) & known[name]
    for name, passage in everything:
        assert name in known, f"nothing is called {name}"
        assert set(passage.when) | slots(" ".join(templates(passage))) <= known[name], name


@pytest.mark.parametrize("system", RULEBOOKS)
def test_every_event_has_wording(system):
    shared_but_unused = {"fable": {"trial_settled", "downside_felt"}, "querulents": {"camp_made"}}
    unworded = set(facts_by_event(system)) - set(built_in_wording(system))
    assert unworded - UNWORDED - shared_but_unused[system] == set()


@pytest.mark.parametrize("system", RULEBOOKS)
def test_story_lines_are_distinct_and_agree_with_you(system):
    lines = [line for _, passage in passages(system) for line in passage.story or []]
    assert len(lines) == len(set(lines))
    for line in lines:
        facts = dict.fromkeys(slots(line), "thing") | {"hero": "Isk"}
        told = fill(line, facts, "Isk", lambda _: "")
        assert not re.search(r"[{}\[\]]|\bYou (is|has|was|does)\b", told), told
