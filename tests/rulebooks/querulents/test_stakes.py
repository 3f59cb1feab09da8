"""Aims, ground, prizes, knacks and the Heroes' Hall."""

from copy import copy

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.datafiles.problems import FileProblems
from solo_gm.narration.lines import Kind, sentences
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents.bidder.bidder import adviser, bidders
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import encounters
from solo_gm.rulebooks.querulents.combat.field import Habit, Stance
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.stakes.model import (
    AimKind,
    AimState,
    FightAim,
    Ground,
    GroundKind,
    Knack,
)
from solo_gm.tables.table import built_in_rows
from support.dice import logged
from support.games import Table
from support.querulents import ARENA, foe, hero, play_round, start

# A shaman is 4/4 with 10 points, and so is each foe. These bids tie every clash but the heroes'.
STANDOFF = {"ann": ("orc", 0), "orc": ("ann", 10), "imp": ("ann", 10)}


def fight_for(aim=None, ground=None, mark="", holder="orc", meat=99):
    fight = start([hero("ann", "shaman")], [foe("orc", meat=meat), foe("imp")])
    fight.field.aim = aim and FightAim(aim, "the mule", mark)
    fight.field.ground = ground and Ground(ground, holder)
    return fight


def test_holding_for_four_rounds_wins():
    fight = fight_for(AimKind.HOLD)
    for _ in range(4):
        assert not fight.over
        play_round(fight, **STANDOFF)
    assert (fight.field.aim.state, fight.field.side(False)) == ("met", [])


def test_a_hero_taken_out_breaks_the_line_and_the_fight_goes_on():
    ann, bob = hero("ann", "shaman"), hero("bob", "shaman")
    fight = start([ann, bob], [foe("orc", meat=99)])
    fight.field.aim, bob.pool = FightAim(AimKind.HOLD), 1
    play_round(fight, ann=("orc", 0), bob=("orc", 0), orc=("bob", 10))
    assert (bob.standing, fight.field.aim.state, fight.over) == (False, "failed", False)


def test_a_ward_takes_a_knock_unless_its_stalker_is_hit_and_the_third_costs_time():
    fight = fight_for(AimKind.PROTECT, mark="orc")
    play_round(fight, **STANDOFF | {"ann": ("orc", 1)})
    assert fight.field.aim.count == 0
    for _ in range(3):
        assert fight.field.aim.state == "open"
        play_round(fight, **STANDOFF)
    assert (fight.field.aim.state, fight.time, fight.over) == ("failed", 2, False)


def test_a_step_needs_a_hit_and_no_fewer_than_are_taken():
    fight = fight_for(AimKind.BREAK_THROUGH)
    play_round(fight, **STANDOFF)  # none landed
    play_round(fight, **STANDOFF | {"ann": ("orc", 1)})  # one landed, and two taken
    assert fight.field.aim.count == 0
    for _ in range(3):
        play_round(fight, ann=("orc", 1), orc=("ann", 10), imp=("ann", 0))
    assert (fight.field.aim.state, fight.over) == ("met", True)


def test_a_rite_ends_with_whoever_works_it_or_pays_the_dm_after_four_rounds():
    fight = fight_for(AimKind.STOP_RITE, mark="orc", meat=1)
    play_round(fight, **STANDOFF | {"ann": ("orc", 1)})
    assert (fight.field.aim.state, fight.over) == ("met", True)
    fight = fight_for(AimKind.STOP_RITE, mark="orc")
    for _ in range(4):
        assert fight.field.dm_momentum == 0
        play_round(fight, **STANDOFF)
    assert (fight.field.aim.state, fight.field.dm_momentum) == ("failed", 8)


@pytest.mark.parametrize(
    ("ground", "totals", "dm"),
    [
        (GroundKind.HEIGHT, (16, 4), 2),
        (GroundKind.COVER, (14, 6), 1),
        (GroundKind.FOOTING, (14, 4), 2),
    ],
)
def test_what_each_ground_gives(ground, totals, dm):
    fight = fight_for(ground=ground)
    mine, its, _ = logged(play_round(fight, **STANDOFF), "clashed")
    assert ((its.attack, mine.defense), fight.field.dm_momentum) == (totals, dm)


def test_a_hit_takes_the_ground_unless_its_holder_has_sure_feet():
    fight = fight_for(ground=GroundKind.FOOTING)
    play_round(fight, **STANDOFF | {"ann": ("orc", 4)})
    assert fight.field.ground.holder == "ann"
    fight.field.knacks, fight.field.dm_momentum = [Knack.SURE_FEET], 0
    play_round(fight, **STANDOFF | {"ann": ("orc", 4)})
    assert fight.field.ground.holder == "ann"
    play_round(fight, ann=("orc", 5), orc=("ann", 0), imp=("ann", 10))
    assert fight.field.ground.holder == "imp"


def arena(keys, **options):
    lines = "\n".join(f"fights.drakes.{each}" for each in keys)
    return Table(ARENA.replace("[scenes.yard]", f"{lines}\n[scenes.yard]"), **options)


PRIZE = 'prize = { name = "their banner", gain = { glory = 2 } }'


