"""Lines of several sentences: speech beside a move, two moves, and answers that go on."""

import pytest

from solo_gm.commands.replies import answer
from solo_gm.core.streams import Streams
from solo_gm.export.formats import Format
from solo_gm.narration.lines import Kind
from solo_gm.simulation.players import careful
from support.exports import exported
from support.games import campaign

HIRED = ("accept the job", "leave Mrs Pell")
TOLL = (*HIRED, "go along the causeway")


@pytest.fixture
def played(tmp_path):
    with campaign(tmp_path / "c.sqlite", "fable", scenario="the-salt-stair") as game:

        def play(*lines):
            for line in lines:
                answer(game, line)
            return game

        yield play


def commands(game):
    return [turn.command for turn in game.recent(game.head.number)][::-1]


@pytest.mark.parametrize(
    "line",
    [
        '"No time like the present!" I set off along the causeway.',
        'I square my shoulders and take the causeway. "Wish me well!"',
        "No time for gossip, alas. I head along the causeway.",
    ],
)
def test_the_one_move_among_a_lines_parts_is_played(played, line):
    assert played(*HIRED, line).now.game.adventure.scene == "causeway"


@pytest.mark.parametrize(
    "line",
    [
        "I accept the job. No, wait.",
        "If the pay is doubled, I accept the job.",
        "Before I accept, what is the pay?",
    ],
)
def test_a_move_that_the_rest_of_the_line_puts_off_is_not_played(played, line):
    assert "hired" not in played(line).now.game.adventure.flags


def test_two_moves_are_played_in_order_and_the_book_tells_their_line_once(played):
    line = "I buy the rope, and then I set off along the causeway."
    game = played(*HIRED, "talk to Gannet", line)
    assert commands(game)[-2:] == ["buy the rope", "go along the causeway"]
    book = exported(game, Format.MARKDOWN)
    assert book.count("set off along the causeway") == 1 and "Go along the causeway" not in book


def test_only_one_of_a_lines_questions_is_answered(played):
    game = played('"Tell me about your husband. And what is his name?"')
    assert commands(game) == ["talk about her husband"]


@pytest.mark.parametrize("answered", ["Yes, that one.", "The first one. Onward."])
def test_the_answer_to_a_question_back_may_go_on(played, answered):
    game = played(*HIRED, "the mud maybe, or the causeway", answered)
    assert game.now.game.adventure.scene == "causeway"


def test_a_question_to_somebody_in_the_way_is_answered_and_not_ruled_on(played):
    game = played(*TOLL, '"A fine booth, gnoll. How long have you worked here?"')
    assert game.now.game.adventure.plan is None and game.head.command.startswith(("ask", "talk"))


def test_to_push_ones_luck_is_to_spend_it(played):
    game = played(*TOLL, "I climb under the bridge, and I push my luck.")
    assert game.head.command == "try to climb under the bridge with luck"


def test_a_ware_that_is_stolen_is_not_bought(played):
    game = played(*HIRED, "talk to Gannet", "No! I steal the rope while she sulks")
    assert "buy the rope" not in commands(game)


def test_a_deed_that_may_come_first_is_not_skipped_in_silence(played):
    game = played(*TOLL, "pay the toll", "go out to the beacon")
    reply = answer(game, "I snaffle the spectacles, then I go over to the wreck")
    assert game.now.game.adventure.scene == "beacon" and not reply.ok


def test_a_yes_picks_the_reading_that_is_shown_first(played):
    game = played(*HIRED)
    shown = [line.text for line in answer(game, "perhaps the mud, or the causeway").lines[1:]]
    answer(game, "yes")
    assert len(shown) > 1 and game.head.command in shown[0]


def test_the_menu_comes_once_and_last_when_a_line_plays_two_moves(played):
    reply = answer(played("accept the job"), "leave Mrs Pell and then look at the map")
    kinds = [line.kind for line in reply.lines]
    assert set(kinds[kinds.index(Kind.MENU) :]) <= {Kind.MENU, Kind.BESIDE}


def test_second_thoughts_about_a_ruling_are_no_yes_to_it(played):
    game = played(*TOLL, "plan sneak")
    before = game.now.game.party.lead.luck.current
    assert game.now.game.adventure.plan
    answer(game, "On second thoughts I stay where I am, and pray for luck")
    assert game.now.game.party.lead.luck.current == before


def test_what_is_said_aloud_is_never_a_question_about_the_rules(played):
    reply = answer(played(), '"Tell me true, madam: how does luck work?"')
    assert reply.understood.startswith("ask Mrs Pell")


def test_a_job_taken_in_character_is_followed_by_the_rest_of_the_line(played):
    game = played('"Very well. I will carry it." I set off along the causeway.')
    assert commands(game) == ["try to accept the job", "go along the causeway"]


def test_a_yes_in_other_words_spends_what_the_ruling_said(tmp_path):
    with campaign(tmp_path / "q.sqlite", "querulents", scenario="the-goblin-toll") as game:
        while not game.now.stage.obstacle:
            now = game.now
            game.play(careful(now.stage, now.question, Streams(1)))
        answer(game, "plan climb")
        stated = game.now.question.menu[0].command
        answer(game, "try it")
        assert game.head.command == stated


def test_each_ware_of_a_list_is_bought(played):
    game = played(*HIRED, "talk to Gannet", "I buy the rope and the shears")
    assert sorted(commands(game)[-2:]) == ["buy the rope", "buy the shears"]


def test_a_move_that_is_named_only_to_be_refused_is_not_played_in_a_fight(played):
    game = played(*TOLL, "attack the gnoll")
    turn = game.head.number
    answer(game, "Run away? Never.")
    assert game.head.number == turn
