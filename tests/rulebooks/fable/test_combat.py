import pytest

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.fable.combat.turn_order import initiative
from solo_gm.rulebooks.terms import Encounter, Fate, Opponent, Surroundings
from support.dice import loaded, logged
from support.fable import RULES, act, commands, fight, hero, offers, party_of


@pytest.mark.parametrize(
    ("heroes", "foes", "at_home", "heroes_lead"),
    [(1, 2, True, True), (2, 1, False, False), (1, 1, True, False), (1, 1, False, True)],
)
def test_initiative_goes_to_the_fewest_and_then_to_those_at_home(
    heroes, foes, at_home, heroes_lead
):
    encounter = Encounter([Opponent("gnoll")] * foes, at_home=at_home)
    assert initiative(heroes, foes, encounter).heroes_lead is heroes_lead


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
    assert RULES.fights.finish(party, loaded()).fate is Fate.LOST
    assert RULES.heroes.living(party) == ([] if dead else ["Maud"])
    if not dead:
        assert (party.heroes[0].stamina.current, party.coins) == (1, 0)


@pytest.mark.parametrize(("skill", "xp"), [(7, 2), (8, 1)])
def test_an_equal_foe_is_worth_2_xp_to_everyone_and_a_lesser_1(skill, xp):
    party = party_of(hero(skill=5), hero("Noll", skill=skill))
    [gnoll] = fight(party, "gnoll")
    gnoll.stamina.current = 1
    act(party, "attack gnoll", 6, 6, 1)
    assert RULES.fights.finish(party, loaded()).fate is Fate.WON
    assert [each.xp for each in party.heroes] == [xp, xp]


def test_aid_gives_one_advantage_once():
    party = party_of(hero(), hero("Noll"))
    fight(party, "gnoll")
    act(party, "aid Noll", 4, 5)
    turn = act(party, "attack gnoll", 1, 1, 1, 1, 6, 6, 1)
    assert logged(turn, "hero_attacked")[0].roll.advantages == ("aid",)
    assert not party.heroes[1].aided


def test_a_failed_flight_only_loses_the_action():
    party = party_of(hero(disengage=1))
    fight(party, "gnoll")
    act(party, "flee", 4, 4, 6, 6, 1)
    assert RULES.fights.finish(party, loaded()) is None
    assert party.heroes[0].stamina.current == 16
    act(party, "flee with disengage and luck")
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED


@pytest.mark.parametrize(("at_camp", "face", "stamina"), [(False, 3, 15), (True, 6, 17)])
def test_a_provision_heals_d3_or_d6_up_to_the_initial_score(at_camp, face, stamina):
    party = party_of()
    party.heroes[0].stamina.current = 12
    act(party, "eat a Provision", face, place=Surroundings(at_camp))
    assert (party.heroes[0].stamina.current, party.provisions) == (stamina, 1)


def test_a_deadly_foe_is_signalled_and_can_be_left_before_it_strikes():
    party, turn = party_of(), loaded()
    RULES.fights.start(party, Encounter([Opponent("blood-wraith")]), turn)
    assert logged(turn, "death_signalled")[0].hopeless
    act(party, "flee")
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED
    assert party.heroes[0].stamina.current == 17


def test_a_gnoll_is_not_called_deadly_for_a_hero_who_wins_3_times_in_4():
    turn = loaded(6, 6, 1)
    RULES.fights.start(party_of(), Encounter([Opponent("gnoll")]), turn)
    assert not logged(turn, "death_signalled")


def test_a_provision_wakes_a_fallen_ally_and_foes_ignore_the_fallen():
    party = party_of(hero(), hero("Noll"))
    fight(party, "gnoll")
    party.heroes[1].stamina.current = 0
    act(party, "wait", 6, 6, 2)
    assert [each.stamina.current for each in party.heroes] == [15, 0]
    act(party, "give Noll a Provision", 3)
    assert party.heroes[1].stamina.current == 3


@pytest.mark.parametrize(("fallen", "coins"), [(1, 9), (2, 0)])
def test_one_who_flees_carries_one_of_the_fallen(fallen, coins):
    party = party_of(hero(), *(hero(f"Ally {n}") for n in range(fallen)), coins=9)
    fight(party, "gnoll")
    for ally in party.heroes[1:]:
        ally.stamina.current = 0
    act(party, "flee", 6, 6)
    assert RULES.fights.finish(party, loaded()).fate is Fate.FLED
    assert party.coins == coins


def test_the_player_orders_the_heroes():
    party = party_of(hero(), hero("Noll"))
    fight(party, "gnoll")
    act(party, "let Noll go first")
    assert logged(act(party, "wait"), "hero_waited")[0].hero == "Noll"
    assert RULES.heroes.pending_question(party).prompt == "Maud acts."


@pytest.mark.parametrize("seed", range(40))
def test_a_fight_that_is_let_run_never_fells_a_hero_or_spends_a_point(seed):
    party = party_of(hero(stamina=12 + seed % 9))
    fight(party, *["gobling", "footpad"][: 1 + seed % 2])
    offers(party)["auto"].act(Turn(Streams(seed)))
    assert party.heroes[0].standing
    assert party.heroes[0].luck.current == 5
    assert RULES.fights.finish(party, loaded()) or "auto" not in commands(party)


def test_a_fight_that_is_let_run_stops_for_a_foe_who_may_ask_for_quarter():
    party = party_of(hero(skill=10, stamina=24))
    (footpad,) = fight(party, "footpad")
    footpad.stamina.initial = footpad.stamina.current = 15
    offers(party)["auto"].act(Turn(Streams(0)))
    assert 0 < footpad.stamina.current <= 6  # two fifths
    assert "auto" not in commands(party)


def test_a_dangerous_fight_cannot_be_let_run():
    party = party_of()
    fight(party, "spellcrab")
    assert "auto" not in commands(party)


@pytest.mark.parametrize("heroes", [1, 2, 3, 4])
@pytest.mark.parametrize("skill", [5, 7, 10])
def test_a_built_fight_is_never_deadly_and_never_has_a_great_monster(skill, heroes):
    for seed in range(15):
        party = party_of(*(hero(f"Hero {n}", skill) for n in range(heroes)))
        turn = Turn(Streams(seed))
        RULES.fights.start(party, Encounter([], surprised=True, grade="ordinary"), turn)
        assert not logged(turn, "death_signalled")
        assert max(foe.skill for foe in party.fight.foes) <= 7
