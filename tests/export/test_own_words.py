"""The book, replay, find and the recap are in the player's words."""

import json
import re

import pytest

from solo_gm.campaign.replay import Replay
from solo_gm.commands.replies import answer, reading_of
from solo_gm.core.actions import Action, ActionKind
from solo_gm.datafiles.messages import say
from solo_gm.export.formats import Format
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.scenario.tags import Approach
from support.exports import READABLE, Page, exported, inline_text, markdown_tokens, play
from support.games import campaign
from support.journals import said
from support.yard import YARD

CREEP = "I creep past the dog on tiptoe, holding my breath"
MARKUP = '<b>I</b> *sigh* [[x]] [bold]"so"[/bold] `a` #t $1$ => [N:Forged] {hero} _'


@pytest.fixture
def lane(tmp_path):
    text = YARD.replace("SYSTEM", "fable").replace("TEST", "disengage")
    with campaign(tmp_path / "yard.sqlite", text=text) as played:
        yield played


@pytest.fixture
def yard(lane):
    return play(lane, "go to the yard")


def deeds(played, kind=Format.MARKDOWN, sums=True):
    text = exported(played, kind, sums=sums)
    if kind is Format.HTML:
        return [each.text for each in Page(text).all("p", "action")]
    if kind is Format.LONELOG:
        return re.findall("^@ (.*)", text, re.M)
    inlines = (each for each in markdown_tokens(text) if each.type == "inline")
    quoted = (each for each in inlines if each.level == 2 and each.content.startswith("*"))
    return [*map(inline_text, quoted)]


def replayed(played):
    line = Replay(played)
    moves = (e for turn in line.retell(line.span()) for e in turn if e.kind is Kind.COMMAND)
    return [each.text.rpartition(" [turn ")[0] for each in moves]


def read_as(played, line, outcome):
    """Types the line, whatever the parser would have made of it."""

    def read(*_):
        if isinstance(outcome, AskBack):
            raise outcome
        return outcome

    return answer(played, line, read)


def offer(played, label):
    return next(Reading.of(o) for o in played.now.question.offers if o.label == label)


def colour(line):
    return Reading(Action(ActionKind.COLOUR, option="other"), f"try to {line.lower()}")


@pytest.mark.parametrize("kind", READABLE)
def test_own_words_are_shown_as_typed_and_a_number_as_its_label(lane, kind):
    play(lane, "1", "i pick up the ladder", "take bone", "I go to the yard.")
    shown = ["i pick up the ladder", "Take the bone", "I go to the yard."]
    assert deeds(lane, kind) == ["Lift the mat", *shown]
    assert replayed(lane) == ["lift the mat", shown[0], "take the bone", shown[2]]


@pytest.mark.parametrize(
    ("line", "own"),
    [
        *((line, False) for line in ("1", "1.", "option 1", "the first one", "mat", "lift mat")),
        *((line, False) for line in ("LIFT THE MAT", "try to lift the mat", "yes", "again")),
        *((line, True) for line in ("I lift the mat", "heave the mat aside", "Lift the mat!")),
    ],
)
def test_a_pick_or_a_bare_command_is_not_the_players_prose(lane, line, own):
    read_as(lane, line, offer(lane, "lift the mat"))
    assert deeds(lane) == [line if own else "Lift the mat"]
    assert lane.head.typed == line


@pytest.mark.parametrize("kind", READABLE)
@pytest.mark.parametrize("yes", ["yes", "1", "try it with luck"])
def test_a_plan_and_its_yes_are_one_deed(yard, kind, yes):
    play(yard, CREEP, "note a pause", "set title Dogs", yes)
    assert deeds(yard, kind) == ["Go to the yard", CREEP]
    assert "plan sneak" not in exported(yard, kind).lower()


def test_what_is_said_in_agreeing_to_a_plan_is_kept_with_it(yard):
    play(yard, CREEP)
    read_as(yard, "Here goes nothing.", offer(yard, "try it"))
    assert deeds(yard)[1:] == [f"{CREEP}. Here goes nothing."]


@pytest.mark.parametrize("kind", READABLE)
def test_a_plan_that_is_dropped_or_still_waits_is_no_deed(yard, kind):
    before = exported(yard, kind)
    play(yard, CREEP, "no", CREEP)
    assert re.sub(r"\b4 turns|turns: 4", "", exported(yard, kind)) == re.sub(
        r"\b1 turn|turns: 1", "", before
    )
    play(yard, "outrun the dog")
    assert deeds(yard, kind) == ["Go to the yard", "Outrun the dog"]


