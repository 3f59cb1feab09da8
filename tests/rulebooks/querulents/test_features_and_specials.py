"""Unless a test says otherwise a foe is Attack 4, Defense 4, Threat 10, Meat 9."""

import pytest

from solo_gm.rulebooks.querulents.traits import Feature, Power, Special
from support.dice import logged
from support.querulents import foe, hero, play_round, sample, start


def totals(turn):
    return [(clash.attack, clash.defense) for clash in logged(turn, "clashed")]


def test_master_of_arms_is_counted_once():
    assert hero("ann", "warrior").pool == 12


def test_dance_of_blades_opens_an_attacker_whose_meat_must_still_be_paid():
    for momentum, standing in ((3, True), (4, False)):
        ann, orc = hero("ann", "artificer", momentum=momentum), foe("orc")
        # 4+10 beats 4+0 by 10, for 5.
        play_round(start([ann], [orc]), ann=("orc", 0), orc=("ann", 0))
        assert orc.standing is standing


def test_dance_of_blades_wipes_out_a_mob_even_a_sneaky_one():
    ann, raiders = hero("ann", "assassin"), sample("goblin-raider", 4)
    mob = {f"foe_{n}": ("ann", 8) for n in range(4)}
    play_round(start([ann], raiders, 2), {Power.SNEAKY: {}}, ann=("foe-0", 0), **mob)
    assert not any(each.standing for each in raiders)


def test_surge_of_power_places_2_of_the_pool_after_the_reveal():
    ann = hero("ann", "bard")
    buys = {Feature.SURGE_OF_POWER: {"attack": 1, "defense": 1}}
    turn = play_round(start([ann], [foe("orc")]), buys, ann=("orc", 5), orc=("ann", 5))
    assert totals(turn) == [(4 + 5 + 1, 9), (9, 4 + 3 + 1)]


@pytest.mark.parametrize(("powers", "cost"), [((), 7), ((Power.DEADLY,), 5)])
def test_wrath_of_gods_takes_2_off_and_stacks_with_deadly(powers, cost):
    ann = hero("ann", "warpriest", *powers)
    turn = play_round(start([ann], [foe("orc")]), ann=("orc", 10), orc=("ann", 10))
    assert logged(turn, "foe_taken_out")[0].cost == cost
    assert ann.momentum == 10 - cost


def test_bones_of_earth_earns_the_whole_margin():
    ann = hero("ann", "shaman")
    play_round(start([ann], [foe("orc")]), ann=("orc", 0), orc=("ann", 3))
    assert ann.momentum == 14 - 7


def test_distraction_lowers_threat_for_the_fight_and_leaves_meat():
    ann, orc = hero("ann", "ardent"), foe("orc", threat=3, defense=0, meat=99)
    fight = start([ann], [orc])
    threats = []
    for _ in range(2):
        play_round(fight, ann=("orc", 5), orc=("ann", 0))
        threats.append(orc.pool)
    assert (threats, orc.meat) == ([1, 0], 99)


def test_the_paladins_aura_gives_an_ally_2_points_for_the_round_and_does_not_stack():
    pal, din, bob = hero("pal", "paladin"), hero("din", "paladin"), hero("bob", "ardent")
    fight = start([pal, din, bob], [foe("orc", meat=99)])
    bids = {"pal": ("orc", 0), "din": ("orc", 0), "bob": ("orc", 0), "orc": ("bob", 0)}
    turn = play_round(fight, {Feature.AURA: {"target": "bob"}}, **bids)
    assert totals(turn)[-1] == (4, 4 + 12)
    assert (bob.pool, fight.field.points(bob)) == (10, 10)


def test_a_striker_adds_4_free_points_for_2_momentum():
    ann = hero("ann", "dervish", momentum=2)
    buys = {Special.STRIKER: {"attack": 4}}
    turn = play_round(start([ann], [foe("orc", meat=99)]), buys, ann=("orc", 12), orc=("ann", 0))
    assert totals(turn)[0] == (6 + 12 + 4, 14)
    assert ann.momentum == 8


def test_a_striker_cannot_pay_from_this_rounds_gain():
    ann = hero("ann", "dervish", momentum=1)
    buys = {Special.STRIKER: {}}
    turn = play_round(start([ann], [foe("orc")]), buys, ann=("orc", 12), orc=("ann", 0))
    assert totals(turn)[0] == (18, 14)


def test_a_defender_cancels_an_opening_and_drains_the_foes_threat():
    ann, bob = hero("ann", "warrior", momentum=2), hero("bob", "warlord")
    fight = start([ann, bob], [foe("orc", defense=16)], dm_momentum=15)
    # The orc beats Bob by 10 and Ann's 3+12 by 1, for 26. Ann takes 10 of it away.
    turn = play_round(
        fight, {Special.DEFENDER: {}}, ann=("orc", 12), bob=("orc", 12), orc=("bob", 10)
    )
    assert (fight.field.dm_momentum, ann.momentum) == (16, 0)
    assert not logged(turn, "take_out_tried")


def test_a_defender_is_not_their_own_ally():
    ann = hero("ann", "warrior", momentum=2)
    fight = start([ann], [foe("orc", meat=99)])
    turn = play_round(fight, {Special.DEFENDER: {}}, ann=("orc", 12), orc=("ann", 10))
    assert not logged(turn, "trait_used")


def test_a_controller_drains_the_whole_attack_total_even_on_a_miss():
    ann = hero("ann", "ranger", momentum=2)
    fight = start([ann], [foe("orc", attack=10)], dm_momentum=20)
    # 5+5 is beaten by 14, for 2. The orc's 10 ties with 3+7.
    play_round(fight, {Special.CONTROLLER: {}}, ann=("orc", 5), orc=("ann", 0))
    assert (fight.field.dm_momentum, ann.momentum) == (22 - 10, 0)


def test_a_leader_moves_momentum_in_time_for_a_take_out():
    ann, bob, orc = hero("ann", "warlord", momentum=9), hero("bob", "ranger"), foe("orc")
    # Ann's 4+10 ties. Bob's 5+11 wins by 2, and he needs 7 more: all that Ann has after paying.
    buys = {Special.LEADER: {"target": "bob", "other": "ann"}}
    play_round(start([ann, bob], [orc]), buys, ann=("orc", 10), bob=("orc", 11), orc=("bob", 0))
    assert (orc.standing, ann.momentum, bob.momentum) == (False, 0, 0)
