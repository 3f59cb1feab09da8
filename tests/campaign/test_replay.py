import json
import sqlite3
from contextlib import closing

import pytest

from solo_gm.campaign import position, replay
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replies import told
from solo_gm.narration.lines import Kind
from support.games import SYSTEMS, campaign, random_commands


@pytest.fixture(params=SYSTEMS)
def played(request, tmp_path):
    path = tmp_path / "c.sqlite"
    with campaign(path, request.param, seed=3) as game:
        turns = [game.head, *map(game.play, random_commands(request.param, 3, 40))]
    return path, turns


def tamper(path, column, value, number):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"UPDATE turn SET {column} = ? WHERE number = ?", (value, number))


def verify(path):
    with Campaign.open(path) as game:
        return replay.verify(game)


def test_replay_tells_what_was_told(played):
    path, turns = played
    with Campaign.open(path) as game:
        retold = list(replay.retell(game, 5, 9))
    assert [lines[0].kind for lines in retold] == [Kind.COMMAND] * 5
    assert [lines[1:] for lines in retold] == [told(turn) for turn in turns[5:10]]


def test_an_honest_journal_verifies_whatever_the_wording_has_become(played, monkeypatch):
    monkeypatch.setattr(position, "built_in_wording", lambda system: {})
    tamper(played[0], "lines", "[]", 7)
    assert verify(played[0]) is None


def test_verify_names_the_first_turn_whose_events_differ(played):
    path, turns = played
    for number in (30, 12):
        tamper(path, "events", json.dumps([*turns[number].events, {"type": "luck"}]), number)
    found = verify(path)
    assert (found.turn, found.command) == (12, turns[12].command)
    assert '{"type": "luck"} in the journal' in found.what


def test_verify_catches_a_changed_command_and_a_changed_state(played):
    path, _ = played
    with closing(sqlite3.connect(path)) as database:
        [opening] = database.execute("SELECT state FROM turn WHERE number = 0").fetchone()
    tamper(path, "state", opening, 20)
    assert verify(path).turn == 20
    tamper(path, "command", "go nowhere", 6)
    assert verify(path).turn == 6
