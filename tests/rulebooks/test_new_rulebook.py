"""High Card, in plugged_in/, is played through the real program, which knows nothing of it."""

import json
import shutil
from pathlib import Path

import pytest

from support.exports import Page
from support.games import spawn

PLUGGED_IN = Path(__file__).parent / "plugged_in"
SEED = 1  # the hero is Deuce, who holds 3, 4 and 5, and draws another 5
TO_THE_ENDING = [
    "talk to the cook",
    "ask about the ladle",
    "go down",
    "force the door with the 5",
    "attack the knave",
    "hit him with the 3",
    "undo",
    "hit him with the 3",
    "attack the knave with the 5",
    "attack the knave with the 4",
    "go up",
    "give her the ladle",
]
AFTERWARDS = ["go to the card room", "set", "spells", "rules cards", "begin", "try to hide", "rest"]


def solo_gm(*arguments, folder=PLUGGED_IN, **options):
    result = spawn(*arguments, PYTHONPATH=str(folder), **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The campaign's file, and the last reply to each line."""
    folder = tmp_path_factory.mktemp("highcard")
    path, home = folder / "cards.sqlite", {"SOLO_GM_HOME": str(folder)}
    solo_gm("new", path, "--system", "highcard", "--seed", SEED, **home)
    lines = TO_THE_ENDING + AFTERWARDS
    _, *replies = solo_gm("play", path, "--json", lines=lines, **home).splitlines()
    return path, dict(zip(lines, map(json.loads, replies), strict=True))


def test_an_adventure_with_a_talk_a_test_and_a_fight_is_played_to_its_ending(played):
    _, replies = played
    assert all(replies[line]["ok"] for line in TO_THE_ENDING)
    assert '"A knave has it, Deuce.' in replies["ask about the ladle"]["text"]
    assert "The door gives in.\n" in replies["force the door with the 5"]["text"]
    # Five hearts and one from the cook. The knave's rank is 3, so the 3 loses one.
    hearts = [replies[line]["state"]["gambler"]["hearts"] for line in ("undo", TO_THE_ENDING[5])]
    assert hearts == [6, 5]
    assert "You trump the knave." in replies["attack the knave with the 5"]["text"]
    assert replies["give her the ladle"]["state"]["ending"] == {"id": "soup", "success": True}


def test_what_it_has_no_rules_for_is_answered_plainly(played):
    _, replies = played
    assert replies["go to the card room"]["choices"] == ["begin The Lost Ladle"]
    assert replies["set"]["text"].startswith("To have a table of yours feed")
    assert "no such thing" in replies["spells"]["text"]
    assert "You hold three cards" in replies["rules cards"]["text"]
    assert replies["try to hide"]["ruling"]["approach"] == "sneak"
    assert "venture" not in replies["try to hide"]["text"]
    assert "no need of rest" in replies["rest"]["text"]


def test_its_campaign_verifies(played):
    # Ten moves stand on the way to the ending, and three come after it.
    assert "all 13 turns play out the same" in solo_gm("replay", played[0], "--verify")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("markdown", ['rulebook: "High Card"', "- Deuce plays the 3, and needs 4", "### Deuce"]),
        ("lonelog", ["d: card 3 vs 4\n=> Hearts -1", "=> Fight won"]),
        ("jsonl", ['"heroes": ["Deuce"]', '"type": "card_played"']),
        ("html", ["A campaign of High Card", "Hearts by round: Deuce from 6 to 5."]),
    ],
)
def test_its_campaign_exports(played, kind, expected):
    text = solo_gm("export", played[0], "--format", kind)
    for words in [*expected, "The knave folds.", "There is soup"]:
        assert words in text


def test_with_no_notation_it_exports_its_arithmetic_as_told_and_no_chart(played, tmp_path):
    bare = shutil.copytree(
        PLUGGED_IN, tmp_path / "bare", ignore=shutil.ignore_patterns("notation*")
    )
    log = solo_gm("export", played[0], "--format", "lonelog", folder=bare)
    assert "=> Deuce plays the 3, and needs 4" in log
    page = Page(solo_gm("export", played[0], "--format", "html", folder=bare))
    assert page.all("figure", "map") and not page.all("figure", "chart")


def test_an_author_can_start_an_adventure_for_it_and_have_it_checked(tmp_path):
    path = tmp_path / "mine.toml"
    solo_gm("scenario", "new", path, "--system", "highcard")
    assert "Played 6 times, with 1 new hero" in solo_gm("check", path, "--runs", 2)


def test_without_the_rulebook_its_campaign_is_refused_by_name(played):
    result = spawn("play", played[0])
    assert result.returncode == 1
    assert 'the rulebook "highcard", which is not installed' in result.stderr
