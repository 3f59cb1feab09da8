"""Words that must fit their neighbours: a linked line, a hint and a sum."""

import pytest

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Offer, Risk
from solo_gm.core.questions import TimeLeft
from solo_gm.narration.menus import hint_for
from solo_gm.narration.moments import led_in, names_in
from solo_gm.narration.narrator import Narrator
from solo_gm.narration.wording import Passage, built_in_wording


@pytest.mark.parametrize(
    ("line", "linked"),
    [
        ("Queen Levy staggers.", "Queen Levy staggers."),
        ("Nobby's towel flies.", "Nobby's towel flies."),
        ("Then Queen Levy staggers.", "then Queen Levy staggers."),
        ("The crown rolls away.", "the crown rolls away."),
    ],
)
def test_only_a_name_keeps_its_capital_after_a_linking_phrase(line, linked):
    own = {"hit": [Passage(story=["It is too much for Nobby. Then he faints."])]}
    names = names_in({"foe": "Queen Levy", "hero": "The Kid"}, own)
    assert led_in("Better still,", line, names) == f"Better still, {linked}"


def test_a_hint_gives_the_certain_cost_before_what_a_failure_adds():
    risk = Risk(on_failure=("1 STAMINA", "Tide +1"))
    offer = Offer(Action(ActionKind.DEED), print, "haul", time=1, risk=risk)
    assert hint_for(offer, TimeLeft("Tide", 6)) == "Tide +1; else 1 STAMINA and Tide +1"


@pytest.mark.parametrize(
    ("momentum", "pool", "paid"),
    [(0, 11, "11 Combat Pool"), (11, 0, "11 Momentum"), (4, 7, "4 Momentum and 7 Combat Pool")],
)
def test_staying_in_names_only_what_was_spent(momentum, pool, paid):
    spent = {"momentum_spent": momentum, "pool_spent": pool, "combat_pool": 0}
    event = {"type": "take_out_avoided", "hero": "Lark", **spent}
    lines = Narrator(built_in_wording("querulents"), 0, {}, "Isk").narrate([event])
    assert f"Lark stays in for {paid}" in [line.text for line in lines]
