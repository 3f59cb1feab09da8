"""Plans with particulars of their own, in and out of fights, typed into small adventures."""

import pytest

from solo_gm.campaign.context import Context
from solo_gm.core.errors import Refusal
from solo_gm.parser.reader import read
from solo_gm.parser.readings import AskBack
from support.games import Table, campaign, play
from support.yard import YARD, yard

FIGHT = """
[fights.toll]
foes = [{ kind = "goblin-archer", count = 2 }]
surprise = []
won = { text = "They are beaten." }
fled = { text = "You run.", go = "ONWARD" }

[fights.more]
foes = [{ kind = "goblin-archer" }]
won = { text = "They are beaten." }
fled = { text = "You run.", go = "back" }

[scenes.shed]
name = "The Shed"
text = "A big clay pot stands under a sagging shelf."
happenings = [{ fight = "toll" }]
exits = [{ to = "lane", way = "to the lane" }, { to = "loft", way = "to the loft" }]

[scenes.loft]
name = "The Loft"
text = "A loft."
happenings = [{ fight = "more" }]
exits = [{ to = "shed", way = "down" }]
"""


def shed(onward="back"):
    text = YARD.replace("SYSTEM", "querulents").replace("TEST", "guard")
    way = '{ to = "yard", way = "to the yard" }'
    text = text.replace(way, way + ', { to = "shed", way = "to the shed" }')
    return text + FIGHT.replace("ONWARD", onward)


def in_a_fight(onward="back"):
    return Table(shed(onward)).play("go to the shed")


def reading(table, line):
    return read(line, Context().situation(table.now))


@pytest.mark.parametrize(
    ("line", "means"),
    [
        ("throw the clay pot at them", "the clay pot"),
        ("I pull the shelf down on them", "the shelf"),
        ("I kick the pot at the first archer", "the pot"),
        ("I throw my cloak over their heads", "your cloak"),
        ("I kick sand in their eyes", "a handful of sand"),
    ],
)
def test_a_stunt_can_use_what_is_only_described_or_worn(line, means):
    table = in_a_fight().play(line)
    assert table.now.ruling()["means"] == [means]
    assert table.play("yes").events("edge_pressed")


def test_a_stunt_with_scenery_is_saved_and_read_back(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=shed()) as game:
        play(game, "go to the shed")
        turn = play(game, "throw the clay pot at them")
        assert game.position(game.journal.turn(turn.id)).ruling()["means"] == ["the clay pot"]
        assert play(game, turn.command).action == turn.action


def test_a_tale_told_to_the_foes_is_a_parley():
    ruling = in_a_fight().play("I tell them we are the toll inspectors").now.ruling()
    assert (ruling["aim"], ruling["approach"]) == ("sway", "lie")


@pytest.mark.parametrize(("onward", "warned"), [("loft", True), ("back", False)])
def test_a_truce_warns_of_a_fight_that_it_leads_into(onward, warned):
    assert ("another fight" in in_a_fight(onward).play("parley").now.question.prompt) is warned


def test_a_plan_with_its_own_means_is_ruled_on_with_the_stock_choice_beside_it():
    table = yard().play("take the ladder", "go to the yard")
    plan = reading(table, "I sprint past the dog, fending its teeth off with the ladder")
    assert plan.command == "plan dash the dog with the ladder"
    assert plan.gloss == "get past the dog at a run, using the ladder"
    plan = reading(table, "I run for it, flapping my elbows and crowing like a cockerel at dawn")
    assert plan.command == "plan dash the dog"
    assert plan.others[0].command == "try to outrun the dog" and not plan.others[2:]


def test_how_offers_a_few_ways_in_plain_words():
    with pytest.raises(AskBack) as asked:
        yard().play("take the ladder", "go to the yard", "do something clever with the ladder")
    labels = [each.label for each in asked.value.readings if each.label]
    assert "by climbing" in labels and len(labels) <= 6


def at_the_table(*lines, system="fable"):
    table = Table(system=system).play("abandon the job")
    return table.play(next(e for e in table.menu if e.startswith("go to")), *lines)


def test_a_word_that_two_things_share_names_only_the_one_that_it_describes():
    table = at_the_table("scene a shed", "there is a golden crown and a golden cup")
    table.play("take the crown", "take the cup", "there is a locked door")
    table.play("I prise the door open with the golden cup")
    assert table.now.ruling()["means"] == ["the golden cup"]


def test_nothing_is_spent_on_stealing_what_is_not_here():
    with pytest.raises(Refusal, match="ledger"):
        at_the_table("scene a shed", "I steal a ledger")


def test_a_head_start_is_kept_until_there_is_a_fight():
    table = yard("querulents").play("take the ladder", "go to the yard")
    table.play("plan climb with the ladder", "yes", "go indoors", "sit down")
    assert table.game.adventure.ending == "in" and table.game.party.edge
