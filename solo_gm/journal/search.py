"""The full-text index of commands, the player's own words, story and notes."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing

from sqlalchemy import Connection

from solo_gm.core.errors import Refusal
from solo_gm.core.text import one_line
from solo_gm.journal.schema import TOKENIZER
from solo_gm.narration.lines import Kind, Line

MAX_TERMS = 30
EXCERPT = 18  # words
# Only what was told as story. The reasons kept with a turn may concern a fight still under way.
_SEARCHED = (Kind.HEADING, Kind.TITLE, Kind.STORY, Kind.RETOLD)


def story(lines: Iterable[Line]) -> list[str]:
    return [line.text.partition("\t")[0] for line in lines if line.kind in _SEARCHED]


def index(connection: Connection, turn_id: int, passages: list[str]) -> None:
    add = "INSERT INTO search (rowid, words) VALUES (?, ?)"
    connection.exec_driver_sql(add, (turn_id, "\n".join(passages)))


def forget(connection: Connection, turn_id: int, passages: list[str]) -> None:
    """Removes a turn from the index, which must be given the very passages that were put in."""
    drop = "INSERT INTO search (search, rowid, words) VALUES ('delete', ?, ?)"
    connection.exec_driver_sql(drop, (turn_id, "\n".join(passages)))


def terms(typed: str) -> list[str]:
    """Each word, or phrase in quotes, as an FTS5 string: so that none is read as an operator."""
    parts = re.findall(r'["“][^"“”]*["”]|[^\s"“”]+', one_line(typed))
    found = ['"' + part.strip('"“”') + '"' for part in parts if re.search(r"[^\W_]", part)]
    if not found:
        raise Refusal("Say which words to look for, such as: find ferryman", "find")
    if len(re.findall(r"[^\W_]+", typed)) > MAX_TERMS:
        raise Refusal(f"Look for at most {MAX_TERMS} words at once.", "find")
    return found


def matches(connection: Connection, wanted: list[str], before: int, most: int) -> list[int]:
    """The ids of turns that have all the terms, newest first."""
    query = "SELECT rowid FROM search(?) WHERE rowid < ? ORDER BY rowid DESC LIMIT ?"
    return list(connection.exec_driver_sql(query, (" ".join(wanted), before, most)).scalars())


def opening_words(passage: str) -> str:
    """The start of a passage, as long as an excerpt."""
    words = one_line(passage).split()
    return " ".join(words[:EXCERPT]) + ("..." if words[EXCERPT:] else "")


def excerpts(turns: list[list[str]], wanted: list[str]) -> list[str]:
    """For each turn's passages, an excerpt of the first with all the words, or else with any.

    The file's index keeps no text, so a scratch one cuts them.
    """
    found: dict[int, str] = {}
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f"CREATE VIRTUAL TABLE said USING fts5(words, turn UNINDEXED, {TOKENIZER})")
        rows = ((each, turn) for turn, passages in enumerate(turns) for each in passages)
        scratch.executemany("INSERT INTO said VALUES (?, ?)", rows)
        cut = f"SELECT turn, snippet(said, 0, '', '', '...', {EXCERPT}) FROM said(?) ORDER BY rowid"
        for query in dict.fromkeys([" ".join(wanted), " OR ".join(wanted)]):
            for turn, text in scratch.execute(cut, (query,)):
                found.setdefault(turn, text)
    return [one_line(found.get(turn, "")) for turn in range(len(turns))]