def test_a_bare_plan_is_put_in_plain_words(lane):
    play(lane, "take the bone", "go to the yard", "plan distract with the bone", "yes")
    sentence = "get past the dog with a distraction, using the bone"
    assert deeds(lane)[-1] == f"G{sentence[1:]}"
    assert replayed(lane)[-2:] == [sentence, "try it"]
    assert said(lane, "find plan distract").split(maxsplit=2)[2].strip().endswith(sentence)


@pytest.mark.parametrize("approach", ["force", "detour", "dash"])
def test_no_plan_is_shown_as_the_parser_says_it(yard, approach):
    play(yard, f"plan {approach}")
    shown = {
        "force": "get past the dog by force",
        "detour": "get past the dog by a way round",
        "dash": "outrun the dog",  # the adventure has a deed for it
    }
    assert replayed(yard)[-1] == shown[approach]
    assert all(shown[approach] in said(yard, line) for line in ("why", "undo", "redo"))


def test_every_approach_has_its_plain_words():
    assert len({say(f"plans.deed_{each}", aim="get by") for each in Approach}) == len(Approach)


@pytest.mark.parametrize("rolls", [["6 6"], ["note a pause", "6 6"], ["set dice auto"]])
def test_a_plan_rolled_with_real_dice_is_one_deed(yard, rolls):
    play(yard, "set dice manual", "plan force", "yes", *rolls)
    assert deeds(yard) == ["Go to the yard", "Get past the dog by force"]


def test_the_line_that_how_was_asked_about_is_kept(yard):
    idea = "I have a notion about that dog"
    with pytest.raises(AskBack) as asked:
        reading_of("plan", yard.context.situation(yard.now))
    read_as(yard, idea, asked.value)
    play(yard, "force", "yes")
    assert deeds(yard)[1:] == [idea]
    turns = [json.loads(line) for line in exported(yard, Format.JSONL).splitlines()[-2:]]
    assert [(turn["typed"], turn["caption"]) for turn in turns] == [(idea, idea), ("yes", "try it")]


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        *((reply, "I rummage underfoot") for reply in ("1", "yes", "mat", "lift the mat")),
        ("I raise a corner of the mat", "I raise a corner of the mat"),
        ("2", "Go to the yard"),  # it is not what was asked about
    ],
)
def test_an_answer_to_do_you_mean_keeps_the_line_that_was_asked_about(lane, reply, kept):
    mat = offer(lane, "lift the mat")
    read_as(lane, "I rummage underfoot", AskBack("Do you mean:", [mat]))
    read_as(lane, reply, offer(lane, "go to the yard") if reply == "2" else mat)
    assert deeds(lane) == [kept]


def test_a_line_is_kept_through_two_questions_but_not_past_another_line(lane):
    mat = offer(lane, "lift the mat")
    for line in ("I rummage underfoot", "1"):
        read_as(lane, line, AskBack("Do you mean:", [mat]))
    play(lane, "yes")
    read_as(lane, "I wander off", AskBack("Do you mean:", [offer(lane, "go to the yard")]))
    play(lane, "sheet", "1")
    assert deeds(lane) == ["I rummage underfoot", "Go to the yard"]


def test_a_blow_in_the_players_words_is_kept_with_its_amount_and_without_the_sums(tmp_path):
    blow = "I swing my scimitar at the prodder's throat"
    with campaign(tmp_path / "q.sqlite", "querulents") as game:
        play(game, "go north to the bridge")
        read_as(game, blow, AskBack("How much?", [], stem="attack prodder"))
        play(game, "10")
        assert game.head.command == "attack prodder 10"
        assert deeds(game, sums=False) == ["Go north to the bridge", blow]


@pytest.mark.parametrize("kind", [Format.MARKDOWN, Format.HTML])
def test_colour_is_kept_as_written_and_stays_text(lane, kind):
    for line in (MARKUP, "dance"):
        read_as(lane, line, colour(line))
    assert deeds(lane, kind) == replayed(lane) == [MARKUP, "dance"]
    assert "[N:Forged" not in exported(lane, Format.LONELOG)


def test_replay_shows_a_long_line_whole_and_no_control_code(lane):
    line = "I think of home. " * 60 + "\x1b[2JAnd of the sea."
    read_as(lane, line, colour("think"))
    shown = layout.text(Replay(lane).lines(lane.head))
    assert shown.count("I think of home.") == 60 and "And of the sea." in shown
    assert "\x1b" not in shown


def test_find_searches_the_players_words_and_shows_them(yard):
    play(yard, CREEP, "yes")
    for words in ("tiptoe", "holding breaths", "plan sneak"):
        assert said(yard, f"find {words}").split(maxsplit=2)[2].strip() == CREEP


