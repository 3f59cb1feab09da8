"""What a prompt shows, when an order acts, and what undoing and fleeing cannot buy."""

import pytest

from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents.bidder.bidder import bidders
from solo_gm.rulebooks.querulents.combat import round_steps, rounds
from solo_gm.rulebooks.querulents.combat.clashes import all_clashes
from solo_gm.rulebooks.querulents.combat.field import Stance
from solo_gm.rulebooks.querulents.combat.fight import Bid, RoundStage, Step
from solo_gm.rulebooks.querulents.combat.option_menu import option_question
from solo_gm.rulebooks.querulents.combat.powers import weaker_targets
from solo_gm.rulebooks.querulents.combat.tactics import Bidders, Move
from solo_gm.rulebooks.querulents.traits import Power, Special
from support.games import Table, campaign
from support.querulents import ARENA, Script, foe, hero, sample, start

COMPANIONS = bidders(Difficulty.FAIR).companions


def revealed(heroes, foes, dm_momentum=0, **bids):
    """A fight at the reveal. Each bid is a target, and the points on attack and on defense."""
    fight = start(heroes, foes, dm_momentum)
    fight.field.round = 1
    agenda = round_steps.agenda(fight.field)
    fight.agenda = [*agenda[agenda.index(Step(RoundStage.REVEAL)) + 1 :], Step(RoundStage.BID)]
    fight.field.targets = {who: [bid[0]] for who, bid in bids.items()}
    fight.bids, fight.revealed = {who: Bid(*bid[1:]) for who, bid in bids.items()}, True
    return fight


def play_on(fight, seed=0):
    rounds.play_on(fight, Bidders(Script({}), COMPANIONS, COMPANIONS), Turn(Streams(seed)))
    return fight


def notes(fight):
    return {each.label: each.note for each in option_question(fight, lambda act: act).menu}


def test_the_take_out_prompt_shows_who_would_pay_and_how_much():
    # Ann's 6+10 beats 4+0 by 12. The orc's 4+10 beats her 2 by 12, and the DM can pay her 10.
    fight = revealed(
        [hero("ann", "barbarian", player=True)],
        [foe("orc"), foe("imp")],
        ann=("orc", 10, 0),
        orc=("ann", 10, 0),
    )
    fight.bids["imp"], fight["ann"].traits = Bid(0, 0), []
    fight.agenda = [step for step in fight.agenda if step.what is not Special.STRIKER]
    assert play_on(fight).agenda[0].what is Move.TAKE_OUT
    assert notes(fight) == {
        "take out orc": "costs 9; ann ends on 3, DM 12",
        "pass": "ann must pay Momentum to stay in; ann ends on 2, DM 2",
    }


def test_a_preview_shows_a_loss_of_combat_pool():
    # The orc hits by 12. Ann has 6 Momentum from her own hit, so staying in takes 4 of her pool.
    fight = revealed(
        [hero("ann", "barbarian", momentum=2, player=True)],
        [foe("orc", defense=12)],
        ann=("orc", 10, 0),
        orc=("ann", 10, 0),
    )
    assert (
        notes(play_on(fight))["pass"] == "ann loses 4 Combat Pool to stay in; ann ends on 0, DM 2"
    )


def test_a_leaders_prompt_always_has_an_answer_besides_pass():
    prompts = 0
    for held in range(0, 16):
        for attack in (2, 6, 10):
            for player in ("ann", "bob"):
                ann, bob = hero("ann", "shaman", momentum=4), hero("bob", "druid", momentum=held)
                bids = {"ann": ("imp", attack, 10 - attack), "bob": ("orc", 5, 5)}
                bids |= {"orc": ("ann", 10, 0), "imp": ("bob", 10, 0)}
                fight = revealed([ann, bob], [foe("orc"), foe("imp")], 6, **bids)
                fight[player].player = True
                if play_on(fight).agenda[0].what is Special.LEADER:
                    prompts += 1
                    assert 1 < len(notes(fight)) <= 4
    assert prompts > 10


def test_a_companion_never_overlooks_a_save():
    for seed in range(20):
        ann, bob = hero("ann", "barbarian"), hero("bob", "warden", momentum=2)
        bids = {"ann": ("imp", 10, 0), "bob": ("imp", 0, 10)}
        bids |= {"orc": ("ann", 10, 0), "imp": ("bob", 0, 10)}
        fight = revealed([ann, bob], [foe("orc"), foe("imp", defense=6)], **bids)
        assert play_on(fight, seed)["ann"].pool == 10


