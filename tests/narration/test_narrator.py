import pytest

from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line, sentences
from solo_gm.narration.narrator import Narrator
from solo_gm.narration.templates import fill
from solo_gm.narration.wording import Passage


@pytest.mark.parametrize(
    ("template", "facts", "told"),
    [
        ("{hero} {duck/ducks}.", {"hero": "Isk"}, "You duck."),
        ("{hero} {duck/ducks}.", {"hero": "Brann"}, "Brann ducks."),
        (
            "No. {foe} has {hero's} hat.",
            {"hero": "Isk", "foe": "the rat"},
            "No. The rat has your hat.",
        ),
        ('"Oh!" {who} {who:say/says}.', {"who": "the rat"}, '"Oh!" the rat says.'),
        ("Take {item|a}.", {"item": "axe"}, "Take an axe."),
        ("{n} {n:coin/coins}[ of {all}]", {"n": 1, "all": 0}, "1 coin"),
        ("{a|signed} {b|signed} {c|signed}", {"a": 2, "b": 0, "c": -1}, "+2 0 -1"),
        ("Noted: {note}", {"note": "{hero} [x] {@a}"}, "Noted: {hero} [x] {@a}"),
    ],
)
def test_slots(template, facts, told):
    assert fill(template, facts, "Isk", lambda _: "") == told


def texts(wording, *events):
    return [line.text for line in Narrator(wording, 1, {}, "").narrate(events)]


def test_a_passage_can_make_a_fact_plural_for_the_others():
    many = Passage(when={"swarm": True}, plural=["foe"])
    wording = {"met": [many, Passage(story=["{foe} {foe:wait/waits}."], sums="{foe:go/goes}")]}
    rats, rat = {"foe": "the rats", "swarm": True}, {"foe": "the rat"}
    assert texts(wording, {"type": "met", **rats}) == ["go", "The rats wait."]
    assert texts(wording, {"type": "met", **rat}) == ["goes", "The rat waits."]


@pytest.mark.parametrize(("second", "told"), [("a", '"One. One."'), ("b", '"One." "Two."')])
def test_speeches_for_events_of_one_type_are_joined(second, told):
    wording = {"a": [Passage(story=['"One."'], needed=True)], "b": [Passage(story=['"Two."'])]}
    assert texts(wording, {"type": "a"}, {"type": second}) == [told]


def test_a_passage_can_start_a_paragraph():
    wording = {"a": [Passage(story=["One."])], "b": [Passage(story=["Two."], new_paragraph=True)]}
    assert texts(wording, {"type": "a"}, {"type": "b"}) == ["One.", "Two."]
    assert texts(wording, {"type": "b"}, {"type": "a"}) == ["Two. One."]


@pytest.mark.parametrize(("foremost", "told"), [(False, "One."), (True, "Two.")])
def test_a_turn_with_no_story_tells_the_foremost_event_or_else_the_first(foremost, told):
    wording = {
        "a": [Passage(when={"alone": True}, story=["One."])],
        "b": [Passage(when={"alone": True}, story=["Two."], foremost=foremost)],
    }
    assert texts(wording, {"type": "a"}, {"type": "b"}) == [told]


@pytest.mark.parametrize(("urgent", "told"), [(False, ["Two."]), (True, ["Two.", "One."])])
def test_only_an_urgent_lesson_joins_another_in_a_turn(urgent, told):
    wording = {"a": [Passage(lesson="One.", urgent=urgent)], "b": [Passage(lesson="Two.")]}
    assert texts(wording, {"type": "a"}, {"type": "b"}) == told


def story(wording, count, **facts):
    decks, told = {}, []
    for _ in range(count):
        narrator = Narrator({"hit": wording}, 1, decks, "")
        told += [line.text for line in narrator.narrate([{"type": "hit", **facts}])]
        decks = narrator.decks
    return told


def test_only_lines_that_fit_are_told_and_none_repeats_until_all_are_used():
    wording = [
        Passage(story=["a", "b"]),
        Passage(when={"damage": ">=3"}, story=["x", "y", "z"]),
        Passage(when={"damage": 1}, story=["never"]),
    ]
    assert sorted(story(wording, 5, damage=3)) == ["a", "b", "x", "y", "z"]


def test_an_adventures_own_lines_come_first():
    general = {"hit": [Passage(when={"damage": 3, "kind": "eel"}, story=["general"])]}
    narrator = Narrator(general, 1, {}, "", own={"hit": [Passage(story=["own"])]})
    assert narrator.narrate([{"type": "hit", "damage": 3, "kind": "eel"}])[0].text == "own"


def test_a_fallback_is_told_only_when_no_other_story_fits():
    wording = [
        Passage(story=["plain"], needed=True, fallback=True),
        Passage(when={"damage": 3}, story=["own"]),
    ]
    assert story(wording, 3, damage=3) == ["own"] * 3
    assert story(wording, 1, damage=1) == ["plain"]


def test_an_empty_story_is_silence():
    wording = [Passage(story=["a"]), Passage(when={"fells": True}, story=[])]
    assert story(wording, 2, fells=True) == []


def test_a_lesson_is_given_once():
    assert story([Passage(lesson="Duck.")], 3) == ["Duck."]


def test_sentences_are_split_after_their_quotation_marks():
    lines = [Line(Kind.STORY, '"Go," she says. "Now!" You go.'), Line(Kind.SUMS, "1 + 1")]
    assert sentences(lines) == ['"Go," she says.', '"Now!"', "You go."]


@pytest.mark.parametrize("width", [40, 60, 79])
def test_rows_fit_the_width_and_lose_no_word(width):
    lines = [
        Line(Kind.HEADING, "The Stair\tTide"),
        Line(Kind.STORY, "word " * 40),
        Line(Kind.MENU, "1 sneak down the long wet stair\t" + "hint " * 20),
    ]
    text = layout.text(lines, width)
    assert max(map(len, text.splitlines())) <= width
    assert (text.count("word"), text.count("hint")) == (40, 20)


def test_escape_codes_never_reach_the_screen():
    assert "\x1b" not in layout.text([Line(kind, "a\x1b[2Jb\tc\x1b") for kind in Kind], 80)
