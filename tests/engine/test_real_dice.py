import pytest

from solo_gm.campaign import verifying
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from support.games import WELL, Table, campaign

TO_THE_TEST = ("set dice manual", "go down", "frighten it off")


@pytest.mark.parametrize("typed", ["4 5", "4,5", "4+5", "45", "I rolled a 4 and a 5", "roll 4 5"])
def test_the_typed_faces_decide_the_test_and_no_die_is_drawn(typed):
    table = Table(WELL).play(*TO_THE_TEST)
    assert table.now.question.prompt == "Roll 2d6 to Test your Mettle, for 9 or more."
    drawn = table.game.streams.counters["dice"]
    table.play(typed)
    assert table.events("mettle_tested")[0]["roll"]["dice"] == [4, 5]
    assert table.game.adventure.ending == "wet"
    assert table.game.streams.counters["dice"] == drawn + 1  # the GM's d6 for the pay


@pytest.mark.parametrize(
    "typed", ["9", "11", "4 7", "0 3", "4 5 6", "-4 5", "2d6", "go up", "ask why?"]
)
def test_anything_but_two_faces_is_refused(typed):
    with pytest.raises(Refusal):
        Table(WELL).play(*TO_THE_TEST, typed)


@pytest.mark.parametrize("line", ["", "set dice auto"])
def test_the_gm_can_take_the_roll_back(line):
    manual, auto = Table(WELL).play(*TO_THE_TEST, line), Table(WELL).play(*TO_THE_TEST[1:])
    assert manual.events("mettle_tested") == auto.events("mettle_tested") != []


def test_a_waiting_roll_survives_a_restart_is_told_once_and_replays(tmp_path):
    path, told = tmp_path / "c.sqlite", []
    with campaign(path, text=WELL):
        pass
    for line in (*TO_THE_TEST, "note cocked die", "1 1"):
        with Campaign.open(path) as game:
            reply = answer(game, line)
            assert reply.ok
            told += [event["type"] for event in reply.events]
    with Campaign.open(path) as game:
        while game.now.game.rolling:
            told += [event["type"] for event in answer(game, "").events]
        assert (told.count("mettle_tested"), told.count("fight_began")) == (1, 1)
        assert "roll 1 1" in [turn.command for turn in game.journal.turns(game.head)]
        assert verifying.verify(game).difference is None
