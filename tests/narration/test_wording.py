"""The built-in wording, checked against the events that it words."""

import dataclasses
import re
import typing

import pytest

from solo_gm.core.events import Event
from solo_gm.core.text import slug
from solo_gm.narration.moments import LINK
from solo_gm.narration.narrator import Narrator
from solo_gm.narration.templates import SLOT, fill, slots
from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from solo_gm.tables.table import built_in_rows
from support.games import ROOT

# Told from the adventure's own text, or only a marker for programs.
UNWORDED = {
    *(
        "adventure_began",
        "adventure_ended",
        "scene_entered",
        "told",
        "tip_given",
        "town_reached",
        "rumour_heard",
    ),
    *("fight_began", "fight_ended", "bids_revealed"),
}
AMBIENCE = {"setting", "country", "weather", "renown", "alone"}


def subclasses(base):
    for each in base.__subclasses__():
        yield from subclasses(each) if each.__subclasses__() else [each]


def fields(record):
    hints = typing.get_type_hints(record)
    return {each.name: hints[each.name] for each in dataclasses.fields(record)}


def facts_by_event(system):
    others = [other for other in RULEBOOKS if other != RULEBOOKS[system].system]  # which loads it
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
    known[LINK] = {"same_hero", "same_foe", "event", "fortune", "turned"}
    everything = list(passages(system))
    for _ in range(2):
        for name, passage in everything:
            for slot in SLOT.finditer(" ".join(templates(passage))):
                if slot["passage"] and name in known:
                    known[slot["passage"]] = known.get(slot["passage"], known[name]) & known[name]
    for name, passage in everything:
        assert name in known, f"nothing is called {name}"
        assert set(passage.when) | slots(" ".join(templates(passage))) <= known[name] | AMBIENCE, (
            name
        )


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


def a_fact_for(wanted):
    if isinstance(wanted, list):
        return a_fact_for(wanted[0])
    if bound := isinstance(wanted, str) and re.fullmatch(r"([<>])(=?)\s*(-?\d+)", wanted):
        return int(bound[3]) + (0 if bound[2] else 1 if bound[1] == ">" else -1)
    return wanted


@pytest.mark.parametrize("system", RULEBOOKS)
def test_every_line_is_told_when_its_facts_hold(system):
    """Nothing more specific silences it, and no slot of its own keeps it out."""
    wording = built_in_wording(system)
    for name, passage in ((n, p) for n, each in wording.items() for p in each if p.story):
        facts = dict.fromkeys(slots(" ".join(passage.story)), "thing")
        facts |= {fact: a_fact_for(wanted) for fact, wanted in passage.when.items()}
        fitting = [each for each in wording[name] if each.fits(facts)]
        hushing = [each for each in fitting if each.story == [] or each.silent]
        narrator = Narrator({name: [passage, *hushing]}, 1, {}, "")
        told = {narrator.narrate([{**facts, "type": name}])[-1].text for _ in passage.story}
        assert len(told) == len(passage.story), (name, passage.when)


def test_every_value_that_a_passage_waits_for_is_one_that_the_game_has():
    files = [*ROOT.glob("solo_gm/**/*.py"), *ROOT.glob("scenarios/*.toml")]
    files += [*ROOT.glob("oracles/tables/*.toml"), *ROOT.glob("oracles/pieces/**/*.toml")]
    known = slug(" ".join(f"{file.stem} {file.read_text('utf-8')}" for file in files))
    for system in RULEBOOKS:
        for name, passage in passages(system):
            for wanted in passage.when.values():
                for value in wanted if isinstance(wanted, list) else [wanted]:
                    if isinstance(a_fact_for(value), str):
                        assert slug(re.sub("^(without|the) ", "", value)) in known, (name, value)


def test_every_table_is_rolled_on():
    source = " ".join(file.read_text("utf-8") for file in ROOT.glob("solo_gm/**/*.py"))
    asked = re.findall(r'(?:tables\[|unworn\()f?"([^"]+)"', source)
    patterns = [re.sub(r"\{.*?\}", ".+", name) for name in asked]
    assert [key for key in built_in_rows() if not any(re.fullmatch(p, key) for p in patterns)] == []