def test_a_companion_leaves_a_guarded_foe_for_an_eager_one_unless_under_orders():
    bob = hero("bob", "warlord")
    field = start([hero("ann", "bard"), bob], [foe("orc"), foe("imp")]).field
    field.targets, field.tells = {"bob": ["orc"]}, {"orc": Stance.GUARD, "imp": Stance.PRESS}
    assert not COMPANIONS.second_look(field, bob)  # the orc would be free to go all in
    field.targets["ann"] = ["orc"]
    assert [plan.value for plan in COMPANIONS.second_look(field, bob)] == ["imp"]
    bob.quarry = "orc"
    assert not COMPANIONS.second_look(field, bob)


def test_follow_control_and_release_act_in_the_round_that_they_are_given():
    for target in ("first", "second"):
        table = Table(ARENA, heroes=3).play("attack drakes")
        _, second, third = (each.name for each in table.game.party.heroes)
        table.play(f"order {second} follow", f"control {third}", f"attack {target} 3")
        assert table.now.question.prompt.startswith(f"{third} has")
        mine, his, hers = table.play(f"release {third}").events("bids_revealed")[0]["heroes"]
        assert mine["targets"] == his["targets"] == [f"the {target} steel drake"]
        assert hers["rule"]


def dm_bids(game):
    [shown] = [each for each in game.head.events if each["type"] == "bids_revealed"]
    return [(bid["attack"], bid["defense"]) for bid in shown["dm"]]


def test_after_an_undo_the_dm_draws_afresh_but_the_same_bid_is_a_redo(tmp_path):
    with campaign(tmp_path / "a.sqlite", text=ARENA, heroes=3) as game:
        for line in ("attack drakes", "attack first 5"):
            answer(game, line)
        first, seen = game.head.id, set()
        answer(game, "undo")
        answer(game, "attack first 5")
        assert game.head.id == first
        # The DM cannot see the amount, so any change in its bids comes of a new draw.
        for amount in (0, 1, 2, 3, 4, 6, 7, 8):
            answer(game, "undo")
            answer(game, f"attack first {amount}")
            seen.add(tuple(dm_bids(game)))
        assert len(seen) > 1
        counter = game.now.game.streams.counters["dm"]
        for line in ("undo", "note so as to leave the line first", "attack first 8"):
            answer(game, line)
        assert game.now.game.streams.counters["dm"] > counter + 1000
        assert verify(game).difference is None


def test_foes_rally_when_the_heroes_flee_and_it_costs_time():
    table = Table(ARENA, heroes=3).play("go to the pit")
    table.game.party.fight["foe-0"].standing = False
    table.play("flee")
    assert (table.game.adventure.scene, table.game.adventure.clock) == ("yard", 1)
    field = table.play("go to the pit").game.party.fight.field
    assert len(field.side(False)) == 2 and table.events("foes_rallied")[0]["momentum"] == 5


def test_cull_the_weak_offers_a_mob_once_and_picks_a_minion_that_nobody_attacks():
    ann, bob = hero("ann", "shaman", Power.CULL_THE_WEAK, momentum=2), hero("bob", "shaman")
    bids = {"ann": ("orc", 9, 1), "bob": ("foe-0", 9, 1), "orc": ("ann", 0, 10)}
    fight = revealed([ann, bob], [foe("orc"), *sample("goblin-raider", 3)], **bids)
    fight.bids["mob-goblin-raider"] = Bid(8, 0)
    fight.clashes = all_clashes(fight)
    assert [each.target for each in weaker_targets(fight, ann)] == ["foe-1"]


def test_a_special_is_not_bought_unasked_if_it_would_cost_combat_pool():
    # The DM reaches 16 + 1, and a drain of 5 leaves it her 10. Her 4 Momentum spares 4 of her pool.
    ann = hero("ann", "druid", momentum=4, player=True)
    fight = revealed(
        [ann], [foe("orc", attack=4, defense=5)], 16, ann=("orc", 0, 10), orc=("ann", 10, 0)
    )
    rounds.play_on(fight, bidders(Difficulty.FAIR), Turn(Streams(0)))
    assert ann.momentum == 4 and not fight.bought


@pytest.mark.parametrize(("dm_momentum", "warned"), [(30, True), (0, False)])
def test_a_hero_is_warned_if_staying_in_would_only_bring_a_second_take_out(dm_momentum, warned):
    # Both foes have an opening. Ann can pay 10 once, and only a rich DM can make her pay again.
    ann = hero("ann", "barbarian", momentum=6 if warned else 10, player=True)
    ann.traits = []
    bids = {"ann": ("orc", 10, 0), "orc": ("ann", 5, 5), "imp": ("ann", 5, 5)}
    fight = revealed([ann], [foe("orc", defense=30), foe("imp")], dm_momentum, **bids)
    fight.agenda = [step for step in fight.agenda if step.what is not Special.STRIKER]
    assert ("cannot pay twice" in notes(play_on(fight))["avoid it"]) == warned
