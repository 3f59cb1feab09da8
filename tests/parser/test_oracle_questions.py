import pytest
from typer.testing import CliRunner

from solo_gm.cli.app import app
from solo_gm.core.errors import Refusal
from solo_gm.parser.oracle import questions
from support.games import Table, after

COMET = "is there a comet?"
ODDS = [
    *((f"{word} {COMET}", n) for word, n in {"remote": 10, "even": 50, "Sure:": 90}.items()),
    (f"very unlikely {COMET}", 10),
    (f"almost certain {COMET}", 90),
    (f"not likely {COMET}", 25),
    (f"75% {COMET}", 75),
    (f"with a 30 per cent chance, {COMET}", 30),
    (f"50/50 {COMET}", 50),
    (f"1/4 {COMET}", 25),
    (f"{COMET} unlikely", 25),
    (f"{COMET} (1 in 6)", 17),
    (f"{COMET} odds are 3 to 1 against", 25),
    (f"{COMET} Fifty-fifty.", 50),
    ("is there a comet, probably not?", 25),
    ("is there a comet 80%", 80),
]


@pytest.fixture(scope="module")
def quay():
    return Table(scenario="the-salt-stair").now


def from_the_shell(*arguments):
    return CliRunner().invoke(app, ["oracle", "ask", *arguments])


@pytest.mark.parametrize(("line", "chance"), ODDS)
def test_odds_are_taken_as_people_say_them_in_play_and_from_the_shell(quay, line, chance):
    event = after(quay, f"ask {line}")[1].events[0]
    assert (event["chance"], event["question"].rstrip("?")) == (chance, COMET.rstrip("?"))
    assert f"({chance} in 100)" in from_the_shell(line).stdout


def test_odds_after_a_question_need_no_ask(quay):
    assert after(quay, f"{COMET} unlikely")[1].events[0]["chance"] == 25


@pytest.mark.parametrize(
    "line", ["is rain likely?", "is the floor even", "are you sure?", "a remote farm or a town?"]
)
def test_a_word_of_the_question_is_not_taken_for_its_odds(line):
    assert questions.split_odds(line) == (None, line)


@pytest.mark.parametrize("odds", ["150%", "-5%", "7 in 6", "1 in 0"])
def test_impossible_odds_are_refused(odds):
    with pytest.raises(Refusal, match="0% to 100%"):
        questions.read(f"{odds} {COMET}")
    assert from_the_shell(COMET, f"--odds={odds}").exit_code == 2


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("left or right?", ["left", "right"]),
        ("which way, north, south or east?", ["north", "south", "east"]),
        ("is the flag red, green or blue?", ["red", "green", "blue"]),
        ("does the guard carry a long sword or an axe?", ["a long sword", "an axe"]),
        ("is he asleep, or is he dead?", ["he is asleep", "he is dead"]),
        ("is it locked or not?", []),
    ],
)
def test_the_alternatives_of_a_choice(line, labels):
    assert [each.label for each in questions.read(line).alternatives] == labels


def test_a_choice_gives_one_of_its_alternatives_in_play_and_from_the_shell(quay):
    assert after(quay, "ask left or right")[1].events[0]["chosen"] in ("left", "right")
    said = {from_the_shell("left or right?", f"--seed={n}").stdout.split()[-1] for n in range(8)}
    assert said == {"Left.", "Right."}
    assert "to read as you like" in from_the_shell("who lives here?").stdout
    assert "(90 in 100)" in from_the_shell(COMET, "--odds", "very likely").stdout
