"""The search for a play that wins: what it refuses, why, and that it never refuses wrongly."""

import random
import shutil
import tomllib
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine import step
from solo_gm.engine.state import FIRST_EDITION
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check import winnable
from solo_gm.scenario.check.checker import problems
from solo_gm.scenario.check.winnable import WinSearch
from solo_gm.scenario.model import Scenario
from solo_gm.scenario.reader import built_in_scenarios, check_scenario, read_checked, read_scenario
from solo_gm.scenario.tags import Approach
from support.games import SYSTEMS, content, run

FRAME = """
format = 1
id = "b"
title = "B"
system = "fable"
blurb = "b"
start = "a"
goals = [{ text = "Go." }]
defeat = { end = "dry" }
death = "dry"
clock = { name = "Dusk", size = 8, marks = [{ at = 8, end = "dry" }] }
endings.wet = { title = "W", success = true, text = "w" }
endings.dry = { title = "D", success = false, text = "d" }
items.key = { name = "a key", look = "Iron." }
[scenes]
a.name = "Hall"
a.text = "A hall."
"""
CELLAR = 'b.name = "Cellar"\nb.text = "Damp."\n'
KEY_OR_LAMP = """
a.deeds = [
  { do = "take the key", when = "not lamp", set = "key" },
  { do = "take the lamp", when = "not key", set = "lamp" },
  { do = "open the door", when = ["key", "lamp"], end = "wet" },
]
"""
ONE_WAY = f"""{CELLAR}
a.deeds = [{{ do = "open the door", when = "has key", end = "wet" }}]
a.exits = [{{ to = "b", way = "down" }}]
b.deeds = [{{ do = "take the key", take = "key" }}, {{ do = "give up", end = "dry" }}]
"""
SPENT = f"""{CELLAR}
a.deeds = [
  {{ do = "take the key", take = "key" }},
  {{ do = "open the hatch", when = "has key", drop = "key", set = "open" }},
]
a.exits = [{{ to = "b", way = "down", when = "open" }}]
b.deeds = [{{ do = "open the chest", when = "has key", end = "wet" }}]
b.exits = [{{ to = "a", way = "up" }}]
"""
OWN_DOOR = f"""{CELLAR}
a.happenings = [{{ set = "locked" }}]
a.exits = [{{ to = "b", way = "down", when = "not locked" }}]
b.deeds = [{{ do = "unlock it", clear = "locked" }}, {{ do = "open the chest", end = "wet" }}]
"""
TOO_FAR = f"""{CELLAR}
a.deeds = [{{ do = "dig", time = 5, set = "dug" }}]
a.exits = [{{ to = "b", way = "down", when = "dug", time = 3 }}]
b.deeds = [{{ do = "open the chest", end = "wet" }}]
"""
DOOR = 'a.deeds = [{{ do = "open the door", when = {}, end = "wet" }}]\n'
ONE_TRY = """
a.deeds = [
  { do = "force it", test = "force", success = { set = "open" }, failure = { set = "angry" } },
  { do = "gloat", when = ["open", "angry"], end = "wet" },
]
"""
GUARDED = """
a.deeds = [{ do = "open the door", end = "wet" }]
a.challenges = [{ text = "A riddle.", approaches = [{ do = "give up", end = "dry" }] }]
"""
SLOW_WALL = """
a.deeds = [{ do = "open the door", end = "wet" }]
a.challenges = [{ text = "A wall.", kind = "choice", approaches = [{ do = "dig", time = 8 }] }]
"""
UP = 'b.exits = [{ to = "a", way = "up" }]\nb.deeds'

