import pytest

from solo_gm.rules.fable.combat import initiative
from solo_gm.rules.ruleset import Encounter, Fate, Opponent
from support.dice import loaded, logged
from support.fable import RULES, act, commands, fight, hero, party_of


@pytest.mark.parametrize(
    ("heroes", "foes", "at_home", "heroes_lead"),
    [(1, 2, True, True), (2, 1, False, False), (1, 1, True, False), (1, 1, False, True)],
)
def test_initiative_goes_to_the_fewest_and_then_to_those_at_home(
    heroes, foes, at_home, heroes_lead
):
    encounter = Encounter([Opponent("gnoll")] * foes, at_home=at_home)
    assert initiative(heroes, encounter).heroes_lead is heroes_lead


def test_a_roll_equal_to_skill_hits_and_a_foes_miss_is_countered():
    party = party_of()
    [crab] = fight(party, "spellcrab")
    # 4+4 meets SKILL 8, for 2. The crab, with higher SKILL, rolls 3+3 against 7 and takes 3.
    act(party, "attack spellcrab", 4, 4, 2, 3, 3, 1, 3)
    assert (crab.stamina.current, party.heroes[0].stamina.current) == (3, 17)


def test_a_heros_miss_is_countered_and_equal_skill_gives_no_advantage():
    party = party_of()
    [gnoll] = fight(party, "gnoll")
    act(party, "attack gnoll", 3, 3, 2, 3, 4, 1)
    assert (gnoll.stamina.current, party.heroes[0].stamina.current) == (8, 14)


def test_higher_skill_and_luck_make_a_sure_hit():
    party = party_of()
    [gobling] = fight(party, "gobling")
    act(party, "attack gobling with luck", 3, 6, 6, 1)
    assert (gobling.stamina.current, party.heroes[0].luck.current) == (2, 4)


def test_a_wounded_gnoll_has_advantage_and_never_misses_lower_skill():
    party = party_of(hero(skill=6))
    fight(party, "gnoll")
    turn = act(party, "attack gnoll", 6, 6, 1, 2)
    assert logged(turn, "foe_attacked")[0].roll.advantages == ("higher SKILL", "Frenzy")
    assert party.heroes[0].stamina.current == 15


def test_a_swift_is_out_of_melee_reach_but_can_be_countered_or_shot():
    party = party_of()
    [swift] = fight(party, "johnson-swift")
    assert not [command for command in commands(party) if command.startswith("attack")]
    act(party, "wait", 1, 1, 1, 2)
    assert swift.stamina.current == 1
    archer = party_of(hero(weapon="bow"))
    fight(archer, "johnson-swift")
    assert "attack johnson swift" in commands(archer)


@pytest.mark.parametrize(("damage", "dead"), [(2, False), (3, True)])
def test_exactly_0_stamina_is_knocked_out_and_less_is_dead(damage, dead):
    party = party_of(hero(stamina=2))
    party.coins = 9
    fight(party, "gnoll")
    act(party, "attack gnoll", 1, 1, damage)
    assert RULES.finish_fight(party, loaded()).fate is Fate.LOST
    assert RULES.names(party) == ([] if dead else ["Maud"])
    if not dead:
        assert (party.heroes[0].stamina.current, party.coins) == (1, 0)


@pytest.mark.parametrize(("skill", "xp"), [(7, 2), (8, 1)])
def test_an_equal_foe_is_worth_2_xp_to_everyone_and_a_lesser_1(skill, xp):
    party = party_of(hero(skill=5), hero("Noll", skill=skill))
    [gnoll] = fight(party, "gnoll")
    gnoll.stamina.current = 1
    act(party, "attack gnoll", 6, 6, 1)
    assert RULES.finish_fight(party, loaded()).fate is Fate.WON
    assert [each.xp for each in party.heroes] == [xp, xp]


def test_aid_gives_one_advantage_once():
    party = party_of(hero(), hero("Noll"))
    fight(party, "gnoll")
    act(party, "aid Noll", 4, 5)
    turn = act(party, "attack gnoll", 1, 1, 1, 1, 6, 6, 1)
    assert logged(turn, "hero_attacked")[0].roll.advantages == ("aided",)
    assert party.fight.aided == []


def test_a_failed_flight_only_loses_the_action():
    party = party_of(hero(disengage=1))
    fight(party, "gnoll")
    act(party, "flee", 4, 4, 6, 6, 1)
    assert RULES.finish_fight(party, loaded()) is None
    assert party.heroes[0].stamina.current == 16
    act(party, "flee with disengage and luck")
    assert RULES.finish_fight(party, loaded()).fate is Fate.FLED


@pytest.mark.parametrize(("at_camp", "face", "stamina"), [(False, 3, 15), (True, 6, 17)])
def test_a_provision_heals_d3_or_d6_up_to_the_initial_score(at_camp, face, stamina):
    party = party_of()
    party.heroes[0].stamina.current = 12
    RULES.respite(party, at_camp).offers[0].act(loaded(face))
    assert (party.heroes[0].stamina.current, party.provisions) == (stamina, 1)


def test_the_vorpal_scimitar_does_2d3_with_advantage_against_humanoids():
    party = party_of(hero(weapon="vorpal-scimitar"))
    [gobling] = fight(party, "gobling")
    act(party, "attack gobling", 3, 3)
    assert gobling.dead
