import dataclasses
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.bidder import splits, targets
from solo_gm.rulebooks.querulents.bidder.bidder import bidders
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import encounters, rounds
from solo_gm.rulebooks.querulents.combat.field import Field, Habit, Order, Stance
from solo_gm.rulebooks.querulents.combat.fight import RoundStage
from solo_gm.rulebooks.querulents.simulation import (
    POLICIES,
    Matchup,
    bouts,
    fight_once,
    muster,
    policy_for,
)
from solo_gm.rulebooks.querulents.traits import Power
from solo_gm.simulation.tally import tally
from solo_gm.tables.table import built_in_rows
from support.dice import logged
from support.querulents import foe, hero, start

HARD = bidders(Difficulty.HARD).dm
CLASS_NAMES = st.sampled_from(list(CLASSES))


def facing(heroes, foes, **aims):
    field = start(heroes, foes).field
    field.round, field.targets = 1, {who: [whom] for who, whom in aims.items()}
    return field


def mean_attack(plans):
    return sum(plan.value * plan.weight for plan in plans) / sum(plan.weight for plan in plans)


def test_the_field_has_no_place_for_a_bid():
    assert not [each.name for each in dataclasses.fields(Field) if "bid" in each.name]


@settings(max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    classes=st.lists(CLASS_NAMES, min_size=1, max_size=4),
    difficulty=st.sampled_from(Difficulty),
    rounds_before=st.integers(0, 2),
)
def test_the_heroes_bids_never_change_the_dms(seed, classes, difficulty, rounds_before):
    def dm_bids(share):
        turn, both = Turn(Streams(seed), built_in_rows()), bidders(difficulty)
        heroes = [hero(f"hero-{n}", name, player=True) for n, name in enumerate(classes)]
        foes = [("foe", encounters.random_dmc(3, dmcs.Rank.ELITE, turn)) for _ in heroes]
        fight = start(heroes, dmcs.make_fighters(foes))
        rounds.play_on(fight, both, turn)
        while fight.agenda and len(logged(turn, "bids_revealed")) <= rounds_before:
            step = fight.agenda[0]
            if step.what is RoundStage.BID:
                points = fight.field.points(fight[step.who])
                attack = points * (share if fight.field.round > rounds_before else 2) // 10
                rounds.bid(fight, [fight.field.side(False)[0].id], attack, turn)
            else:
                rounds.round_steps.choose(fight, rounds.round_steps.options(fight, step)[0], turn)
            rounds.play_on(fight, both, turn)
        return [event.dm for event in logged(turn, "bids_revealed")][: rounds_before + 1]

    assert dm_bids(0) == dm_bids(5) == dm_bids(10)


@pytest.mark.parametrize("class_name", CLASSES)
@settings(max_examples=8)
@given(
    seed=st.integers(0, 10**6),
    others=st.lists(CLASS_NAMES, max_size=3),
    level=st.integers(1, 10),
    foes=st.lists(st.sampled_from(list(dmcs.SAMPLES)), max_size=8),
    difficulty=st.sampled_from(Difficulty),
    policy=st.sampled_from(list(POLICIES)),
)
def test_momentum_pools_and_spends_stay_in_bounds(
    class_name, seed, others, level, foes, difficulty, policy
):
    class Watched(Turn):
        """Checks the fight after everything that happens in it."""

        fight = None

        def log(self, event):
            super().log(event)
            if self.fight:
                check(self.fight, event)

    def check(fight, event):
        field = fight.field
        assert field.dm_momentum >= 0
        for each in field.fighters.values():
            assert each.momentum >= 0 and each.pool >= 0
            assert not each.is_hero or each.pool <= each.original_pool
        if event.type == "bids_revealed":
            assert sum(bid.attack + bid.defense for bid in event.dm) <= 10 * (1 + len(others))
            for each in field.leaders(False) + field.side(True):
                bid = fight.bids[each.group]
                assert min(bid.attack, bid.defense, bid.held) >= 0 and bid.held <= 2
                assert bid.attack + bid.defense + bid.held <= field.points(each)

    turn = Watched(Streams(seed), built_in_rows())
    match = Matchup(classes=[class_name, *others], level=level, foes=foes, policy=policy)
    turn.fight = muster(match, turn)
    both = dataclasses.replace(bidders(difficulty), companions=policy_for(policy, difficulty))
    rounds.play_on(turn.fight, both, turn)
    assert turn.fight.over and logged(turn, "bids_revealed")