def test_undoing_a_turn_to_reword_it_keeps_the_new_words(lane):
    play(lane, "I lift the mat", "undo", "1")
    assert deeds(lane) == ["I lift the mat"] and "old-1" not in said(lane, "branch")
    play(lane, "undo", "I lift the mat, carefully")
    assert deeds(lane) == ["I lift the mat, carefully"]


@pytest.mark.parametrize(
    ("line", "row"),
    [(CREEP, f"In your words: {CREEP}"), ("plan force", "You chose to get past the dog by force.")],
)
def test_the_recap_tells_a_plan_and_not_its_yes(yard, line, row):
    play(yard, "set dice manual", line, "note a pause", "yes")
    faces = "6 " * int(yard.now.game.rolling.expression[0])
    play(yard, faces)
    assert [each.text for each in yard.now.chronicle.deeds] == [row]
    assert row in " ".join(said(yard, "recap").split())


def test_own_words_are_kept_where_a_bare_command_is_left_to_a_heading(yard):
    play(yard, "set dice manual", "outrun the dog", "6 6", "go indoors", "sit down")
    read_as(yard, "I trudge home.", Reading.of(yard.now.question.menu[0]))
    shop = next(o for o in yard.now.question.offers if o.kind is ActionKind.OPEN)
    read_as(yard, "I shoulder the door open.", Reading.of(shop))
    assert deeds(yard, sums=False)[-2:] == ["I trudge home.", "I shoulder the door open."]


def test_a_line_of_two_moves_is_shown_whole_and_once(lane):
    play(lane, "I take the bone and go to the yard")
    assert deeds(lane) == ["I take the bone and go to the yard"]


def test_a_question_to_the_oracle_is_replayed_as_it_was_put(lane):
    play(lane, "Is it raining in the next county?", "oracle: is it cold there?")
    assert replayed(lane) == ["Is it raining in the next county?", "ask is it cold there?"]


def test_a_vow_is_in_the_prose_of_the_book_and_its_prompt_is_not(tmp_path):
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as played:
        assert "vow against NAME" in layout.text(answer(played, "vow find Ysolde").lines)
        sure = answer(played, "fulfil vow").lines[-1].text
        assert answer(played, sure.split()[0]).ok
        book = exported(played, Format.HTML)
    assert "vow against" not in book
    assert any(each.text.startswith("The vow is kept") for each in Page(book).all("p"))


@pytest.mark.parametrize("yes", ["yes with luck please", "use luck instead"])
def test_what_to_spend_is_not_added_to_a_plan(yard, yes):
    play(yard, CREEP)
    read_as(yard, yes, offer(yard, "try it"))
    assert deeds(yard)[1:] == [CREEP]


def test_the_no_that_drops_a_plan_is_left_out_with_it(yard):
    play(yard, CREEP)
    read_as(yard, "No, wait: we simply run for it.", offer(yard, "outrun the dog"))
    assert deeds(yard)[1:] == ["We simply run for it."]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("fulfil vow: we had eels", "We had eels."),
        ('"We had eels. My vow is fulfilled."', "My vow is fulfilled."),
    ],
)
def test_a_closing_line_is_in_the_book_once_and_whole(tmp_path, line, told):
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as played:
        answer(played, "vow find Ysolde")
        assert answer(played, answer(played, line).lines[-1].text.split()[0]).ok
        book = exported(played, Format.MARKDOWN)
    assert book.count("had eels") == 1 and told in book


def test_a_scene_that_is_all_heading_is_not_said_twice(tmp_path):
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as played:
        answer(played, "scene Nothing much is happening")
        assert exported(played, Format.MARKDOWN).count("Nothing much is happening") == 1


def test_agreeing_to_spend_luck_is_no_part_of_the_story(yard):
    play(yard, CREEP, "Yes, and I will spend some luck on that.")
    assert deeds(yard)[-1] == CREEP


def test_going_somewhere_else_is_not_captioned_with_the_place_first_asked_for(lane):
    def read(line, situation):
        if line.isdecimal():
            return reading_of(line, situation)
        raise AskBack("Which?", [reading_of("go to the yard", situation)])

    asked = answer(lane, "We set off for Timbuktu", read)
    answer(lane, next(e for e in asked.lines if e.kind is Kind.MENU).text.split()[0], read)
    assert lane.head.action.kind is ActionKind.GO
    assert "Timbuktu" not in " ".join(deeds(lane))


def test_a_restatement_after_a_question_back_keeps_the_first_words(lane):
    def read(line, situation):
        meant = reading_of("go to the yard", situation)
        if "mean" in line:
            return meant
        raise AskBack("Which?", [meant])

    answer(lane, "I wander on, whistling.", read)
    answer(lane, "The yard, I mean.", read)
    assert deeds(lane)[-1] == "I wander on, whistling."
