"""Overruling the GM at awkward moments."""

import contextlib
import random

import pytest

from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from solo_gm.engine.player_tools import overrides
from solo_gm.rulebooks.options import Difficulty
from support.games import SYSTEMS, WELL, Table, after, campaign


def changes(table):
    return [(each["what"], each["was"], each["now"]) for each in table.events("overruled")]


@pytest.mark.parametrize(
    ("lines", "overruling"),
    [
        (["set xp 99", "choose a prestigious item"], "set xp 0"),
        (["set stamina 2", "cast doc"], "set luck 0"),
        (["set stamina 9", "set dice manual", "eat"], "set dice 1"),
    ],
)
def test_a_half_made_choice_is_finished_first(lines, overruling):
    table = Table(quick=False).play("Maud", "bow", "magic, dice", "charm", "", "", "pass", *lines)
    with pytest.raises(Refusal, match="First answer the question"):
        after(table.now, overruling)


def test_a_successor_is_made_before_being_overruled():
    table = Table(quick=False).play(
        "Maud", "bow", "hedge wizard", "", "", "pass", "abandon the job"
    )
    table.play("go to town", "set stamina 1", "set dice manual", "cast doc", "cast it anyway", "6")
    assert table.play("set dice auto").game.party.graves == ["Maud"]
    with pytest.raises(Refusal, match="First answer the question"):
        table.play(f"remove item {table.game.party.lead.weapons[0]}")


def test_an_initial_score_that_is_dragged_along_is_marked_and_can_be_put_back():
    table = Table(quick=False).play("Maud", "bow", "sneak 2, climb", "", "", "pass", "set sneak 9")
    assert changes(table) == [("Maud's Sneak", "2", "9"), ("Maud's Initial Sneak", "2", "9")]
    assert str(table.play("set initial sneak 2").game.party.lead.special_skills["sneak"]) == "2/2"


@pytest.mark.parametrize(
    ("line", "mend"),
    [("add item 5 Provisions", r"set Provisions \+5"), ("remove item a coin", "set coins -1")],
)
def test_a_score_is_not_taken_for_a_keepsake(line, mend):
    with pytest.raises(Refusal, match=mend):
        Table().play(line)


def test_an_added_item_says_whether_it_has_rules():
    assert Table().play("add item a horse").events("overruled")[0]["now"] == "carried"
    assert Table().play("add item a pony").events("overruled")[0]["now"] == "a keepsake"


def test_an_authors_weapon_comes_and_goes_at_once():
    look = 'look = "It throws large shadows."'
    table = Table(WELL.replace(look, f'{look}\nweapon = {{ kind = "axe", damage = 50 }}'))
    assert [w.damage for w in table.play("add item a horn lantern").game.party.lead.found] == ["50"]
    assert table.play("remove item a horn lantern").game.party.lead.found == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_scores_at_their_limits_crash_and_wedge_nothing(system):
    chooser, now = random.Random(1), Table(system=system, scenario="hunt", heroes=2).now
    for _ in range(120):
        scores = [each for each in overrides.scores(now.stage) if each.name not in ("xp", "clock")]
        score = chooser.choice(scores)
        with contextlib.suppress(Refusal):
            number = chooser.choice([score.least, score.most])
            now, _ = after(now, f"set {score.owner} {score.name} {number}")
        now, _ = now.after(chooser.choice(now.question.choices))
    assert now.game.adventures_ended


def test_an_overruling_is_marked_and_replays(tmp_path):
    with campaign(tmp_path / "c.sqlite") as game:
        lines = ("set stamina to 30", "set coins +7", "set clock 3", "add item a silver key")
        for line in (*lines, "add item tools", "add item a rope", "remove item a rope"):
            assert answer(game, line).events[0]["type"] == "overruled"
        state = game.now.public()
        assert state["heroes"][0]["stamina"] == {"initial": 30, "current": 30}
        assert (state["coins"], state["clock"]["filled"], state["pack"]) == (7, 3, {"tools": 1})
        assert "a silver key" in answer(game, "i").lines[0].text
        assert verify(game).difference is None


@pytest.mark.parametrize("line", ["set stamina 0", "set clock 13", "set coins -1", "set wit 3"])
def test_a_score_cannot_be_set_out_of_bounds(line):
    with pytest.raises(Refusal, match="number"):
        Table().play(line)


def test_ironman_allows_no_overruling():
    with pytest.raises(Refusal, match="ironman"):
        Table(ironman=True).play("set luck 9")


@pytest.mark.parametrize("system", ["fable", "querulents"])
def test_the_difficulty_can_be_changed_except_in_ironman(system):
    table = Table(system=system, difficulty=Difficulty.EASY)
    assert table.game.party.difficulty == table.now.stage.difficulty == "easy"
    assert table.play("set difficulty hard").game.party.difficulty == "hard"
    assert table.play("set the difficulty to fair").now.stage.difficulty == "fair"
    with pytest.raises(Refusal, match=r"difficulty .*\(now fair\)"):
        table.play("set difficulty brutal")
    with pytest.raises(Refusal, match="ironman"):
        Table(system=system, ironman=True).play("set difficulty easy")
