"""What the oracle rolls stays true."""

import random
import re
from contextlib import suppress

import pytest

from solo_gm.commands import world_views
from solo_gm.core.errors import Refusal
from solo_gm.engine.player_tools import oracle
from support.games import SYSTEMS, Table, after

CAT = "Does Gannet keep a cat?"


def ask(table, question):
    return table.play(f"oracle {question}").entry.events[0]


@pytest.fixture(scope="module")
def in_town():
    """Gannet has a cat and the harbourmaster no parrot, and the adventure is over."""
    table = Table(scenario="the-salt-stair")
    table.play(f"ask 100% {CAT}", "ask 0% does the harbourmaster own a parrot?")
    table.play("ask 100% is the lighthouse open?", "ask 100% does the baker love the smith?")
    return table.play("abandon the job", "go to Nether Scrape").now


@pytest.mark.parametrize(
    ("question", "yes"),
    [
        ("does gannet keep the cat", True),
        ("has Gannet got any cats?", True),
        ("has Gannet a cat?", True),
        ("doesn't Gannet own a cat?", True),
        ("does Gannet have no cat?", False),
        ("does Gannet not keep a cat?", False),
        ("is the harbourmaster without a parrot?", True),
        ("is the lighthouse closed?", False),
        ("is the lighthouse not shut?", True),
    ],
)
def test_it_stands_in_other_words_and_negated_after_the_adventure(in_town, question, yes):
    now, entry = after(in_town, f"ask {question}")
    [event] = entry.events
    assert (event["yes"], event["repeated"]) == (yes, True)
    assert now.game == in_town.game


def test_what_follows_from_a_roll_is_not_rolled_but_what_does_not_is(in_town):
    [event] = after(in_town, "ask does the harbourmaster have a green parrot?")[1].events
    assert (event["answer"], event["basis"]) == ("no", "earlier")
    for question in ("does Gannet have a green cat?", "does the smith love the baker?"):
        assert not after(in_town, f"ask {question}")[1].events[0]["repeated"]


def test_a_pronoun_is_the_person_addressed_and_here_is_one_place():
    table = Table(scenario="the-salt-stair")
    first = ask(table, "does she keep bees?")
    ask(table, "is there a dog here?")
    table.play("accept the job", "go along the causeway")
    assert ask(table, "does Mrs Pell keep bees?") == {**first, "repeated": True}
    assert ask(table, "is there a dog here?").get("repeated") is not True
    assert ask(table.play("go back to the quay"), "is there a dog here?")["repeated"]


def test_a_choice_and_a_spark_stand_and_world_shows_every_roll():
    table = Table(scenario="the-salt-stair")
    way, spark = ask(table, "left or right?")["chosen"], ask(table, "why is the sky red?")["spark"]
    assert ask(table, "right or left")["answer"] == way
    height = ask(table, "is the harbourmaster tall or short?")["chosen"]
    ask(table, f"100% {CAT}")
    table.play("abandon the job", "go to Nether Scrape")
    assert ask(table, f"is the harbourmaster {height}?")["answer"] == "yes"
    assert ask(table, "is the harbourmaster short or tall?")["answer"] == height
    assert ask(table, "why's the sky red")["spark"] == spark
    shown = "\n".join(line.text for line in world_views.world(table.now)).lower()
    assert all(each in shown for each in (f"right? {way}", "a cat? yes", f"red? {spark}"))


def test_the_oldest_roll_makes_room_and_the_player_is_told(monkeypatch):
    monkeypatch.setattr(oracle, "MOST_ROLLS", 2)
    table = Table(scenario="the-salt-stair").play(f"ask {CAT}", "ask is the king at war?")
    table.play("ask is there a comet?")
    assert table.events("oracle_forgot") == [{"type": "oracle_forgot", "question": CAT, "most": 2}]
    kept = [each.question for each in table.game.world.oracle_rolls]
    assert kept == ["is the king at war?", "is there a comet?"]


def test_long_questions_that_end_alike_are_kept_apart():
    table, end = Table(scenario="the-salt-stair"), f"{'very ' * 60}fond of turnips?"
    ask(table, f"is the duke {end}")
    assert not ask(table, f"is the abbess {end}").get("repeated")
    assert ask(table, f"is the duke {end}")["repeated"]


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="500 characters"):
        Table(scenario="the-salt-stair").play(f"ask is the duke {'very ' * 100}old?")


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_jumble_of_words_gets_an_answer_and_is_never_rolled_twice(system):
    words = re.split(
        r"\s+",
        """is does have has not no or or , : ? 's the a my her she I we there here where how many
        it out dead open and with in will 3 Gannet Lark Mayor spoons cat money time ' ( %""",
    )
    chooser, start = random.Random(1), Table(system=system).now
    for _ in range(60):
        line = f"oracle {' '.join(chooser.choices(words, k=chooser.randint(1, 7)))} "
        with suppress(Refusal):
            once, _ = after(start, line.strip())
            assert after(once, line.strip())[0].game == once.game, line