# Each has the place to blame, words of the cause, and a small change after which it can be won.
UNWINNABLE = {
    "flags that exclude each other": (
        KEY_OR_LAMP,
        'scenes.a.deeds[3]: no play can win: this needs "key" and "lamp", which no play has all',
        ('when = "not key", ', ""),
    ),
    "a one-way exit": (
        ONE_WAY,
        'scenes.a.deeds[1]: no play can win: this needs "has key", and no play can get here once',
        ("b.deeds", UP),
    ),
    "an item spent too soon": (
        SPENT,
        'scenes.b.deeds[1]: no play can win: this needs "has key", '
        "but a win needs scenes.a.deeds[2] first",
        ('take = "key"', 'take = "key", repeatable = true'),
    ),
    "a key behind its own door": (
        OWN_DOOR,
        'scenes.a.exits[1]: no play can win: this needs "not locked"',
        ('set = "locked"', 'set = "locked", when = "clock >= 1"'),
    ),
    "a way that takes the whole clock": (
        TOO_FAR,
        "clock.marks[1]: no play can win: the clock comes to this mark first",
        ("time = 3", "time = 2"),
    ),
    "a door that opens when the clock is full": (
        DOOR.format('"clock >= 8"'),
        'scenes.a.deeds[1]: no play can win: this needs "clock >= 8"',
        (">= 8", ">= 7"),
    ),
    "a test that must both pass and fail": (
        ONE_TRY,
        'scenes.a.deeds[2]: no play can win: this needs "open" and "angry"',
        ('success = { set = "open"', 'success = { set = ["open", "angry"]'),
    ),
    "an ending that comes first": (
        DOOR.format("[]") + 'a.happenings = [{ end = "dry" }]',
        "scenes.a.happenings[1]: no play can win: this cannot be avoided",
        ('{ end = "dry"', '{ when = "coins < 3", end = "dry"'),
    ),
    "a challenge that only ends badly": (
        GUARDED,
        "scenes.a.challenges[1]: no play can win: this cannot be avoided",
        ('"dry" }', '"dry" }, { do = "blow it up", spell = "zip" }'),
    ),
    "a slow way, unless a plan can pass it": (
        SLOW_WALL,
        "clock.marks[1]: no play can win: the clock comes to this mark first",
        ("choice", "barrier"),
    ),
}


def problems_of(scenes, top=""):
    return problems(read_scenario(top + FRAME + scenes, "b"), LEXICONS["fable"])


@pytest.mark.parametrize(("scenes", "cause", "mend"), UNWINNABLE.values(), ids=UNWINNABLE)
def test_an_unwinnable_adventure_is_refused_with_its_cause_until_it_is_mended(scenes, cause, mend):
    [problem] = problems_of(scenes)
    assert problem.startswith(cause)
    assert problems_of(scenes.replace(*mend)) == []


RIDDLE = """
[[scenes.a.challenges]]
text = "A riddle."
when = "not told"
approaches = [{ do = "give up", end = "dry" }]
"""
SPHINX = """
[[scenes.a.people]]
name = "the sphinx"
look = "Smug."
greeting = "Well?"
topics = [{ do = "talk about the answer", set = "told" }]
"""
BRAWL = 'a.deeds = [{ do = "attack it", fight = "f" }]\n[fights.f]\nfoes = [{ kind = "gobling" }]\n'


@pytest.mark.parametrize(
    "scenes",
    [
        'a.deeds = [{ do = "leap", test = "climb", success = {}, failure = { end = "wet" } }]',
        BRAWL + 'won = { end = "dry" }\nfled = { end = "wet" }',
        BRAWL + 'won = { end = "dry" }\nlost = { end = "wet" }',
        DOOR.format('"rumour"'),
        DOOR.format('["coins > 900", "level = 9"]'),
        DOOR.format('"c"') + 'a.happenings = [{ draw = ["b", "c"] }]',
        DOOR.format('"told"') + RIDDLE + SPHINX,
    ],
    ids=["failing", "fleeing", "losing", "a rumour", "riches", "a draw", "asking at a challenge"],
)
def test_an_unlikely_win_is_a_win(scenes):
    assert problems_of(scenes, top='rumour = "They say so."') == []


def test_check_fails_it_and_names_the_line(tmp_path):
    (path := tmp_path / "b.toml").write_text(text := FRAME + KEY_OR_LAMP)
    line = text[: text.index("open the door")].count("\n") + 1
    result = run("check", path)
    assert result.returncode == 1
    assert f"b.toml:{line}: scenes.a.deeds[3]: no play can win" in result.stdout + result.stderr


