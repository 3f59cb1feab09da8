"""Stunts and plans: what helps them, and that neither is free."""

from fractions import Fraction

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.combat.bestiary import as_opponent, foes_of
from solo_gm.rulebooks.fable.combat.foes import Hold
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE, GNOMAD, TONGUE
from solo_gm.rulebooks.terms import Stunt, Trial
from support.dice import loaded
from support.fable import RULES, act, asked, fight, hero, party_of
from support.games import Table

# 9 or more on two dice, and on the best two of three.
PLAIN, ADVANTAGE = Fraction(10, 36), Fraction(113, 216)


def ruling(party, test="force", foe="", means=False, harmful=False):
    trial = Trial(test, approach="force", optional=True)
    return RULES.plans.stunt(party, Stunt(trial, foe, means, harmful, lambda *_: None))


def stunt(party, *terms, **more):
    return ruling(party, *terms, **more).offers[0]


def test_each_foe_falls_for_one_stunt():
    party = party_of(hero(), hero("Noll"))
    gnoll, _ = fight(party, "gnoll", "gobling")
    stunt(party, foe=party.id_of(gnoll)).act(loaded(6, 6))
    with pytest.raises(Refusal, match="The gnoll has fallen for one trick"):
        stunt(party, foe=party.id_of(gnoll))
    assert "the gobling loses a turn" in ruling(party).prompt


def test_the_advantage_of_a_stunt_ends_with_the_fight():
    party = party_of(hero(), hero("Noll"))
    fight(party, "thatch-louse")
    stunt(party).act(loaded(6, 6))
    assert RULES.plans.has_edge(party)
    act(party, "attack thatch louse", 6, 6, 6, 3)
    assert RULES.fights.finish(party, loaded()) and not RULES.plans.has_edge(party)


@pytest.mark.parametrize(
    ("relic", "foe", "manner", "chance"),
    [
        (TONGUE, "gnoll", "intimidate", ADVANTAGE),
        (TONGUE, "gnoll", "force", PLAIN),
        (BUCKLE, "gutter-goose", "force", ADVANTAGE),
        (BUCKLE, "gnoll", "force", PLAIN),
    ],
)
def test_a_prestigious_item_helps_a_stunt_as_it_would_any_test(relic, foe, manner, chance):
    party = party_of(hero(relic=relic))
    fight(party, foe)
    assert stunt(party, manner).risk.chance == chance


def test_one_thing_is_one_advantage_on_a_plan():
    table = Table().play("accept the job", "add item tools", "go along the causeway")
    table.play("plan tinker with my tools")
    assert table.now.question.menu[0].risk.chance == ADVANTAGE
    miner = party_of(hero(weapon=GNOMAD))
    assert RULES.trials.options(miner, Trial("navigate", optional=True))[0].chance == ADVANTAGE
    assert RULES.trials.options(miner, Trial("navigate"))[0].chance == 1


def test_a_foe_at_the_limit_of_overruling_can_be_met_again():
    party = party_of()
    [foe] = fight(party, "gnoll")
    for score in (each for each in RULES.overrides.scores(party) if each.owner == foe.name):
        score.turn_to(score.most)
    assert foes_of([as_opponent(foe)])[0].skill == foe.skill


def test_the_caster_is_named_when_it_is_another_heros_turn():
    party = party_of(hero(), hero("Noll", magic=1))
    fight(party, "gnoll")
    assert any("Noll has one" in bar.reason for bar in asked(party).blocked)


def test_scenery_hurts_even_a_foe_who_has_been_tricked_and_never_kills():
    party = party_of(hero(), hero("Noll"))
    [gobling] = fight(party, "gobling")
    stunt(party).act(loaded(6, 6))
    stunt(party, means=True, harmful=True).act(loaded(6, 6, 6))
    assert gobling.stamina.current == 0  # 5 STAMINA, and a 6 for damage
    assert not RULES.fights.finish(party, loaded()).killed


@pytest.mark.parametrize(("verb", "killed"), [("attack", True), ("subdue", False)])
def test_a_blow_to_subdue_never_kills(verb, killed):
    party = party_of()
    [gobling] = fight(party, "gobling")
    gobling.stamina.current = 1
    act(party, f"{verb} gobling", 6, 6, 6, 3)
    assert RULES.fights.finish(party, loaded()).killed is killed


def frozen(kind):
    party = party_of()
    [foe] = fight(party, kind)
    foe.hold(Hold.FROZEN, 6)
    return party, foe


def test_only_a_helpless_foe_can_be_tied_robbed_or_walked_by():
    party = party_of()
    fight(party, "gnoll")
    assert {"tie", "rob", "walk"}.isdisjoint(offer.verb for offer in asked(party).offers)
    assert {"tie", "rob", "walk"} <= {offer.verb for offer in asked(frozen("gnoll")[0]).offers}
    dragon = frozen("heath-dragon")[0]
    assert {"tie", "rob", "walk"}.isdisjoint(offer.verb for offer in asked(dragon).offers)


@pytest.mark.parametrize(("move", "bested"), [("tie up gnoll", [0]), ("walk by", [])])
def test_tying_up_or_walking_by_wins_the_fight_and_only_the_first_bests(move, bested):
    party, _ = frozen("gnoll")
    act(party, move)
    result = RULES.fights.finish(party, loaded())
    assert (result.fate, result.bested, result.killed) == ("won", bested, False)


def test_a_foe_is_robbed_once_of_its_weapon_and_a_coin():
    party, gnoll = frozen("gnoll")
    coins = party.coins
    act(party, "rob gnoll")
    assert (party.coins, gnoll.damage) == (coins + 1, "1")
    assert "rob" not in {offer.verb for offer in asked(party).offers}
