"""recap and find."""

import pytest

from solo_gm.campaign.migrations.upgrade import Upgrader
from solo_gm.campaign.position import Position
from solo_gm.campaign.saved import StateReader
from solo_gm.commands import recap, search
from solo_gm.core.words import words_of
from solo_gm.journal import reading
from solo_gm.journal.journal import Entry
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from support.games import SYSTEMS, WELL, campaign, content, play, run
from support.journals import careful_play, said


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_recap_names_the_last_ending_and_always_fits_a_screen(system):
    played, documents, ending, recalled = content(system, 2), {}, None, 0
    for entry in careful_play(system, 2, 120):
        documents |= entry.documents
        saved = StateReader(Upgrader({}), played.rules.party_type).read(entry.state)
        text = layout.drawn(recap.in_full(Position.load(played, saved, documents.get)), 79)
        ending = next((e for e in entry.events if e["type"] == "adventure_ended"), ending)
        assert text.count("\n") < 22
        if ending:
            recalled += 1
            assert ending["title"] in " ".join(text.split())
    assert recalled


@pytest.fixture
def game(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        play(game, "take the lantern")
        yield game


def test_a_recap_tells_this_line_of_play_only(game):
    play(game, "note the miller lies")
    assert all(each in said(game, "recap") for each in ("came away with", "the miller lies"))
    game.undo(2)
    assert not any(each in said(game, "recap") for each in ("came away with", "the miller lies"))


def test_find_takes_any_words_as_words(game):
    play(game, "note the gnoll's half-orc friend AND NOT Zoë")
    for words in ("gnoll's", "gnoll’s", "GNOLLS", "half-orc", "AND", "NOT", "zoe*", '"orc friend"'):  # noqa: RUF001
        assert "Turn 2  note the gnoll's" in said(game, f"find {words}")
    for words in ("gno*", '"friend orc"', "words:gnoll", "NEAR(gnoll orc)", 'gnoll OR "elf'):
        assert "no turn with" in said(game, f"find {words}")
    for words in ("", "*", '""', "^ -"):
        assert "Say which words" in said(game, f"find {words}")
    assert "Turn 1" in said(game, "find nobody objects")


def test_find_says_where_a_turn_is(game):
    for command in ("note egg one", "note egg two"):
        play(game, command)
    game.undo()
    for command in ("note egg three", "note egg four"):
        play(game, command)
    game.undo()
    expected = [
        "Turn 4  (undone) note egg four",
        "Turn 3  note egg three",
        "Turn 3  (on branch old-1) note egg two",
        "Turn 2  note egg one",
    ]
    assert said(game, "find egg").splitlines() == expected
    printed = run("find", game.journal.path, "egg").stdout
    assert words_of(printed) == words_of(" ".join(expected))


def test_find_tells_the_lines_of_play_apart_over_many_pages(game, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 7)
    line, expected = [], {}
    for number in range(40):
        play(game, f"note egg {number}")
        line.append(number)
        expected[number] = f"Turn {len(line) + 1}  {{}}note egg {number}"
        if back := {9: 1, 16: 4, 30: 12, 39: 3}.get(number):
            game.undo(back)
            old = {9: "old-1", 16: "old-2", 30: "old-3"}.get(number)
            where = f"(on branch {old}) " if old else "(undone) "
            for each in [line.pop() for _ in range(back)]:
                expected[each] = expected[each].format(where)
    found = ["  ".join(hit) for hit in search.hits(game, "egg")]
    assert found == [each.format("") for each in reversed(expected.values())]


def test_find_never_looks_at_the_reasons_kept_with_a_turn(game):
    lines = [Line(Kind.WHY, "The ogre was bluffing."), Line(Kind.STORY, "The ogre yawns.")]
    game.head, _ = game.journal.append(game.head, Entry("wait", [], lines, game.head.state))
    assert "no turn with" in said(game, "find bluffing")
    assert said(game, "find ogre").strip() == "Turn 2  The ogre yawns."
