"""The campaigns in this folder were recorded by record.py. Every release must open them whole.

Neither they nor their facts are ever made again. If one fails, a migration is missing or wrong.
"""

import json
import re
import shutil
from contextlib import suppress
from functools import cache

import pytest
from pydantic import TypeAdapter

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import scenario_of
from solo_gm.campaign.replay import Replay
from solo_gm.campaign.strictness import exactly
from solo_gm.campaign.verifying import Verdict
from solo_gm.commands.replies import answer, greeting
from solo_gm.core.events import EVENT_TYPES
from solo_gm.journal.errors import Unreadable
from solo_gm.journal.formats import FORMAT
from solo_gm.rulebooks.revision import REVISION
from support import recorded
from support.journals import said, sql, verdict
from support.recorded import RECORDED, missing


@pytest.fixture(params=RECORDED, ids=lambda path: path.stem)
def original(request):
    return request.param


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "c.sqlite")


@pytest.fixture
def facts(original):
    return json.loads(recorded.facts_file(original).read_text("utf-8"))


def test_it_has_its_sheets_memories_goals_and_choices_at_the_head_and_after_undo(path, facts):
    found = recorded.positions(path, map(int, facts["turns"]))
    # What was a thread is a vow, and whoever was at the bottom of it stands in its way.
    kept = re.sub(r'("[Yy]our) thread(s?: )', r"\1 vow\2", json.dumps(facts["turns"]))
    # Town had no map, and said so.
    kept = re.sub(r'"You are in [^"]+ The next map starts with the next job."', "", kept)
    kept = re.sub(r': ([^:"]+) knows the truth of it"', r': against \1"', kept)
    assert list(missing(json.loads(kept), found, "turn")) == []


def test_it_tells_the_same_story(path, facts):
    assert list(missing(facts["story"], recorded.story(path), "turn")) == []


def test_its_book_has_the_same_charts(path, facts):
    assert list(missing(facts["charts"], recorded.charts(path), "chart")) == []


def test_a_fact_that_changes_or_goes_is_reported_and_a_new_one_is_not():
    was = {"state": {"coins": 5, "items": ["rope"]}, "sheet": ["Rudd", "LUCK: 7"]}
    more = {"state": {**was["state"], "here": []}, "sheet": ["Rudd", "Age: 30", "LUCK: 7"]}
    less = {"state": {"items": []}, "sheet": ["Rudd", "LUCK: 0"]}
    assert list(missing(was, more, "9")) == []
    assert list(missing(was, less, "9")) == [
        "9.state.coins is gone",
        "9.state.items was ['rope'], and is []",
        "9.sheet lacks 'LUCK: 7'",
    ]


def test_it_resumes_undoes_replays_and_plays_on(path):
    with Campaign.open(path) as game:
        head, before = game.head, game.now.public()
        assert greeting(game).lines and "note the ferryman" in said(game, "find ferryman lying")
        line = Replay(game)
        assert len(list(line.retell(line.span()))) == head.number + 1
        for number in reversed(range(head.number)):
            assert answer(game, "undo").ok and game.head.number == number
        for typed in (f"redo {head.number}", "branch old-1", "branch main", "recap"):
            assert answer(game, typed).ok
        assert (game.head, game.now.public()) == (head, before)
        for _ in range(10):
            assert answer(game, game.now.question.choices[0].command).ok


def test_it_verifies_before_and_after_playing_on(path):
    [(same, older)] = sql(
        path,
        "SELECT sum(revision = ?1), sum(revision < ?1) FROM turn WHERE number",
        REVISION,
    )
    assert verdict(path) == Verdict(same, older), "Raise REVISION in solo_gm/rulebooks/revision.py."
    with Campaign.open(path) as game:
        for _ in range(10):
            game.play(game.now.question.choices[0])
    assert verdict(path) == Verdict(same + 10, older)


def test_every_event_upgrades_to_one_of_the_present_classes(path):
    """Verifying reads each state strictly, but looks only at an event's keys."""
    adapter = cache(TypeAdapter)

    def fits(event, own):
        with suppress(Unreadable):
            return exactly(adapter(event), own)

    with Campaign.read(path) as game:
        for turn in game.journal.every_turn(game.journal.last_id()):
            for event in turn.events:
                classes = EVENT_TYPES[event.pop("type")]
                assert any(fits(each, event) for each in classes), (turn.number, classes, event)


def test_every_adventure_and_table_upgrades_to_the_present_classes(path):
    with Campaign.read(path) as game:
        for (name,) in sql(path, "SELECT name FROM document"):
            folder, _, key = name.partition("/")
            if folder in ("scenarios", "generated"):
                assert scenario_of(game.documents[name]).id == key
            elif folder == "own-tables":
                assert game.content.own_tables(key)


def test_reading_changes_nothing_and_the_first_write_marks_the_file_as_newer(path, original):
    for command in (["replay", path], ["find", path, "ferryman"], ["export", path]):
        recorded.run(*command)
    recorded.run("play", path, lines=["sheet", "recap"])
    assert path.read_bytes() == original.read_bytes()
    recorded.run("play", path, lines=["note one more"])
    assert sql(path, "PRAGMA user_version") == [(FORMAT,)]
    stored = "SELECT record, state FROM turn ORDER BY id"
    assert sql(path, stored)[:-1] == sql(shutil.copy(original, path.with_stem("was")), stored)
