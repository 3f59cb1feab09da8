import pytest

from solo_gm.core.errors import Refusal
from support.games import WELL, Table


def adventure(scenes, system="querulents"):
    return f"""
format = 1
id = "test"
title = "Test"
system = "{system}"
blurb = "A test."
start = "a"
goals = [{{ text = "Win." }}]
defeat = {{ text = "Beaten.", end = "late" }}
death = "late"
endings.won = {{ title = "Won", success = true, text = "Won." }}
endings.late = {{ title = "Late", success = false, text = "Late." }}
clock = {{ name = "Sand", size = 4, pace = 3, marks = [
    {{ at = 4, end = "late" }}, {{ at = 2, text = "Half gone.", set = "half" }},
] }}
scenes.z = {{ name = "Z", text = "Z.", deeds = [{{ do = "win", end = "won" }}], exits = [
    {{ to = "a", way = "back" }},
] }}
[scenes.a]
name = "A"
text = "A."
exits = [{{ to = "z", way = "on" }}]
{scenes}
"""


GATE = """
troubles.noise = { text = "They wake.", fight = "guards" }
[[scenes.a.challenges]]
text = "A gate."
[[scenes.a.challenges.approaches]]
do = "open the gate"
test = "barrier"
time = 1
by.power = "{hero} kicks it."
success = { text = "Open.", go = "z" }
failure = { text = "Ouch." }
[fights.guards]
foes = [{ kind = "goblin-archer" }]
fled = { text = "They lose you." }
"""


def warrior(scenes):
    """A lone hero with Power 2 and Skill 1."""
    return Table(adventure(scenes), heroes=1, quick=False).play(
        "Isk", "warrior", "skill", "", "", "pass"
    )


def test_the_clock_moves_with_travel_fires_its_marks_and_ends_the_adventure():
    table = Table(adventure(""))
    assert table.play("on", "back").game.adventure.clock == 0
    assert table.play("on").game.adventure.clock == 1
    assert table.play("wait").told == ["Half gone."]
    table.play("wait", "wait")
    assert (table.game.phase, table.game.adventure.ending) == ("epilogue", "late")
    assert table.now.public()["adventures_ended"] == 1


def test_after_the_epilogue_there_is_a_way_to_play_on():
    table = Table(adventure("")).play("on", "win", "", "", "", "begin again")
    assert (table.game.phase, table.game.adventure.seen) == ("exploring", ["a"])
    assert table.game.adventures_ended == 1


def test_a_challenge_bars_the_way():
    with pytest.raises(Refusal, match="in your way"):
        warrior(GATE).play("go on")


def test_a_downside_brings_its_trouble_before_the_heroes_move_on():
    table = warrior(GATE).play("power")
    assert table.told == ["Isk kicks it.", "Open.", "They wake."]
    assert (table.game.phase, table.game.adventure.downsides) == ("fight", ["noise"])
    table.fight_on()
    assert (table.game.adventure.scene, table.game.adventure.downsides) == ("z", [])


def test_fleeing_drops_what_the_heroes_meant_to_do_next():
    table = warrior(GATE).play("power", "flee")
    assert (table.game.adventure.scene, table.game.phase) == ("a", "aftermath")


def test_skill_takes_twice_the_time():
    assert warrior(GATE).play("with skill").game.adventure.clock == 2


def test_the_hard_way_is_a_setback_that_still_clears_the_way():
    table = warrior(GATE).play("hard way")
    assert (table.told, table.menu) == (["Ouch."], ["go on"])


def test_foes_fled_from_wait_in_their_scene_and_get_their_fallen_back():
    scenes = """
deeds = [{ do = "attack", when = "seen z", fight = "rats" }]
[fights.rats]
foes = [{ kind = "goblin-raider", count = 3 }, { kind = "goblin-archer", when = "heroes >= 2" }]
"""
    table = warrior(scenes).play("on", "back", "attack", "attack raider 12")
    while "flee" not in table.menu:
        table.play("1")
    assert table.play("flee").game.adventure.scene == "z"
    assert len(table.play("back").game.party.fight.field.side(False)) == 3


def test_a_talk_offers_each_topic_once():
    scenes = """
[[scenes.a.people]]
name = "Orla"
look = "Tired."
greeting = "Hello."
hails = true
topics = [
    { do = "talk about the bell", text = "It rings.", set = "bell" },
    { do = "talk about the rope", when = "bell", text = "It pulls." },
]
"""
    table = Table(adventure(scenes))
    assert (table.game.phase, table.menu) == ("talk", ["talk about the bell", "leave Orla"])
    assert table.play("ask Orla about the bell").menu == ["talk about the rope", "leave Orla"]
    assert table.play("rope").menu[-1] == "leave Orla"


def test_a_price_must_be_met_and_is_paid():
    scenes = """
deeds = [
    { do = "buy a hat", price = { coins = 2 } },
    { do = "search the gutter", gain = { coins = 3 } },
]"""
    table = Table(adventure(scenes, "fable"))
    with pytest.raises(Refusal, match="costs 2 coins"):
        table.play("buy hat")
    assert table.play("search", "buy hat").game.party.coins == 1


def test_a_perilous_camp_takes_time_and_draws_prowlers_on_a_1():
    scenes = """
prowlers = "rats"
deeds = [{ do = "fall", lose = { stamina = 9 } }]
[fights.rats]
foes = [{ kind = "gobling" }]
"""
    phases = set()
    for seed in range(30):
        table = Table(adventure(scenes, "fable"), seed=seed).play("fall", "rest")
        assert (table.game.phase, table.game.adventure.clock) == ("camp", 1)
        [watch] = table.play("eat").events("watch_kept")
        assert table.game.phase == ("fight" if watch["die"] == 1 else "camp")
        phases.add(table.game.phase)
    assert len(phases) == 2


def test_a_fatal_fall_ends_the_adventure_whatever_was_to_follow():
    scenes = 'deeds = [{ do = "fall", lose = { stamina = 21 }, end = "won" }]'
    assert Table(adventure(scenes, "fable")).play("fall").game.adventure.ending == "late"


def test_preparation_gives_advantage():
    table = Table(WELL).play("take lantern", "down", "frighten")
    assert table.events("mettle_tested")[0]["roll"]["advantages"] == ["the lantern"]


def test_a_mark_that_moves_the_heroes_overrides_the_move_that_brought_it_on():
    text = WELL.replace("marks = [", 'pace = 1\nmarks = [{ at = 1, go = "green" }, ')
    assert Table(text).play("go down").game.adventure.scene == "green"


def test_a_journey_goes_through_known_places_and_takes_their_time():
    table = Table(scenario="the-salt-stair").play("accept the job", "go causeway", "pay the toll")
    table.play("go beacon", "go wreck", "leave", "go to Brack Quay")
    assert [event["scene"] for event in table.events("scene_entered")] == [
        "beacon",
        "causeway",
        "quay",
    ]
    assert table.game.adventure.clock == 3  # six moves, at two to a segment
