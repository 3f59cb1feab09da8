"""Getting at campaign files from outside, and playing them in other processes."""

import json
import os
import sqlite3
import sys
import traceback
import zlib
from contextlib import closing
from functools import cache

import pytest
from pydantic_core import to_jsonable_python

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.migrations.upgrade import Upgrader
from solo_gm.campaign.position import Position
from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.streams import Streams
from solo_gm.journal.formats import FORMAT
from solo_gm.simulation.players import careful
from support.games import content, move

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def packed(value):
    return zlib.compress(json.dumps(value).encode())


def record(events, action=None, lines=(), **more):
    moved = {"action": to_jsonable_python(action), "typed": None}
    return packed({"version": FORMAT, "events": events, "lines": lines, **moved, **more})


def state_of(turn):
    """As plain JSON, without its version."""
    return Upgrader({}).state(turn.state)


def put_state(path, number, state):
    snapshot = zlib.compress(json.dumps(state, separators=(",", ":")).encode())
    sql(path, "UPDATE turn SET base_id = NULL, state = ? WHERE number = ?", snapshot, number)


def verdict(path, branch=None):
    with Campaign.read(path) as game:
        return verify(game, branch)


def notes(path):
    """The notes on the branch being played, in order."""
    with Campaign.read(path) as game:
        commands = (turn.command for turn in game.journal.turns(game.head))
        return [each.removeprefix("note ") for each in commands if each.startswith("note ")]


def play_notes(path, texts):
    with Campaign.open(path) as game:
        for text in texts:
            game.play(move(game.now, f"note {text}"))


def numbered(word, count):
    return [f"{word} {n}" for n in range(1, count + 1)]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def said(game, line):
    """The reply's lines, with two spaces between columns, however the screen lays them out."""
    return "\n".join(each.text.replace("\t", "  ") for each in answer(game, line).lines)


@cache
def careful_play(system, seed, count, scenario=None):
    """What each turn should store, from the opening on: played in memory, with no journal."""
    now, entry = Position.opening(content(system, seed, scenario=scenario))
    whim, entries = Streams(seed), [entry]
    for _ in range(count):
        now, entry = now.after(careful(now.stage, now.question, whim))
        entries.append(entry)
    return entries


def fork(work):
    """The pid of a child that does the work. Its status is 0 if the work raised nothing."""
    if pid := os.fork():
        return pid
    try:
        work()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
        os._exit(1)
    os._exit(0)


def in_a_child(work):
    assert os.waitpid(fork(work), 0)[1] == 0
