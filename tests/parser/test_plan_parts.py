"""Which words of a line are the plan: not what is only said, nor what is only passed."""

from contextlib import suppress

import pytest

from solo_gm.core.errors import Refusal
from support.games import Table
from support.yard import YARD, yard

TOLL = ("accept the job", "go along the causeway")
PORTER = """
[[scenes.yard.people]]
name = "the porter"
look = "Idle."
greeting = "Morning."
topics = [{ do = "talk about the dog", text = "Not mine." }]
"""


def quay(*lines):
    return Table(scenario="the-salt-stair").play(*lines)


def carried_off(*lines):
    """The first of a few games in which the theft that the lines propose is not seen."""
    games = (
        Table(scenario="the-salt-stair", seed=seed).play(*lines, "yes with luck")
        for seed in range(20)
    )
    return next(each for each in games if each.events("plan_settled")[0]["passed"])


def ruling(table):
    found = table.now.ruling()
    return found["approach"], found["means"]


@pytest.mark.parametrize(
    ("line", "approach"),
    [
        ("I tell the gnoll that wolves are near and he should climb the wardrobe", "lie"),
        ("I inform him that his mother paid for us on Tuesday", "lie"),
        ("I tell the gnoll that he must pay me or swim home", "lie"),
        ("I tell him I will smash the wardrobe to bits", "threaten"),
        ("I threaten to burn his wardrobe", "threaten"),
    ],
)
def test_what_is_said_is_not_done(line, approach):
    assert ruling(quay(*TOLL, line)) == (approach, [])


def test_what_is_done_after_speaking_is_still_done():
    assert ruling(quay(*TOLL, "I say goodbye to him and sprint past, hooting wildly"))[0] == "dash"


def test_a_place_that_is_only_passed_is_no_means():
    table = yard().play("go to the yard", "I tiptoe past the cart on my way in")
    assert ruling(table) == ("sneak", [])


def test_a_thing_that_would_help_a_written_deed_is_not_dropped():
    oiled = YARD.replace('["portable", "long", "flammable"]', '["portable", "broad"]')
    table = Table(oiled.replace("SYSTEM", "fable").replace("TEST", "disengage"))
    table.play("take the ladder", "go to the yard", "I sprint past the dog with the ladder")
    assert ruling(table) == ("dash", ["the ladder"])


def test_an_odd_use_of_a_thing_is_a_contrivance():
    table = yard().play("take the cord", "go to the yard", "I festoon the dog in the cord")
    assert ruling(table) == ("tinker", ["the cord"])


@pytest.mark.parametrize("line", ["I swipe the shears", "I take the shears while she is busy"])
def test_a_ware_can_be_stolen_and_is_not_paid_for(line):
    assert "relieve Gannet of the shears" in quay(line).now.question.prompt
    table = carried_off("set coins 5", line)
    assert "shears" in table.game.adventure.items
    assert table.now.stage.rules.resources.amount(table.game.party, "coins") == 5
    assert "buy the shears" not in table.play("talk to Gannet").menu


def test_the_ironmonger_can_be_robbed_of_what_is_named():
    table = carried_off("abandon the job", "go to town", "I pinch a crowbar")
    assert [each.name for each in table.game.things] == ["a crowbar"]


def test_a_bystander_is_robbed_though_something_is_in_the_way():
    text = YARD.replace("[[scenes.yard.challenges]]", PORTER + "\n[[scenes.yard.challenges]]")
    table = Table(text.replace("SYSTEM", "fable").replace("TEST", "disengage"))
    assert table.play("go to the yard").read("I filch the porter's purse") == "rob the porter"


def test_to_creep_along_a_way_out_is_to_go():
    assert yard().read("I creep softly into the yard") == "go to the yard"


def test_a_climb_is_scouting_only_if_it_is_for_the_view():
    assert (
        quay("accept the job", "I climb the stall to see what is ahead").now.ruling()["aim"]
        == "learn"
    )
    assert not quay("accept the job", "I climb the stall and strike a noble pose").now.ruling()


def test_a_tool_is_not_taken_for_what_it_breaks():
    with pytest.raises(Refusal, match="pond"):
        yard().play("smash the pond with the bottle")
    assert "break the bottle" not in yard().read("smash it with the bottle")


def test_the_ability_that_a_plan_calls_on_is_offered_first():
    table = yard("querulents", heroes=3).play("go to the yard")
    party = table.game.party
    for ability in {each for hero in party.heroes for each in hero.abilities}:
        table.play(f"plan climb with {ability}")
        assert table.now.question.menu[0].action.spend == (ability,)


def test_a_companion_who_is_named_spends_an_ability_of_their_own():
    table = yard("querulents", heroes=2).play("go to the yard")
    name = table.game.party.heroes[1].name
    table.play(f"{name} hogties the dog and sits on it, humming")
    assert table.now.question.menu[0].odds.startswith(name)


def test_the_verb_of_speaking_outweighs_what_comes_before_it():
    line = "I point out his muddy boots and threaten to smash them"
    assert ruling(quay(*TOLL, line))[0] == "threaten"


def test_to_cut_what_a_guard_wears_is_a_trick_and_to_cut_him_is_a_fight():
    assert ruling(quay(*TOLL, "I slice his braces so his trousers drop"))[0] == "tinker"
    with pytest.raises(Refusal, match="fight"):
        quay(*TOLL, "plan cut the gnoll")


def test_gold_that_is_taken_is_not_the_heroes_own():
    with pytest.raises(Refusal) as refused:
        quay("set coins 3", "I take the gold")
    assert "your coins" not in str(refused.value)


def test_a_blow_at_a_thing_starts_no_fight_with_its_owner():
    table = quay(*TOLL)
    with suppress(Refusal):
        table.play("I stab the wardrobe")
    assert table.game.adventure.battle is None