def test_a_foe_that_nobody_attacks_wastes_nothing_on_defense():
    ann, a, b = hero("ann", "warlord"), foe("a"), foe("b")
    field = facing([ann], [a, b], ann="b", a="ann", b="ann")
    assert mean_attack(HARD.splits(field, a, 10, Stance.GUARD)) > 9.5


def test_a_repeated_pattern_is_punished():
    def attack_against(tenths):
        ann, bob, a, b = hero("ann", "warlord"), hero("bob", "warlord"), foe("a"), foe("b")
        ann.habits = bob.habits = [Habit(1, tenths)] * 12
        field = facing([ann, bob], [a, b], ann="a", bob="b", a="ann", b="bob")
        return mean_attack(HARD.splits(field, a, 10))

    # Ann's all-out 4+12 pays for a Take Out unless at least 4 of the 10 points are on defense.
    assert attack_against(10) <= 6
    assert attack_against(10) != attack_against(0)


def test_a_brute_presses_more_than_a_soldier():
    def attack_of(temperament):
        ann, bob, a, b = hero("ann", "warlord"), hero("bob", "warlord"), foe("a"), foe("b")
        a.temperament = temperament
        field = facing([ann, bob], [a, b], ann="a", bob="b", a="bob", b="ann")
        return mean_attack(bidders(Difficulty.FAIR).dm.splits(field, a, 10))

    assert attack_of("brute") > attack_of("soldier")


def test_a_companion_keeps_to_a_standing_order():
    ann, bob = hero("ann", "warlord", player=True), hero("bob", "warlord")
    field = facing([ann, bob], [foe("a"), foe("b")], ann="b", a="bob", b="bob")
    companion = bidders(Difficulty.FAIR).companions
    for order, attack in ((Order.PRESS, 12), (Order.GUARD, 0)):
        bob.order = order
        assert [plan.value for plan in companion.splits(field, bob, 12)] == [attack]
    bob.order = Order.FOLLOW
    assert [plan.value for plan in companion.targets(field, bob)] == ["b"]


def test_rage_is_not_bought_when_the_threat_pool_could_not_use_it():
    turn = Turn(Streams(1))
    fight = start([hero("ann", "dervish")], [foe("orc", Power.RAGE, meat=60)], dm_momentum=4)
    rounds.play_on(fight, bidders(Difficulty.HARD), turn)
    assert not [event for event in logged(turn, "trait_used") if event.trait == Power.RAGE]


@pytest.mark.parametrize("difficulty", [Difficulty.FAIR, Difficulty.HARD])
def test_tells_are_usually_true_and_sometimes_a_bluff(difficulty):
    turn = Turn(Streams(1), built_in_rows())
    for _ in range(40):
        fight_once(Matchup(difficulty=difficulty), turn)
    bluffs = Counter(bid.bluffed for event in logged(turn, "bids_revealed") for bid in event.dm)
    assert 0.05 < bluffs[True] / bluffs.total() < 0.4


def test_difficulties_rise_and_nobody_stalls_against_a_turtle():
    even, turtle = (
        [tally(bouts(Matchup(difficulty=each, policy=policy), 60, 1)) for each in Difficulty]
        for policy in ("even", "all-defense")
    )
    assert even[0]["hero_wins"] > 0.6 and even[2]["hero_wins"] < 0.15
    assert max(each["max_rounds"] for each in even + turtle) <= 20


def test_every_rule_can_be_explained():
    wording = built_in_wording("querulents")
    for passage, fact, names in (
        ("split_rule", "rule", list(splits.RULES)),
        ("target_rule", "target_rule", [r.name for r in targets.RULES if r.weights["hard"]]),
    ):
        assert set(names) <= {each.when[fact] for each in wording[passage]}
