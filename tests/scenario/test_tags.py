"""All the built-in content is tagged for the player's own plans."""

import tomllib

import pytest

from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.plans import plan_problems
from solo_gm.scenario.model import Challenge
from solo_gm.scenario.obstacles import TrialMeanings, obstacle_of
from solo_gm.scenario.rulings import possible
from solo_gm.scenario.tags import Approach
from support.games import ROOT
from support.obstacles import every_obstacle, standing_at

FILES = sorted([*ROOT.glob("scenarios/*.toml"), *ROOT.glob("oracles/pieces/**/*.toml")])
by_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}-{p.stem}")


def records(node, key, at=""):
    """Every table that is listed under the key, at any depth, with where it is."""
    for name, value in node.items() if isinstance(node, dict) else enumerate(node):
        if name == key:
            listed = value.items() if isinstance(value, dict) else enumerate(value, 1)
            yield from ((f"{at}{name}.{place}", each) for place, each in listed)
        elif isinstance(value, dict | list):
            yield from records(value, key, f"{at}{name}.")


def obstacle_faults(raw):
    if raw.get("kind") == "choice":
        return
    yield from (f"no {key}" for key in ("name", "kind") if key not in raw)
    yield from (f"no {key}.text" for key in ("passed", "failed") if "text" not in raw.get(key, {}))
    if "gain" in raw.get("passed", {}) or "gain" in raw.get("failed", {}):
        yield "a plan gains something"
    if raw.get("failed", {}).keys() <= {"text", "set", "clear"}:
        yield "a failure changes nothing"
    if set(Approach).isdisjoint(raw.get("proof", {})):
        yield "no reason of its own why an approach cannot work"
    deeds = [deed for deed in raw["approaches"] if "spell" not in deed]
    yield from (f"{deed['do']}: no approach" for deed in deeds if "approach" not in deed)
    tags = {key: raw[key] for key in ("kind", "traits", "weak", "also", "proof") if key in raw}
    ways = [{"do": "it", "approach": deed.get("approach", [])} for deed in deeds or [{}]]
    challenge = Challenge.model_validate({"text": "", "approaches": ways, **tags})
    if len(possible(obstacle_of(challenge, TrialMeanings({}, {})))) < 4:
        yield "fewer than four approaches can pass it"


@by_file
def test_every_obstacle_thing_item_foe_and_test_is_tagged(path):
    data = tomllib.loads(path.read_text("utf-8"))
    faults = [
        f"{at}: {why}" for at, raw in records(data, "challenges") for why in obstacle_faults(raw)
    ]
    for key in ("things", "items", "fights"):
        faults += [f"{at}: no traits" for at, raw in records(data, key) if "traits" not in raw]
    for key in ("deeds", "topics", "preparations", "spoils"):
        tested = [(at, raw) for at, raw in records(data, key) if "test" in raw]
        faults += [f"{at}: no approach" for at, raw in tested if "approach" not in raw]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("source", dict.fromkeys(each.source for each in every_obstacle()))
def test_no_plan_can_strand_a_plot(source):
    scenarios = [standing_at(e).stage.scenario for e in every_obstacle() if e.source == source]
    for scenario in {id(each): each for each in scenarios}.values():
        assert not list(plan_problems(scenario, LEXICONS[scenario.system]))
