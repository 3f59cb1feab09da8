"""Handicaps, mending them by a fire, and what the menu says of a failure."""

from fractions import Fraction

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.narration.menus import hint_for
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.reader import read_checked
from support.games import WELL, Table

HURT = (
    WELL.replace('setting = "town"', 'setting = "travel"\nprowlers = "gobling"')
    .replace('take = "lantern" }', 'take = "lantern" }, { do = "shout", set = "hoarse" }')
    .replace("[fights.gobling]", "[fights.gobling]\nprowls = 6")
    .replace(
        "[clock]",
        """[[handicaps]]
name = "your throat"
when = "hoarse"
tests = "intimidate"
mended = "You gargle."

[clock]""",
    )
)
SAFE = HURT.replace('\nprowlers = "gobling"', "")


def chances(table, noun="to frighten it off"):
    return {offer.risk.chance for offer in table.now.question.offers if offer.noun == noun}


def hint(table):
    return hint_for(table.now.question.menu[0], table.now.question.clock)


def test_a_handicap_bars_preparation_and_luck_and_is_named():
    table = Table(SAFE).play("take the lantern", "shout", "go down the rope")
    assert chances(table) == {Fraction(5, 18)}
    assert hint(table).startswith("28% (no Advantage: your throat)")
    with pytest.raises(Refusal):
        table.play("frighten it off with luck")


def test_it_bears_on_a_plan_of_that_test_and_of_no_other():
    table = Table(SAFE).play("shout", "go down the rope")
    assert chances(table.play("plan threaten"), "it") == {Fraction(5, 18)}
    assert Fraction(113, 216) in chances(table.play("no", "plan sneak"), "it")


def test_a_rest_mends_it_though_nobody_is_hungry():
    table = Table(SAFE).play("take the lantern", "shout")
    assert "rest by a fire" in table.menu
    assert table.play("rest").told == ["You gargle."] and table.game.adventure.clock == 1
    assert 1 in chances(table.play("go down the rope"))


def test_mending_in_a_perilous_place_can_draw_prowlers():
    table = Table(HURT).play("shout", "rest")
    assert table.events("watch_kept")[0]["found"] and table.game.adventure.battle


def test_one_at_a_challenge_holds_only_while_its_conditions_do():
    dark = 'handicaps = [{ name = "the dark", when = "not has lantern" }]\ntext = "It does not look'
    text = WELL.replace('text = "It does not look', dark)
    assert chances(Table(text).play("go down the rope")) == {Fraction(5, 18)}
    assert 1 in chances(Table(text).play("take the lantern", "go down the rope"))


def test_the_checker_knows_a_handicaps_tests():
    with pytest.raises(Exception, match='Did you mean "intimidate"'):
        read_checked(SAFE.replace('tests = "intimidate"', 'tests = "intimidat"'), "t", LEXICONS)


def test_the_menu_says_all_that_a_failure_would_bring():
    costly = 'fight = "gobling", lose = { stamina = "d3" }, time = 4, threat = "a grudge" }'
    table = Table(WELL.replace('fight = "gobling" }', costly)).play("go down the rope")
    assert hint(table).endswith(" fight, d3 STAMINA, Dusk +4 (which fills it) and a grudge")
