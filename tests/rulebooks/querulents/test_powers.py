"""The ten DMC powers, on both sides. A warlord is Attack 4, Defense 4, Combat Pool 12."""

import pytest

from solo_gm.rulebooks.querulents.traits import Power
from support.dice import logged
from support.querulents import foe, hero, play_round, sample, start


def clashes(turn, by_hero=False):
    found = [each for each in logged(turn, "clashed") if each.by_hero is by_hero]
    return [(each.foe if by_hero else each.hero, each.attack, each.defense) for each in found]


def pair():
    return [hero("ann", "warlord"), hero("bob", "warlord")]


def test_area_attack_meets_two_defenses_with_one_total():
    fight = start(pair(), [foe("orc", Power.AREA_ATTACK, meat=99)], 2)
    turn = play_round(
        fight, {Power.AREA_ATTACK: {}}, ann=("orc", 4), bob=("orc", 9), orc=("ann", 6)
    )
    assert clashes(turn) == [("ann", 10, 12), ("bob", 10, 7)]
    assert fight.field.dm_momentum == 3


def test_a_heros_area_attack_fells_two_minions():
    ann, raiders = hero("ann", "warlord", Power.AREA_ATTACK, momentum=2), sample("goblin-raider", 3)
    mob = {f"foe_{n}": ("ann", 0) for n in range(3)}
    play_round(start([ann], raiders), {Power.AREA_ATTACK: {}}, ann=("foe-0", 12), **mob)
    assert [each.standing for each in raiders] == [False, False, True]


def test_burning_opens_a_beaten_attacker_and_the_take_out_is_still_paid():
    ann = hero("ann", "warlord")
    fight = start([ann], [foe("orc", Power.BURNING)], 9)
    turn = play_round(fight, {Power.BURNING: {}}, ann=("orc", 0), orc=("ann", 0))
    # 9 + 5 for the defense - 2 for Burning is just Ann's Combat Pool.
    assert logged(turn, "take_out_tried")[0].cost == 12
    assert fight.field.dm_momentum == 0


def test_cull_the_weak_moves_on_and_the_first_defender_keeps_the_momentum():
    ann, bob = heroes = pair()
    fight = start(heroes, [foe("orc", Power.CULL_THE_WEAK, defense=0, meat=99)], 2)
    buys = {Power.CULL_THE_WEAK: {}}
    turn = play_round(fight, buys, ann=("orc", 0), bob=("orc", 12), orc=("ann", 6))
    assert clashes(turn) == [("ann", 10, 16), ("bob", 10, 4)]
    assert (ann.momentum, bob.momentum, fight.field.dm_momentum) == (3, 12, 6)


def test_cull_the_weak_needs_a_lower_defense():
    fight = start(pair(), [foe("orc", Power.CULL_THE_WEAK)], 2)
    buys = {Power.CULL_THE_WEAK: {}}
    turn = play_round(fight, buys, ann=("orc", 0), bob=("orc", 0), orc=("ann", 6))
    assert len(clashes(turn)) == 1


def test_deadly_is_free_and_does_not_lower_the_price_of_staying_in():
    ann = hero("ann", "warlord")
    fight = start([ann], [foe("orc", Power.DEADLY, defense=16)])
    turn = play_round(fight, ann=("orc", 12), orc=("ann", 10))
    assert logged(turn, "take_out_tried")[0].cost == 10
    assert (ann.standing, ann.pool, fight.field.dm_momentum) == (True, 0, 0)


def test_fast_reactions_swaps_spends_and_not_totals():
    fight = start([hero("ann", "warlord")], [foe("orc", Power.FAST_REACTIONS, attack=6)], 2)
    turn = play_round(fight, {Power.FAST_REACTIONS: {}}, ann=("orc", 6), orc=("ann", 9))
    assert clashes(turn) == [("ann", 6 + 1, 10)]
    assert clashes(turn, by_hero=True) == [("orc", 10, 4 + 9)]


def test_hefty_earns_the_whole_margin():
    fight = start([hero("ann", "warlord")], [foe("orc", Power.HEFTY)], 2)
    play_round(fight, {Power.HEFTY: {}}, ann=("orc", 0), orc=("ann", 0))
    assert fight.field.dm_momentum == 10


def test_pinning_strike_takes_2_after_this_rounds_gains():
    ann = hero("ann", "warlord")
    fight = start([ann], [foe("orc", Power.PINNING_STRIKE)])
    # Both hit: Ann's 4+8 against 4+5, and the orc's 4+5 against 4+4 plus the 1 that it lacks.
    fight.field.dm_momentum = 1
    play_round(fight, {Power.PINNING_STRIKE: {}}, ann=("orc", 8), orc=("ann", 5))
    assert (ann.momentum, fight.field.dm_momentum) == (1, 0)


def test_a_heros_pinning_strike_drains_the_dm():
    ann = hero("ann", "warlord", Power.PINNING_STRIKE)
    fight = start([ann], [foe("orc")], 5)
    play_round(fight, {Power.PINNING_STRIKE: {}}, ann=("orc", 8), orc=("ann", 4))
    assert (ann.momentum, fight.field.dm_momentum) == (0, 3)


def test_rage_raises_threat_for_the_fight_and_not_meat():
    orc = foe("orc", Power.RAGE, meat=99)
    fight = start(pair(), [orc], 4)
    for _ in range(2):
        play_round(fight, {Power.RAGE: {}}, ann=("orc", 12), bob=("orc", 12), orc=("ann", 1))
    assert (orc.pool, orc.meat) == (14, 99)


def test_a_heros_rage_lasts_one_round():
    ann = hero("ann", "warlord", Power.RAGE, momentum=2)
    fight = start([ann], [foe("orc", meat=99)])
    play_round(fight, {Power.RAGE: {}}, ann=("orc", 12), orc=("ann", 1))
    assert (fight.field.points(ann), ann.pool) == (14, 12)
    play_round(fight, ann=("orc", 0), orc=("ann", 0))
    assert fight.field.points(ann) == 12


@pytest.mark.parametrize(("class_name", "earned"), [("ardent", 0), ("shaman", 4)])
def test_sneaky_makes_half_nothing_and_full_half(class_name, earned):
    ann = hero("ann", class_name)
    fight = start([ann], [foe("orc", Power.SNEAKY)], 2)
    play_round(fight, {Power.SNEAKY: {}}, ann=("orc", 0), orc=("ann", 3))
    assert ann.momentum == earned


@pytest.mark.parametrize(("second", "defense", "left"), [("ann", 16, 0), ("bob", 14, 2)])
def test_teamwork_is_2_defense_for_one_payment_when_they_share_a_target(second, defense, left):
    foes = [foe(name, Power.TEAMWORK, attack=0, meat=99) for name in "ab"]
    fight = start(pair(), foes, 2)
    bids = {"ann": ("a", 12), "bob": ("b", 12), "a": ("ann", 0), "b": (second, 0)}
    turn = play_round(fight, {Power.TEAMWORK: {}}, **bids)
    assert clashes(turn, by_hero=True) == [("a", 16, defense), ("b", 16, defense)]
    assert fight.field.dm_momentum == left
