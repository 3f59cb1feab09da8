"""The core of a round. By default a foe is Attack 4, Defense 4, Threat 10, Meat 9."""

import pytest

from solo_gm.rulebooks.querulents.combat.tactics import Move
from support.dice import logged
from support.querulents import foe, hero, play_round, sample, start


def test_dannys_assassin_pays_7_momentum_and_3_combat_pool():
    danny = hero("danny", "assassin", momentum=7)
    fight = start([danny], [foe("orc", defense=6)], dm_momentum=8)
    # Danny's 6+0 ties with the orc's 6+0. The orc's 4+10 beats Danny's 2+10, so the DM has 10.
    turn = play_round(fight, danny=("orc", 0), orc=("danny", 10))
    [avoided] = logged(turn, "take_out_avoided")
    assert (avoided.momentum_spent, avoided.pool_spent) == (7, 3)
    assert (danny.standing, danny.momentum, danny.pool) == (True, 0, 7)
    assert fight.field.dm_momentum == 0
    assert fight.field.points(danny) == 7


def test_after_avoiding_a_hero_is_cheaper_to_take_out_and_no_cheaper_to_save():
    danny = hero("danny", "assassin")
    danny.pool = 7
    fight = start([danny], [foe("orc", defense=6)], dm_momentum=2)
    # 14 against 2+7 brings the DM to 7. Danny has 7 of the 10 needed.
    play_round(fight, danny=("orc", 0), orc=("danny", 10))
    assert (danny.standing, fight.field.dm_momentum) == (False, 0)


def test_a_hero_may_pay_in_another_mix_or_not_at_all():
    for buys, left in (({"amount": 2}, (True, 5, 2)), (None, (False, 7, 10))):
        danny = hero("danny", "assassin", momentum=7)
        fight = start([danny], [foe("orc", defense=6)], dm_momentum=8)
        play_round(fight, {Move.AVOID: buys}, danny=("orc", 0), orc=("danny", 10))
        assert (danny.standing, danny.momentum, danny.pool) == left


def test_a_hero_with_no_combat_pool_stands_until_any_opening():
    ann = hero("ann", "ranger")
    ann.pool = 0
    fight = start([ann], [foe("orc", attack=3, defense=5)])
    play_round(fight, ann=("orc", 0), orc=("ann", 0))
    assert ann.standing
    play_round(fight, ann=("orc", 0), orc=("ann", 1))
    assert not ann.standing


def test_attack_earns_the_margin_and_defense_half_rounded_up():
    ann = hero("ann", "warlord")  # 4/4, Combat Pool 12
    fight = start([ann], [foe("orc", attack=0, defense=0)])
    # 4+7 against 0+6 is 5. 0+4 against 4+5 is beaten by 5, for 3.
    play_round(fight, ann=("orc", 7), orc=("ann", 4))
    assert (ann.momentum, fight.field.dm_momentum) == (8, 0)


def test_a_tie_gives_nothing():
    ann = hero("ann", "bard", momentum=20)
    orc = foe("orc", threat=8)
    fight = start([ann], [orc], dm_momentum=20)
    play_round(fight, ann=("orc", 4), orc=("ann", 4))
    assert (ann.momentum, fight.field.dm_momentum, orc.standing) == (20, 20, True)


@pytest.mark.parametrize(("momentum", "standing", "left"), [(7, True, 8), (8, False, 0)])
def test_a_take_out_costs_meat_and_this_rounds_gain_counts(momentum, standing, left):
    ann, orc = hero("ann", "warlord", momentum=momentum), foe("orc", attack=5)
    play_round(start([ann], [orc]), ann=("orc", 11), orc=("ann", 0))
    assert (orc.standing, ann.momentum) == (standing, left)


def test_an_opening_lasts_one_round():
    ann, orc = hero("ann", "warlord"), foe("orc")
    fight = start([ann], [orc])
    play_round(fight, ann=("orc", 12), orc=("ann", 0))
    ann.momentum = 20
    play_round(fight, ann=("orc", 0), orc=("ann", 0))
    assert orc.standing


def test_the_heroes_take_out_first_and_the_dm_keeps_the_momentum():
    ann, orc = hero("ann", "warlord"), foe("orc")
    fight = start([ann], [orc])
    turn = play_round(fight, ann=("orc", 12), orc=("ann", 10))
    assert (orc.standing, ann.pool, fight.field.dm_momentum) == (False, 12, 10)
    assert not logged(turn, "take_out_tried")


def test_one_defense_meets_each_attacker_in_turn():
    ann = hero("ann", "warlord")
    fight = start([ann], [foe("a"), foe("b")])
    # Defense 4+6 beats 4+0 for 3, and loses to 4+9 by 3. Ann's 10 is beaten by 14, for 2 more.
    play_round(fight, ann=("a", 6), a=("ann", 0), b=("ann", 9))
    assert (ann.momentum, fight.field.dm_momentum) == (3, 5)


def test_a_mob_shares_a_bid_attacks_separately_and_loses_one_to_an_opening():
    ann, raiders = hero("ann", "warlord"), sample("goblin-raider", 4)  # 2/4, Threat 8
    fight = start([ann], raiders)
    mob = {f"foe_{n}": ("ann", 5) for n in range(4)}
    # Each 2+5 beats 4+2 by 1. Ann's 4+10 beats 4+3 by 7, and she keeps it.
    play_round(fight, ann=("foe-2", 10), **mob)
    assert [each.standing for each in raiders] == [True, True, False, True]
    assert (ann.momentum, fight.field.dm_momentum) == (7, 4)


def test_escalation_adds_to_both_sides_from_round_6():
    ann = hero("ann", "warlord")
    fight = start([ann], [foe("orc")])
    totals = []
    for _ in range(7):
        turn = play_round(fight, ann=("orc", 0), orc=("ann", 0))
        totals.append([clash.attack for clash in logged(turn, "clashed")])
    assert totals == [[4, 4]] * 5 + [[5, 5], [6, 6]]


def test_the_threat_pool_is_10_a_hero_and_does_not_shrink():
    heroes = [hero(name, "warlord") for name in "abc"]
    fight = start(heroes, [foe("orc", threat=40)])
    heroes[0].standing = False
    assert fight.field.points(fight["orc"]) == 30
