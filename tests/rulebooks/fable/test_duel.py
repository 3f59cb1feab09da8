"""The exact odds of a duel, against the table in the rulings, icepool and the simulator."""

import math

import icepool
import pytest

from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.combat.foes import Foe
from solo_gm.rulebooks.fable.odds.duel import solve
from solo_gm.rulebooks.fable.simulation import Scores, bouts
from solo_gm.simulation.tally import tally
from support.fable import hero


def duel(kind, **scores):
    return solve(hero(**scores), Foe.of(kind, BESTIARY[kind]))


@pytest.mark.parametrize(
    ("kind", "weapon", "first", "second"),
    [
        ("gobling", "sword", 0.99990, 0.99976),
        ("gnoll", "sword", 0.74729, 0.74035),
        ("johnson-swift", "sword", 0.43979, 0.43979),
        ("johnson-swift", "bow", 0.40523, 0.41062),
        ("spellcrab", "sword", 0.21841, 0.19489),
        ("blood-wraith", "sword", 0, 0),
    ],
)
def test_the_published_duels(kind, weapon, first, second):
    solved = duel(kind, weapon=weapon)
    assert (solved.hero_first, solved.foe_first) == pytest.approx((first, second), abs=5e-6)


def test_the_published_long_shots():
    assert duel("blood-wraith", weapon="gnomad-pick").hero_first == pytest.approx(0.14806, abs=5e-6)
    dragon = duel("heath-dragon")
    assert (dragon.hero_first, dragon.foe_first) == pytest.approx((4e-10, 3e-10), abs=5e-11)


def test_a_duel_with_other_scores_agrees_with_icepool():
    """SKILL 9 and STAMINA 6 against a spellcrab: only the hero has Advantage."""

    def exchange(mine, its, hits, my_damage, its_damage):
        if mine <= 0 or its <= 0:
            return mine, its
        return (mine, its - my_damage) if hits else (mine - its_damage, its)

    state = icepool.Die([(6, 8)])
    for turn in range(14):
        hits = 2 @ icepool.d6 < 9 if turn % 2 else icepool.d6.highest(3, 2) >= 8
        state = icepool.map(
            lambda s, *dice: exchange(*s, *dice), state, hits, icepool.d3, icepool.d6
        )
    wins = state.map(lambda s: s[1] <= 0, star=False).probability(True)
    assert duel("spellcrab", skill=9, stamina=6).hero_first == pytest.approx(float(wins))


@pytest.mark.parametrize(
    ("kind", "skill", "stamina", "weapon", "heroes_first"),
    [
        ("gnoll", 7, 17, "sword", True),
        ("gnoll", 6, 20, "axe", False),
        ("johnson-swift", 9, 4, "bow", False),
        ("blood-wraith", 10, 18, "foetid-dagger", True),
        ("heath-dragon", 13, 45, "vorpal-scimitar", False),
        ("mire-hog", 5, 15, "spear", True),
        ("tallowman", 3, 9, "sword", True),
        ("keening-hare", 7, 2, "sword", False),
    ],
)
def test_the_simulator_agrees_within_4_standard_errors(kind, skill, stamina, weapon, heroes_first):
    solved, runs = duel(kind, skill=skill, stamina=stamina, weapon=weapon), 600
    exact = solved.hero_first if heroes_first else solved.foe_first
    won = tally(bouts([Scores(skill, stamina, weapon=weapon)], [kind], heroes_first, runs, 1))
    assert won["hero_wins"] == pytest.approx(exact, abs=4 * math.sqrt(exact * (1 - exact) / runs))
