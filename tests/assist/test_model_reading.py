"""A model names a move, and the engine and the player have the last word."""

import pytest

from solo_gm.commands import replies
from solo_gm.narration import layout
from support.games import WELL
from support.models import move

ODD = "xyzzy plugh"
REMARK = "tell Mrs Pell something"  # what the offline reader makes of it, in her presence


def test_a_line_that_can_be_read_offline_is_not_sent(seat, server):
    table = seat(retell=False)
    for line in ("ask about her husband", "look", "flee", "1", "note xyzzy", ""):
        table.say(line)
    assert not server.requests


@pytest.mark.parametrize(
    "reply",
    [
        move("choose", "talk about her husband"),
        move("Talk", "about her husband"),
        f"<think>{{hm}}</think>Sure!\n```json\n{move('talk', 'her husband')}\n```",
    ],
)
def test_talk_is_played_at_once_and_the_journal_has_the_command(seat, server, reply):
    table, server.script = seat(retell=False), [reply]
    assert table.say(f"husband {ODD} frobozz quux")[0].text == "(talk about her husband)"
    assert table.campaign.head.command == "talk about her husband"
    assert not server.script


def test_even_talk_is_put_to_the_player_if_nothing_in_the_line_backs_it(seat, server):
    table, server.script = seat(), [move("choose", "talk about her husband")]
    assert "Shall I play it?" in table.say(ODD)[0].text
    assert table.campaign.head.number == 0


@pytest.mark.parametrize(
    ("target", "kept"), [("attack second", 1), ("attack first", 1), ("flee", 2), ("", 2)]
)
def test_the_model_may_narrow_a_question_but_not_hide_it(seat, server, target, kept):
    text = WELL.replace('{ kind = "gobling" }', '{ kind = "gobling" }, { kind = "gobling" }')
    table = seat(text=text.replace('"lantern" }', '"lantern", fight = "gobling" }'), retell=False)
    table.say("take the lantern")
    server.script = [move("choose", target)]
    table.say("attack the dragon")
    assert not server.script and table.campaign.head.number == 1
    assert len(table.campaign.context.doubt.readings) == kept


def test_a_view_is_shown_and_takes_no_turn(seat, server):
    table, server.script = seat(), [move("inventory")]
    assert "You carry" in layout.text(table.say(ODD))
    assert table.campaign.head.number == 0


@pytest.mark.parametrize(
    ("before", "reply", "command"),
    [
        ([], move("wait"), "wait"),
        ([], move("go", "down the rope"), "go down the rope"),
        ([], move("take", "the lantern"), "take the lantern"),
        (["go down"], move("choose", "frighten it off"), "try to frighten it off"),
    ],
)
def test_any_other_move_is_put_to_the_player_first(seat, server, before, reply, command):
    table = seat(text=WELL, retell=False)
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
    table, server.script = seat(), [move("flee")]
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
    table = seat(retell=False)
    table.say("talk about her husband")
    verb, _, target = command.partition(" ")
    # Even when the player's line has lent it every word.
    for reply in (move(verb, target), move("choose", command)):
        server.script = [reply]
        table.say(f"{ODD} {'zz '.join(command.split())}zz")
        assert not server.script
        assert table.reply.understood == REMARK and not table.reply.leaving
        assert [event["type"] for event in table.reply.events] == ["answered"]
        assert not table.campaign.context.doubt
    assert table.campaign.head.number == 3 and table.campaign.journal.branch.name == "main"


@pytest.mark.parametrize(
    "reply",
    ["", "attack!", "{}", '{"verb": 3}', move("none"), move("try", "summon Bahamut \x1b[2J")],
)
def test_anything_else_leaves_the_offline_answer(seat, server, reply):
    table, server.script, offline = seat(retell=False), [reply], seat().campaign
    assert table.say(ODD)[-1] == replies.answer(offline, ODD).lines[-1]
    assert table.campaign.head.action == offline.head.action and not server.script


def test_requests_start_alike_so_that_they_are_cached(seat, server):
    table = seat(retell=False)
    for line in (ODD, "talk about her husband", "plugh xyzzy"):
        table.say(line)
    first, second = (each.body["messages"] for each in server.requests)
    assert first[:-1] == second[:-1] and first[-1] != second[-1]
