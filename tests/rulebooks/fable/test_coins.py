"""Where coins come from and go to, and what why says of it."""

import pytest

from solo_gm.narration.lines import Kind
from solo_gm.narration.narrator import Narrator
from solo_gm.narration.wording import built_in_wording
from solo_gm.scenario.generator.pieces import built_in_pieces
from support.dice import loaded
from support.fable import RULES, TOWN, act, asked, fight, hero, party_of


def told(turn, kind):
    lines = Narrator(built_in_wording("fable"), 0, {}, "Maud").narrate(
        [event.facts() for event in turn.events]
    )
    return " ".join(line.text for line in lines if line.kind is kind)


def test_being_robbed_says_so():
    party, turn = party_of(hero(stamina=3), coins=7), loaded()
    fight(party, "gobling")
    act(party, "attack gobling", 1, 1, 1, 3)
    RULES.fights.finish(party, turn)
    assert "Robbed while down: coins -7, now 0" in told(turn, Kind.SUMS)
    assert "robbed of the party's coins, here 7" in told(turn, Kind.WHY)


def test_wages_beyond_the_debt_say_so():
    party, turn = party_of(hero(stamina=17)), loaded()
    RULES.resources.change(party, "wages", 20, turn)
    assert "Wages beyond the debt: coins +3, now 3" in told(turn, Kind.SUMS)


def test_the_job_that_clears_the_debt_was_done_for_somebody_owed_and_earns_no_xp():
    party = party_of(hero(stamina=5))
    for stake in built_in_pieces("fable").lore.pay["creditor"]:
        RULES.resources.change(party, stake, 10, loaded())
    assert (party.lead.debt, party.lead.xp) == (0, 0)


def test_a_loan_is_refused_with_its_terms():
    [bar] = [bar for bar in asked(party_of(coins=3), TOWN).blocked if bar.verb == "borrow"]
    assert "under 3 coins" in bar.reason


@pytest.mark.parametrize(
    ("amount", "owed"), [(-3, [14, 12]), (4, [21, 12]), (-20, [0, 9]), (-999, [0, 0])]
)
def test_a_change_of_debt_is_counted_once_however_many_heroes_owe(amount, owed):
    party = party_of(hero(stamina=17), hero("Noll", stamina=12))
    RULES.resources.change(party, "debt", amount, loaded())
    assert [each.debt for each in party.heroes] == owed


def test_belongings_count_what_is_alike_and_put_nothing_in_words():
    party = party_of(hero(weapon="spear"), hero("Noll", weapon="spear"), provisions=0, coins=1)
    assert RULES.display.belongings(party) == ["spear (x2)", "0 Provisions", "1 coin"]
