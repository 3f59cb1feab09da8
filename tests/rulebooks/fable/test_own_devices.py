"""Stunts and ventures: what helps them, and that neither is free."""

from fractions import Fraction

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.combat.bestiary import as_opponent, foes_of
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE, GNOMAD, TONGUE
from solo_gm.rulebooks.terms import Trial
from support.dice import loaded
from support.fable import RULES, act, asked, fight, hero, party_of
from support.games import Table

# 9 or more on two dice, and on the best two of three.
PLAIN, ADVANTAGE = Fraction(10, 36), Fraction(113, 216)


def stunt(party, manner="force", foe=""):
    return RULES.ventures.stunt(party, manner, foe).offers[0]


def test_each_foe_falls_for_one_stunt():
    party = party_of(hero(), hero("Noll"))
    gnoll, _ = fight(party, "gnoll", "gobling")
    stunt(party, foe=party.id_of(gnoll)).act(loaded(6, 6))
    with pytest.raises(Refusal, match="The gnoll has fallen for one stunt"):
        stunt(party, foe=party.id_of(gnoll))
    assert "the gobling loses a turn" in RULES.ventures.stunt(party, "force", "").prompt


def test_the_advantage_of_a_stunt_ends_with_the_fight():
    party = party_of(hero(), hero("Noll"))
    fight(party, "thatch-louse")
    stunt(party).act(loaded(6, 6))
    assert RULES.ventures.has_edge(party)
    act(party, "attack thatch louse", 6, 6, 6, 3)
    assert RULES.fights.finish(party, loaded()) and not RULES.ventures.has_edge(party)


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


def test_one_thing_is_one_advantage_on_a_venture():
    table = Table().play("leave", "add item tools", "tinker with the boats using my tools")
    assert table.now.question.menu[0].risk.chance == ADVANTAGE
    miner = party_of(hero(weapon=GNOMAD))
    assert RULES.trials.options(miner, Trial("navigate", optional=True))[0].chance == ADVANTAGE
    assert RULES.trials.options(miner, Trial("navigate"))[0].chance == 1


def test_a_failed_venture_never_takes_the_last_stamina_of_whoever_tried_it():
    table = Table(heroes=2).play("leave", "set luck 0")
    ally = table.game.party.heroes[1].name
    table.play(f"set {ally} stamina 1", "set dice manual", "climb the stall", "try it with luck")
    table.play("1 1 1")
    assert not table.events("hero_fell") and table.game.adventure.clock == 1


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
