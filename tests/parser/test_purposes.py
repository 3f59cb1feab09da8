"""What a plan is for where nothing bars the way, and ruses in a fight."""

import pytest

from solo_gm.core.errors import Refusal
from support.games import Table, in_town
from support.yard import YARD, yard

MARKET = """
[fights.rat]
foes = [{ kind = "gutter-goose" }]
surprise = []
won = { text = "It is beaten." }
fled = { text = "You run.", go = "back" }

[scenes.pen]
name = "The Pen"
text = "A pen."
happenings = [{ fight = "rat" }]
exits = [{ to = "market", way = "out" }]

[scenes.market]
name = "The Market"
text = "A market."
things = [
    { name = "the purse", look = "On a high hook." },
    { name = "the bell", look = "Brass." },
    { name = "the trough", look = "Stone." },
]
exits = [{ to = "lane", way = "to the lane" }, { to = "pen", way = "to the pen" }]

[[scenes.market.deeds]]
do = "ring the bell"
text = "Dong."

[[scenes.market.deeds]]
do = "climb for the purse"
approach = "climb"
target = "the purse"
test = "disengage"
success = { text = "It is yours.", take = "key" }
failure = { text = "It is not.", time = 1 }

[[scenes.market.people]]
name = "Dorcas"
look = "Aproned."
greeting = "Morning."
topics = [{ do = "buy the lamp", text = "Sold.", price = { coins = 1 }, take = "lamp" }]
"""


def market(*first):
    text = YARD.replace("SYSTEM", "fable").replace("TEST", "disengage")
    way = '{ to = "yard", way = "to the yard" }'
    text = text.replace(way, way + ', { to = "market", way = "to the market" }')
    return Table(text + MARKET).play(*first, "go to the market")


def test_a_lie_about_a_ware_is_one_try_at_stealing_it():
    line = "I lie to Dorcas that the lamp is cursed and must be taken away"
    table = market().play(line)
    assert table.now.question.prompt.startswith("A lie, to relieve Dorcas of the lamp")
    table.play("yes")
    with pytest.raises(Refusal):
        table.play("rob Dorcas")


def test_a_lie_about_the_price_is_a_haggle():
    table = in_town().play("I lie to the ironmonger that the guild always settles my bill")
    assert table.now.question.prompt.startswith("A lie, to get better terms from the ironmonger")


def test_a_threat_can_stand_in_for_a_deeds_test():
    table = market().play("I threaten Dorcas until she fetches down the purse")
    assert 'stands in for "climb for the purse"' in table.now.question.prompt
    assert table.now.ruling()["approach"] == "threaten"
    table.play("yes")
    assert not any("purse" in each.label for each in table.now.question.offers)


def test_an_act_on_a_deeds_thing_borrows_its_result_with_the_players_means():
    table = market("take the cord").play("I lasso the purse with my cord")
    ruling = table.now.ruling()
    assert (ruling["approach"], ruling["means"]) == ("tinker", ["the cord"])
    assert ruling["chance"] == pytest.approx(113 / 216)  # the best two of three dice make 9
    table.play("yes")
    assert not any("purse" in each.label for each in table.now.question.offers)


def test_an_act_on_a_free_deeds_thing_offers_the_deed():
    assert "ring the bell" in market().play("I waggle the bell about").now.question.prompt


def test_an_act_that_can_change_nothing_is_told_so():
    table = market().play("I push the trough round to face the morning sun")
    assert [each["manner"] for each in table.events("attempt_made")] == ["moot"]


@pytest.mark.parametrize(
    ("line", "approach"),
    [
        ("I fling the goose a provision", "bribe"),
        ("I fool the goose into pecking a post", "distract"),
    ],
)
def test_bait_and_tricks_are_ruled_on_in_a_fight(line, approach):
    assert market().play("go to the pen", line).now.ruling()["approach"] == approach


def test_picking_a_thing_up_to_read_it_is_no_plan_against_the_obstacle():
    table = yard().play("take the bottle", "go to the yard", "drop the bottle")
    assert table.play("I pick up the bottle and read the faded old label").now.ruling() is None
