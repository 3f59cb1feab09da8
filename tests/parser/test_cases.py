"""Lines that were once played on a guess, or not understood at all."""

import pytest

from solo_gm.commands.replies import answer
from solo_gm.narration import layout
from solo_gm.parser.readings import AskBack, View
from support.games import Table, campaign
from support.plans import FOLDER, score

HIRED = ("accept the job",)
TOLL = (*HIRED, "go along the causeway")
FIGHT = (*TOLL, "set skill 9", "attack the gnoll")
TOWN = ("set coins 9", "set luck 1", "abandon the job", "go to town")


@pytest.fixture
def after(tmp_path):
    with campaign(tmp_path / "c.sqlite", scenario="the-salt-stair") as game:

        def play(*lines):
            replies = [answer(game, line) for line in lines]
            return game, replies[-1]

        yield play


def standing(game):
    adventure = game.now.game.adventure
    return game.now.game.party, adventure.scene, adventure.flags, adventure.clock


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ((), "accept the job? no way"),
        ((), "I'll do it, but I want five coins up front"),
        ((), "maybe I'll accept the job"),
        (("x lettr",), "oops letter"),
        ((), "4 5"),
        (HIRED, "exit"),
        (HIRED, "restart"),
        (HIRED, "blorp the thing"),
        (HIRED, "free the slaves"),
        (HIRED, "I wait a long moment and think of home."),
        (HIRED, "brb, kettle's on"),
        (TOLL, "bribe the gnoll with my sword"),
        (TOLL, "I'll pay the toll if he says please"),
        (TOLL, "the gnoll has a heart attack and dies"),
        (TOWN, "I want to buy a tavern"),
    ],
)
def test_it_costs_nothing_and_moves_nothing(after, before, line):
    game, _ = after("look", *before)
    was = standing(game)
    _, reply = after(line)
    assert standing(game) == was and not reply.leaving
    assert "to wait" not in layout.text(reply.lines)


@pytest.mark.parametrize(
    ("before", "line", "understood"),
    [
        ((), "Noticed anything strange lately?", "ask Mrs Pell for news"),
        (
            (),
            "Have you ever heard of a slaver called Captain Rook?",
            "ask Mrs Pell about Captain Rook",
        ),
        ((), "I'll do it, but I want five coins up front", "haggle with Mrs Pell"),
        ((), "Gannet, have you seen a girl called Ilse? Red hair", "ask Gannet about Ilse"),
        ((), "pocket a few of the spoons", "take the spoons"),
        ((), "grab some seaweed off the beach for my net spell", "forage a twist of seaweed"),
        ((), "/remember X", "note X"),
        ((*HIRED, "x lettr blah"), "oops letter", "look at Mrs Pell's letter"),
        (HIRED, "forge the letter to name somebody else", "forge Mrs Pell's letter"),
        (
            FIGHT,
            "I shove the wardrobe over on top of him",
            "plan force with the wardrobe",
        ),
        (
            FIGHT,
            "knock him out with the butt of the spear, I don't want to kill him",
            "subdue gnoll",
        ),
    ],
)
def test_it_is_understood(after, before, line, understood):
    assert after(*before, line)[1].understood.startswith(understood)


def test_readings_are_whole_commands_and_one_key_answers(after):
    game, reply = after("accept the job? no way")
    assert not reply.ok and game.context.readings[0] == "try to accept the job"
    assert after("y")[1].understood == "try to accept the job" and game.context.readings == []


@pytest.mark.parametrize(
    ("before", "line"), [(HIRED, "dismiss Dob"), (FIGHT, "Dob, attack the gnoll")]
)
def test_a_companion_who_is_not_here_is_not_taken_for_anybody_else(after, before, line):
    game, _ = after(*before)
    turn = game.head.number
    assert 'Nobody called "Dob"' in layout.text(after(line)[1].lines)
    assert game.head.number == turn


def test_a_prisoner_can_be_asked_and_robbed_with_an_obstacle_in_the_way():
    table = Table(system="querulents", scenario="the-goblin-toll").play(
        "go north", "set momentum 30", "attack prodder 12", "pass", "spare prodder"
    )
    assert table.now.stage.obstacle
    assert table.read("ask the prisoner about the bridge").startswith("ask ")
    assert table.read("rob the prisoner").startswith("rob ")


def test_a_reading_that_only_shows_something_can_be_picked_by_its_number(after):
    game, _ = after(*HIRED)
    situation = game.context.situation(game.now)
    game.context.doubt = AskBack("Do you mean:", [View("inventory")])
    assert after(str(len(situation.question.menu) + 1))[1].understood == "inventory"


def test_two_moves_are_both_played_unless_something_happens(after):
    game, _ = after(*HIRED, "take the spoons and go along the causeway")
    assert game.now.game.adventure.scene == "causeway" and game.now.game.things
    game, reply = after(
        "undo", "undo", "talk about her husband", "coax the quarrel and go along the causeway"
    )
    assert game.now.game.adventure.scene == "quay"
    assert "can come next" in layout.text(reply.lines)


def test_the_working_plans_are_ruled_on_well_enough():
    """A guard against slipping back. docs/measurements.md has figures for unseen plans."""
    assert sum(each.at_once for each in score(FOLDER / "working.toml")) >= 65


def test_to_take_a_road_is_to_go_along_it(after):
    game, _ = after(*HIRED, "take the causeway")
    assert game.now.game.adventure.scene == "causeway"


@pytest.mark.parametrize(
    ("line", "scene"), [("Yes, the first", "causeway"), ("aye, second", "mud")]
)
def test_a_yes_may_come_before_the_place_of_a_reading(after, line, scene):
    game, _ = after(*HIRED, "the mud maybe, or the causeway", line)
    assert game.now.game.adventure.scene == scene