def test_past_its_limit_the_search_warns_and_the_adventure_still_opens(monkeypatch):
    text = FRAME + KEY_OR_LAMP
    assert not check_scenario(tomllib.loads(text), text, "", LEXICONS).warning
    monkeypatch.setattr(winnable, "MAX_STATES", 5)
    checked = check_scenario(tomllib.loads(text), text, "", LEXICONS)
    assert "may not be winnable" in checked.warning and "limit of 5 states" in checked.warning
    assert read_checked(text, "", LEXICONS) == checked.scenario


def test_check_does_not_call_an_adventure_sound_past_the_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(winnable, "MAX_STATES", 5)
    (path := tmp_path / "b.toml").write_text(FRAME + KEY_OR_LAMP)
    result = run("check", path, "--runs", "0")
    assert result.returncode == 0
    assert "may not be winnable" in result.stdout and "sound." not in result.stdout


def test_a_campaign_that_0_1_0_made_from_an_unwinnable_adventure_still_plays(tmp_path):
    stored = Path(__file__).with_name("unwinnable-0.1.0.sqlite")
    with Campaign.open(shutil.copy(stored, tmp_path / "c.sqlite")) as game:
        assert "no play can win" in problems(game.now.stage.scenario, LEXICONS["fable"])[0]
        for line in ("take the key", *["wait"] * 8):
            assert answer(game, line).ok
        assert game.now.game.adventure.ending == "dry"
        assert answer(game, "begin again").ok and answer(game, "take the lamp").ok


@pytest.mark.parametrize("key", built_in_scenarios())
def test_a_built_in_adventure_is_won_and_is_refused_with_a_lock_that_cannot_open(key):
    data = tomllib.loads(built_in_scenarios()[key])
    lexicon = LEXICONS[data["system"]]
    assert WinSearch(Scenario.model_validate(data)).obstacles() is None
    for ending in data["endings"].values():
        ending["success"] = False
    data["endings"]["wet"] = {"title": "W", "success": True, "text": "w"}
    data["scenes"][data["start"]].setdefault("deeds", []).extend(
        tomllib.loads(KEY_OR_LAMP.replace("key", "zkey").replace("lamp", "zlamp"))["a"]["deeds"]
    )
    [problem] = problems(Scenario.model_validate(data), lexicon)
    assert '"zkey" and "zlamp", which no play has all at once' in problem


SCENES, FLAGS, ITEMS, FIGHTS = "abc", "pqr", "kl", "fg"


