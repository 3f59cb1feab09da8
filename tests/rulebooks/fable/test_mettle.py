from fractions import Fraction

import icepool
import pytest

from solo_gm.rulebooks.fable.mettle import chance, roll_mettle
from solo_gm.rulebooks.terms import Trial
from support.dice import loaded
from support.fable import RULES, hero, party_of

PLAIN = "5/6 13/18 7/12 5/12 5/18 1/6 1/12 1/36"
WITH_ADVANTAGE = "205/216 193/216 29/36 49/72 113/216 77/216 43/216 2/27"


@pytest.mark.parametrize(("advantages", "table"), [(0, PLAIN), (1, WITH_ADVANTAGE)])
def test_the_odds_of_targets_5_to_12(advantages, table):
    assert [chance(advantages, t) for t in range(5, 13)] == list(map(Fraction, table.split()))


@pytest.mark.parametrize("target", range(2, 13))
def test_the_odds_agree_with_icepool(target):
    assert chance(0, target) == (2 @ icepool.d6).probability(">=", target)
    assert chance(1, target) == icepool.d6.highest(3, 2).probability(">=", target)


def test_nine_passes_and_eight_fails():
    assert roll_mettle(loaded(4, 5), ()).passed
    assert not roll_mettle(loaded(4, 4), ()).passed


def test_advantage_keeps_the_highest_two_of_three():
    roll = roll_mettle(loaded(5, 2, 4), ("darkness",))
    assert (roll.dice, roll.dropped, roll.total, roll.passed) == ((5, 4), 2, 9, True)


def test_two_advantages_need_no_dice():
    assert roll_mettle(loaded(), ("darkness", "luck")).passed


def test_skill_13_can_still_be_hit():
    assert roll_mettle(loaded(6, 6), (), 13).passed


def ways(party, trial):
    return [means.manner for means in RULES.trials.options(party, trial)]


def test_only_a_fitting_skill_and_no_wasted_spend_is_offered():
    party = party_of(hero(sneak=2))
    assert ways(party, Trial("sneak")) == ["", "with sneak", "with luck", "with sneak and luck"]
    assert ways(party, Trial("climb")) == ["", "with luck"]
    assert ways(party, Trial("sneak", ("darkness",))) == ["", "with sneak", "with luck"]
    assert ways(party, Trial("sneak", ("darkness", "rain"))) == [""]


def test_a_spend_costs_one_point_of_each():
    party = party_of(hero(sneak=2))
    assert RULES.trials.resolve(party, Trial("sneak"), ("sneak", "luck"), loaded()).passed
    assert (party.heroes[0].luck.current, party.heroes[0].points("sneak").current) == (4, 1)


def test_a_hard_test_allows_no_advantage():
    party, trial = party_of(hero(sneak=2)), Trial("sneak", ("darkness", "rain"), hard=True)
    assert ways(party, trial) == [""]
    assert not RULES.trials.resolve(party, trial, (), loaded(4, 4)).passed


def test_the_hero_with_the_skill_takes_the_test_and_its_consequences():
    party = party_of(hero(), hero("Noll", climb=3))
    assert RULES.trials.resolve(party, Trial("climb"), ("climb",), loaded(1, 1, 1)).hero == "Noll"
    RULES.resources.change(party, "stamina", -3, loaded())
    assert [each.stamina.current for each in party.heroes] == [17, 14]