def finish(table):
    for each in table.game.party.fight.field.side(False):
        each.attack, each.defense, each.meat, each.pool = -20, -20, 0, 0
    while table.game.phase == "fight":
        table.play("1")
    return table


@pytest.mark.parametrize(("state", "glory"), [("open", 2), ("failed", 0)])
def test_a_prize_is_shown_first_and_is_lost_with_the_aim(state, glory):
    table = arena([PRIZE, 'aim = "hold"']).play("attack drakes")
    assert table.events("prize_shown")[0]["gains"] == ["2 glory"]
    assert table.now.question.prompt.startswith("Aim: hold with nobody out, 0 of 4")
    table.game.party.fight.field.aim = FightAim(AimKind.HOLD, state=AimState(state))
    assert finish(table).game.party.glory == glory


def test_an_unknown_aim_or_ground_is_named():
    with pytest.raises(FileProblems, match=r'(?s)no aim "?hld.*hold.*no ground "?bog'):
        arena(['aim = "hld"', 'ground = "bog"'])


def test_an_ability_seizes_the_ground_once_and_its_downside_pays_the_dm():
    table = arena(['ground = "height"'], heroes=1, quick=False)
    table.play("Isk", "warrior", "skill", "", "", "pass", "attack drakes")
    slow = copy(table)
    field = table.play("seize the high ground with Power").game.party.fight.field
    assert (field.ground.holder, field.fighters["hero-0"].momentum) == ("hero-0", 4)
    assert (field.dm_momentum, table.game.party.heroes[0].used) == (3, {"power": 1})
    assert not [each for each in table.now.question.offers if each.verb == "seize"]
    assert slow.play("seize the high ground with Skill").game.party.fight.field.dm_momentum == 0
    assert finish(slow).game.adventure.clock == 1


def in_town(glory):
    table = arena([PRIZE]).play("win", "", "", "War Cry", "go to town")
    table.game.party.glory = glory
    table.now.__dict__.pop("question", None)
    return table


def starts(table):
    return [each.momentum for each in table.game.party.fight.field.side(True)]


def test_a_knack_from_a_level_is_kept_and_one_from_the_hall_lasts_a_job():
    table = in_town(5).play("practise Quick Start")
    with pytest.raises(Refusal, match="takes 3 glory, and you have 2"):
        table.play("practise Sharp Eye")
    assert starts(table.play("begin Arena", "attack drakes")) == [3, 2, 2]
    finish(table).play("win", "", "", "go to town", "begin Arena", "attack drakes")
    assert starts(table) == [0, 2, 2]


def test_a_knack_can_be_mastered_and_a_boast_doubles_glory():
    table = in_town(12).play("master a knack", "Second Wind", "boast", "begin Arena")
    assert table.game.party.heroes[0].knacks == ["War Cry", "Second Wind"]
    assert finish(table.play("attack drakes")).game.party.glory == 4


def test_a_lone_hero_of_any_class_meets_two_foes():
    turn = Turn(Streams(1), built_in_rows())
    for name in CLASSES:
        for grade in encounters.Grade:
            assert len(encounters.build([QuerulentsHero("Isk", name, {})], grade, turn)) == 2


def test_the_dm_leaves_a_hero_who_only_defends_for_the_others():
    ann, bob, orc = hero("ann", "barbarian"), hero("bob", "warden"), foe("orc")
    field, dm = start([ann, bob], [orc]).field, bidders(Difficulty.FAIR).dm
    assert "ann" in {plan.value for plan in dm.targets(field, orc)}
    ann.habits = [Habit(1, 0)] * 3
    assert {plan.value for plan in dm.targets(field, orc)} == {"bob"}


def test_a_hint_takes_a_sure_win():
    # All in, 4+10 beats the best defense, 0+10, by 4, which with 6 in hand pays for Meat 9.
    ann = hero("ann", "shaman", momentum=6, player=True)
    field = start([ann], [foe("orc", defense=0)]).field
    field.round, field.targets, field.tells = 1, {"orc": ["ann"]}, {"orc": Stance.GUARD}
    best = adviser(Difficulty.FAIR).best_reply(field, ann)
    assert (best.attack >= 9, best.hits, best.fells) == (True, 100, 100)


def test_a_turn_tells_two_moments_of_a_round_and_joins_them():
    table = arena([], heroes=4)
    hit = {"type": "clashed", "result": "hit", "times": 1, "margin": 3, "attack_bid": 5}
    clashes = [("Bo", "imp", True), ("Al", "orc", True), ("Cy", "elf", False), ("Al", "orc", False)]
    events = [
        hit | {"hero": who, "foe": f"the {kind}", "player": who == "Al", "by_hero": by_hero}
        for who, kind, by_hero in clashes
    ]
    narrator = table.now.narrator()
    lines = [each for each in narrator.narrate(events) if each.kind is Kind.STORY]
    first, second = sentences(lines)
    turns = {"same_hero": True, "turned": True, "fortune": "bad"}
    [leads] = [each.story for each in narrator.wording["moment_link"] if each.when == turns]
    assert second.startswith(tuple(leads))
    assert not [name for name in ("Bo ", "Cy ", "the imp", "the elf") if name in first + second]
