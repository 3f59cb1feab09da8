"""Maud has SKILL 7, LUCK 5 and Sneak 7, so her threshold is 19."""

import pytest

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.grammar import skill_names
from solo_gm.rulebooks.terms import Arrival, Opponent, Trial
from support.dice import loaded
from support.fable import RULES, act, commands, fight, hero, party_of


def with_xp(xp):
    party = party_of(hero(sneak=7))
    RULES.resources.change(party, "xp", xp, loaded())
    return party, party.heroes[0]


@pytest.mark.parametrize(("xp", "due"), [(19, False), (20, True)])
def test_xp_must_surpass_the_threshold_which_counts_initial_scores(xp, due):
    party, maud = with_xp(xp)
    maud.luck.current = maud.points("sneak").current = 0
    assert (RULES.heroes.pending_question(party) is not None) is due


@pytest.mark.parametrize(
    ("score", "scores", "threshold"),
    [
        ("SKILL", (8, "17/17", "5/5"), 20),
        ("STAMINA", (7, "18/18", "5/5"), 19),
        ("LUCK", (7, "17/17", "6/6"), 20),
    ],
)
def test_raising_a_score_spends_the_threshold_and_keeps_the_rest(score, scores, threshold):
    party, maud = with_xp(25)
    act(party, f"raise {score}")
    assert (maud.skill, str(maud.stamina), str(maud.luck)) == scores
    assert (maud.xp, maud.xp_threshold, RULES.heroes.pending_question(party)) == (
        6,
        threshold,
        None,
    )


def test_enough_xp_buys_twice_and_each_prestigious_item_once():
    party, maud = with_xp(39)
    act(party, "choose a prestigious item")
    assert len(commands(party)) == 6 + 1
    act(party, "choose gnomad pick")
    act(party, "choose a prestigious item")
    assert "choose gnomad pick" not in commands(party)
    act(party, "choose Tongue of Vaeccan")
    assert (maud.weapons, maud.relics, maud.xp) == (
        ["sword", "gnomad-pick"],
        ["tongue-of-vaeccan"],
        1,
    )


def test_a_new_special_skill_starts_at_2_must_be_new_and_can_be_magic():
    party, maud = with_xp(20)
    act(party, "choose a new Special Skill")
    with pytest.raises(Refusal, match="do not have yet"):
        RULES.heroes.pending_question(party).free.act(
            Action(ActionKind.ANSWER, details=skill_names.read("Sneak", 2)), loaded()
        )
    act(party, "choose magic")
    assert (maud.casts, str(maud.points("magic")), maud.xp_threshold) == (True, "2/2", 21)


@pytest.mark.parametrize("off", [None, "foes", "contests", "quests"])
def test_each_method_pays_unless_it_is_switched_off(off):
    party = party_of()
    if off:
        party.settings[f"xp {off}"] = "off"
    fight(party, "gobling")[0].stamina.current = 0
    RULES.fights.finish(party, loaded())
    RULES.trials.resolve(party, Trial("bluff", rival=Opponent("gnoll")), (), loaded(6, 6))
    RULES.resources.change(party, "xp", 5, loaded())
    assert party.heroes[0].xp == 1 + 2 + 5 - {None: 0, "foes": 1, "contests": 2, "quests": 5}[off]


@pytest.mark.parametrize(("debt", "xp"), [(1, 0), (0, 5)])
def test_the_creditors_quests_pay_no_xp_while_anything_is_owed(debt, xp):
    party = party_of()
    party.heroes[0].debt = debt
    RULES.resources.change(party, "creditor-xp", 5, loaded())
    assert party.heroes[0].xp == xp


def test_a_recruit_joins_in_town_with_a_debt_no_xp_and_none_of_the_deads_gear():
    party = party_of(hero(weapon="gnomad-pick"), hero("Noll"), coins=4)
    RULES.resources.change(party, "xp", 5, loaded())
    RULES.resources.change(party, "stamina", -18, loaded())
    assert (RULES.heroes.living(party), RULES.heroes.text_values(party)["hero"]) == (
        ["Noll"],
        "Noll",
    )
    RULES.heroes.arrive(party, Arrival.TOWN, loaded(1, 2, 3, 1))
    noll, recruit = party.heroes
    assert (recruit.skill, recruit.debt, recruit.xp, noll.xp, party.coins) == (5, 16, 0, 5, 4)
    assert "gnomad-pick" not in noll.weapons + recruit.weapons
