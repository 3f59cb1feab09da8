import re

import pytest

from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.traits import Special
from support.games import ROOT

BOOK = ROOT.parent / "shared/rulebooks/querulents-and-questers.txt"
SPECIALS = {
    "When": Special.DEFENDER,
    "After": Special.STRIKER,
    "Subtract": Special.CONTROLLER,
    "Transfer": Special.LEADER,
}
# Attack, Defense, Threat and Meat, as printed.
FOLLOW_THE_FORMULA = {
    "goblin-raider": (2, 4, 8, 0),
    "goblin-shaman": (4, 3, 10, 10),
    "goblin-archer": (3, 2, 10, 8),
    "goblin-prodder": (4, 2, 9, 8),
    "shadowborn-skirmisher": (6, 4, 9, 0),
    "shadowborn-chainfighter": (6, 3, 9, 11),
    "young-red-dragon": (8, 5, 12, 14),
    "red-dragon": (10, 7, 13, 15),
}
BREAK_IT = {
    "shadowborn-assassin": (6, 4, 12, 12),
    "ice-wyrm": (8, 6, 10, 0),
    "steel-drake": (6, 8, 11, 10),
}


@pytest.mark.skipif(not BOOK.exists(), reason="needs the rulebook")
def test_all_24_classes_are_as_printed():
    printed = re.findall(
        r"^- (\w+)\n(?:- .*\n)?- Abilities: (\w+) 2.*\n"
        r"- Combat: Attack (\d), Defense (\d), Combat Pool (\d+).*\n- (.*?):.*\n- Special: (\w+)",
        BOOK.read_text("utf-8"),
        re.M,
    )
    assert len(printed) == len(CLASSES) == 24
    for name, ability, attack, defense, pool, feature, special in printed:
        ours = CLASSES[name.lower()]
        assert (ours.attack, ours.defense, ours.combat_pool) == (
            int(attack),
            int(defense),
            int(pool),
        )
        assert (ours.ability, ours.feature, ours.role) == (
            ability.lower(),
            feature,
            SPECIALS[special],
        )


@pytest.mark.parametrize(("kind", "printed"), FOLLOW_THE_FORMULA.items())
def test_the_formula_reproduces_eight_samples(kind, printed):
    dmc = dmcs.SAMPLES[kind]
    assert dmcs.by_formula(dmc.level, dmc.role, dmc.rank) == dmcs.Stats(*printed)


@pytest.mark.parametrize(("kind", "printed"), BREAK_IT.items())
def test_the_other_three_keep_their_printed_numbers(kind, printed):
    renamed = dmcs.SAMPLES[kind].model_copy(update={"name": "Old Nasty"})
    for dmc in (dmcs.SAMPLES[kind], renamed):
        assert dmcs.stats(kind, dmc) == dmcs.Stats(*printed)
