"""A player who tries anything legal, on the menu or off it, and casts whatever comes to mind."""

import contextlib
import random

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.heroes.hero import SpecialSkill
from solo_gm.rulebooks.fable.magic.spells import SPELLS
from support.games import SYSTEMS, Table
from support.sweeps import sized

ASIDES = ("set dice manual", "set dice auto", "set dice auto", "set memory off", "ask is he here")


def play_wildly(system, seed, turns):
    chooser = random.Random(seed)
    table = Table(system=system, seed=seed, heroes=1 + seed % 4, scenario="hunt")
    for _ in range(turns):
        party, question = table.game.party, table.now.question
        if system == "fable" and chooser.random() < 0.05 and not table.game.rolling:
            party.coins += 20
            party.pack |= dict.fromkeys(("ice", "seaweed", "cocoon", "eggshell", "crockery"), 1)
            party.lead.special_skills["magic"] = SpecialSkill(2, 2, "magic")
            table.play("note a windfall")
        elif question.forms and chooser.random() < 0.3:
            with contextlib.suppress(Refusal):
                table.play(f"cast {chooser.choice(list(SPELLS))} {chooser.choice(['', 'first'])}")
        elif chooser.random() < 0.03:
            with contextlib.suppress(Refusal):
                table.play(chooser.choice(ASIDES))
        else:
            offers = question.offers if chooser.random() < 0.3 else question.choices
            command = chooser.choice(offers).command
            assert table.read(command) == command
            table.play(command)
        assert table.now.question.choices
        if system == "fable":
            party = table.game.party
            assert min(party.coins, party.provisions, *party.pack.values(), 0) == 0
            scores = [s for h in party.heroes for s in (h.stamina, h.luck)]
            assert all(score.current <= score.initial for score in scores)
    return table


@pytest.mark.parametrize("seed", sized((0, 3), range(4)))
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_crashes_and_nothing_goes_out_of_bounds(system, seed):
    assert play_wildly(system, seed, 250).game.adventures_ended