class RandomAdventure:
    """A small adventure with every kind of part, and no ending that is a success."""

    def __init__(self, system, seed):
        self.chance, self.lexicon, self.deeds = random.Random(seed), LEXICONS[system], 0
        foe = {"fable": "gobling", "querulents": "goblin-raider"}[system]
        marks = [{"at": self.chance.randint(1, 7), **self.happening()} for _ in range(2)]
        self.data = tomllib.loads(FRAME) | {
            "system": system,
            "defeat": self.chance.choice([{"end": "dry"}, {"go": "a", "set": "p"}]),
            "meanwhile": self.some(self.happening),
            "beats": self.some(lambda: {"mood": "interruption", **self.happening()}),
            "scenes": {key: self.scene() for key in SCENES},
            "items": {k: {"name": k, "look": k, "deeds": self.some(self.deed)} for k in ITEMS},
            "fights": {key: self.fight(foe) for key in FIGHTS},
        }
        self.data["clock"] |= {"pace": 2, "marks": [*marks, {"at": 8, "end": "dry"}]}

    def some(self, make, most=1):
        return [make() for _ in range(self.chance.randint(0, most))]

    def when(self):
        names = [*FLAGS, *(f"has {k}" for k in ITEMS), *(f"seen {k}" for k in SCENES)]
        names += ["clock >= 3", "clock < 2", "heroes = 1"]
        return self.some(lambda: self.chance.choice(["", "not "]) + self.chance.choice(names))

    def outcome(self):
        values = {"set": FLAGS, "clear": FLAGS, "draw": [[*FLAGS]], "take": ITEMS, "drop": ITEMS}
        values |= {"time": [1, 2], "fight": FIGHTS, "go": [*SCENES, "back"]}
        return {k: self.chance.choice(v) for k, v in values.items() if self.chance.random() < 0.14}

    def result(self):
        return self.outcome() | {"stay": self.chance.random() < 0.2}

    def happening(self):
        return self.outcome() | {"when": self.when()}

    def deed(self, sure=False):
        self.deeds += 1
        result = self.outcome if sure else self.result
        deed = result() | {"do": f"pull lever {self.deeds}", "when": [] if sure else self.when()}
        if self.chance.random() < 0.4:
            test = self.chance.choice(self.lexicon.tags)
            return deed | {"test": test, "success": result(), "failure": result()}
        return deed | {"repeatable": self.chance.random() < 0.1}

    def challenge(self):
        own = {"passed": self.outcome(), "failed": self.result()}
        return self.chance.choice([{}, own]) | {
            "text": "A wall.",
            "when": self.when(),
            "preparations": self.some(self.deed),
            "approaches": [self.deed(sure=True), *self.some(self.deed)],
        }

    def scene(self):
        person = {"name": "Ann", "look": "Tall.", "greeting": "Hello.", "when": self.when()}
        ways = [{"to": key, "way": f"to {key}", "when": self.when()} for key in SCENES]
        return {
            "name": "Room",
            "text": "Bare.",
            "wayside": self.chance.random() < 0.5,
            "happenings": self.some(self.happening),
            "challenges": self.some(self.challenge, 2),
            "people": self.some(lambda: person | {"topics": [self.deed()]}),
            "deeds": self.some(self.deed),
            "exits": self.chance.sample(ways, 2),
            "troubles": {key: self.outcome() for key in self.lexicon.downsides[:1]},
        }

    def fight(self, foe):
        left = {"fled": {"go": "back"} | self.outcome(), "lost": self.outcome()}
        won = {"won": self.outcome(), "spoils": self.some(self.deed)}
        return {"foes": [{"kind": foe}], **won, **self.chance.choice([{}, left])}

    def won_at(self, adventure):
        """The same, with a win that is offered only in a state much like that one."""
        held = [*adventure.flags, *(f"has {k}" for k in adventure.items)]
        held += [f"seen {k}" for k in adventure.seen]
        names = [*FLAGS, *(f"has {k}" for k in ITEMS), *(f"seen {k}" for k in SCENES)]
        when = [each if each in held else f"not {each}" for each in self.chance.sample(names, 6)]
        win = {"do": "win", "when": [*when, f"clock = {adventure.clock}"], "end": "wet"}
        data = deepcopy(self.data)
        place = data["scenes"][adventure.scene]
        if adventure.facing is None:
            place["deeds"].append(win)
        else:
            place["challenges"][adventure.facing]["preparations"].append(win)
        return Scenario.model_validate(data)


def states_in_play(base, made, turns):
    """The states in which a player who tries anything, plans too, is asked what to do."""
    scenarios = {"b": Scenario.model_validate(made.data)}
    edition = replace(base.edition(FIRST_EDITION), scenarios=scenarios)
    played = replace(base, setup=replace(base.setup, scenario="b"), edition=lambda _: edition)
    with suppress(Refusal):  # its outcomes may go round in a circle from the start
        game, _ = step.begin(played)
        while not game.adventure.ending and (turns := turns - 1):
            if not game.adventure.battle:
                yield game.adventure
            action = made.chance.choice(step.question(game, played).choices).action
            if game.adventure.facing is not None and made.chance.random() < 0.3:
                approach = made.chance.choice(list(Approach))
                action = Action(ActionKind.PLAN, option="pass", approach=approach)
            with suppress(Refusal):
                game, _ = step.step(game, action, played)


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_state_the_engine_comes_to_the_search_finds_a_win_there(system, monkeypatch):
    monkeypatch.setattr(winnable, "MAX_STATES", 10_000)
    adventures = 25
    base, found = content(system), 0
    for seed in range(adventures):
        made = RandomAdventure(system, seed)
        for state in list(states_in_play(base, made, 30))[-1:]:
            with suppress(winnable.TooManyStates):
                assert WinSearch(made.won_at(state)).obstacles() is None, seed
                found += 1
    assert found > adventures / 2
