"""A model puts a line as a command, and the engine and the player have the last word."""

import pytest

from solo_gm.commands import replies
from solo_gm.narration import layout
from support.games import WELL

ODD = "xyzzy plugh"
REMARK = "tell Mrs Pell something"  # what the offline reader makes of it, in her presence
TWO_GOBLINGS = WELL.replace('{ kind = "gobling" }', '{ kind = "gobling" }, { kind = "gobling" }')


@pytest.fixture
def seat(seat):
    return lambda *adventure, **chosen: seat(*adventure, voice=False, retell=False, **chosen)


@pytest.fixture
def at_the_toll(seat):
    table = seat()
    for line in ("try to accept the job", "go along the causeway"):
        table.say(line)
    return table


def test_a_line_that_can_be_read_offline_is_not_sent(at_the_toll, server):
    for line in ("look", "flee", "note xyzzy", "", "plan", "plan climb", "no", "1"):
        at_the_toll.say(line)
    assert not server.requests


@pytest.mark.parametrize(
    "reply",
    [
        "talk about her husband",
        'Command: "Talk about her husband."',
        "<think>{hm}</think>Sure, here it is:\n```text\ntalk about her husband\n```",
        "It could be the ankle, but no.</think>talk about her husband",
    ],
)
def test_talk_is_played_at_once_and_the_journal_has_the_command(seat, server, reply):
    table, server.script = seat(), [reply]
    assert table.say(f"husband {ODD} frobozz quux")[0].text == "(talk about her husband)"
    assert table.campaign.head.command == "talk about her husband"
    assert not server.script


def test_even_talk_is_put_to_the_player_if_nothing_in_the_line_backs_it(seat, server):
    table, server.script = seat(), ["talk about her husband"]
    assert "Shall I play it?" in table.say(ODD)[0].text
    assert table.campaign.head.number == 0


def test_a_remark_can_be_read_as_a_question(seat, server):
    table, server.script = seat(), ["ask Mrs Pell for advice"]
    table.say(ODD)
    assert table.reply.understood == "ask Mrs Pell for advice" and table.reply.events[0]["knew"]
    assert table.campaign.head.typed == ODD


def test_a_plan_is_ruled_on_and_spends_nothing_until_the_player_agrees(at_the_toll, server):
    table, server.script = at_the_toll, ["plan distract with the licence"]
    party = table.campaign.now.game.party
    table.say(ODD)
    ruling = table.campaign.now.ruling()
    assert (ruling["approach"], ruling["target"]) == ("distract", "the gnoll")
    assert ruling["means"] == ["the licence"] and table.campaign.now.game.party == party
    assert "In the way: the gnoll" in server.requests[0].asked
    table.say("yes")
    assert "plan_settled" in [event["type"] for event in table.reply.events]


def test_at_an_obstacle_even_talk_is_put_to_the_player(at_the_toll, server):
    server.script, turn = ["ask the gnoll for advice"], at_the_toll.campaign.head.number
    at_the_toll.say(ODD)
    assert "ask the gnoll for advice" in at_the_toll.campaign.context.readings
    assert at_the_toll.campaign.head.number == turn


def test_a_plan_that_cannot_work_is_refused_with_the_engines_reason(at_the_toll, server):
    reason = at_the_toll.say("plan swim")[0].text
    server.script = ["plan swim"]
    assert at_the_toll.say(ODD)[0].text == f"The model reads that as: plan swim. {reason}"
    assert not at_the_toll.campaign.now.ruling()


def test_the_model_cannot_lend_a_plan_a_means_of_its_own(at_the_toll, server):
    server.script = ["plan climb with a flying carpet"]
    assert "carpet" not in layout.text(at_the_toll.say(ODD))
    assert at_the_toll.campaign.now.ruling()["means"] == []


@pytest.mark.parametrize("reply", ["attack second", "attack first", "flee", "none"])
def test_the_model_may_reorder_a_question_but_not_hide_it(seat, server, reply):
    table = seat(text=TWO_GOBLINGS.replace('"lantern" }', '"lantern", fight = "gobling" }'))
    table.say("take the lantern")
    server.script = [reply]
    table.say("attack the dragon")
    assert not server.script and table.campaign.head.number == 1
    readings = table.campaign.context.readings
    assert [each.split()[0] for each in readings[:2]] == ["attack", "attack"]
    assert ("second" in readings[0]) == ("second" in reply)


def test_a_view_is_shown_and_takes_no_turn(seat, server):
    table, server.script = seat(text=WELL), ["inventory"]
    assert "You carry" in layout.text(table.say(ODD))
    assert table.campaign.head.number == 0


@pytest.mark.parametrize(
    ("before", "reply", "command"),
    [
        ([], "wait", "wait"),
        ([], "go down the rope", "go down the rope"),
        ([], "take the lantern", "take the lantern"),
        (["go down"], "frighten it off", "try to frighten it off"),
    ],
)
def test_any_other_move_is_put_to_the_player_first(seat, server, before, reply, command):
    table = seat(text=WELL)
    for line in before:
        table.say(line)
    for answer, turns in (("no", 0), ("yes", 1)):
        server.script = [reply]
        assert "Shall I play it?" in table.say(ODD)[0].text
        assert not table.reply.ok and table.campaign.head.number == len(before)
        table.say(answer)
        assert table.campaign.head.number == len(before) + turns
    assert table.campaign.head.command == command


def test_an_illegal_command_is_refused_by_the_engine(seat, server):
    table, server.script = seat(text=WELL), ["flee"]
    assert "reads that as: flee. Nothing is after you." in table.say(ODD)[0].text
    assert not table.reply.ok and table.campaign.head.number == 0


@pytest.mark.parametrize(
    "command",
    [
        *("set luck 9", "add item sword", "remove item sword", "forget Pell", "note hello"),
        *("undo", "redo", "branch name other", "quit", "abandon the job", "roll 2d6", "ask is it"),
    ],
)
def test_the_model_cannot_reach_a_command_about_the_game(seat, server, command):
    table = seat()
    table.say("talk about her husband")
    server.script = [command]
    # Even when the player's line has lent it every word.
    table.say(f"{ODD} {'zz '.join(command.split())}zz")
    assert not server.script
    assert table.reply.understood == REMARK and not table.reply.leaving
    assert [event["type"] for event in table.reply.events] == ["answered"]
    assert not table.campaign.context.doubt
    assert table.campaign.head.number == 2 and table.campaign.journal.branch.name == "main"


@pytest.mark.parametrize(
    "reply", ["", "{}", '{"verb": 3}', "none", "None.", "try to summon Bahamut \x1b[2J", "la " * 99]
)
def test_anything_else_leaves_the_offline_answer(seat, server, reply):
    table, server.script, offline = seat(), [reply], seat().campaign
    assert table.say(ODD)[-1] == replies.answer(offline, ODD).lines[-1]
    assert table.campaign.head.action == offline.head.action and not server.script


def test_requests_start_alike_so_that_they_are_cached(seat, server):
    table = seat()
    for line in (ODD, "talk about her husband", "plugh xyzzy"):
        table.say(line)
    first, second = (each.body["messages"] for each in server.requests)
    assert first[:-1] == second[:-1] and first[-1] != second[-1]
