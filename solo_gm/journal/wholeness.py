"""Telling a whole campaign file from one that a save, cut off half way, has torn."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.connections import connect, leave_wal_mode
from solo_gm.journal.errors import code_of
from solo_gm.journal.inspection import check_header, check_schema

# SQLite checks each table by itself. These tie together the tables that one save writes to.
_AGREEMENTS = (
    "SELECT max(id) = count(*) FROM turn",
    "SELECT (SELECT max(id) FROM turn) = (SELECT max(tip_id) FROM branch)",
)
_APPEND_ONLY = ("turn", "document", "retelling")
_HEAD = "SELECT number FROM turn, branch WHERE id = head_id ORDER BY visit DESC LIMIT 1"
_DAMAGE = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG),
    *(sqlite3.SQLITE_CONSTRAINT, 0),  # 0 is the driver's own complaint, about text
)


class Contents(NamedTuple):
    """What a whole file holds."""

    rows: frozenset[bytes]  # a digest of each row that, once written, never changes
    branches: frozenset[tuple[object, ...]]
    turns: int  # on all branches
    head: int  # the number of the turn that play would resume at


def contents_if_whole(copy: Path) -> Contents | None:
    """Checks every page of a scratch copy, which it may write to. None if it is not whole."""
    try:
        with closing(connect(copy, "mode=rw")) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            leave_wal_mode(connection)  # SQLite applies any journal or log beside the copy here
            check_header(copy)
            check_schema(copy, connection)
            return _contents(connection) if _is_whole(connection) else None
    except sqlite3.Error as error:
        if code_of(error) not in _DAMAGE:
            raise
    except (SoloGmError, UnicodeDecodeError):
        pass
    return None


def _is_whole(connection: sqlite3.Connection) -> bool:
    def first(query: str) -> object:
        return (connection.execute(query).fetchone() or [None])[0]

    if first("PRAGMA integrity_check(1)") != "ok" or first("PRAGMA foreign_key_check"):
        return False
    return all(map(first, _AGREEMENTS)) and _index_is_whole(connection)


def _index_is_whole(connection: sqlite3.Connection) -> bool:
    """Runs FTS5's own check, and looks for what that misses: parts with no counterpart.

    Record 1 starts with the number of rows, and record 10 has the number of segments after a
    cookie and the number of levels. The id of any other record holds that of its segment.
    """
    connection.execute("BEGIN")
    connection.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    connection.execute("ROLLBACK")
    records = dict(
        connection.execute("SELECT id, CAST(block AS BLOB) FROM search_data WHERE id < 11")
    )
    indexed, *_ = _varints(records.get(1) or b"")
    _, listed, *_ = _varints((records.get(10) or b"")[4:])
    stored = set(connection.execute("SELECT DISTINCT id >> 37 FROM search_data WHERE id > 10"))
    return (
        (indexed,) == connection.execute("SELECT count(*) FROM turn").fetchone()
        and len(stored) <= listed
        and stored <= set(connection.execute("SELECT DISTINCT segid FROM search_idx"))
    )


def _varints(data: bytes) -> list[int]:
    """The numbers that start a record, padded with zeros."""
    numbers = [0]
    for byte in data[:16]:
        numbers[-1] = numbers[-1] << 7 | byte & 0x7F
        if byte < 0x80:
            numbers.append(0)
    return [*numbers, 0]


def _contents(connection: sqlite3.Connection) -> Contents:
    rows = frozenset(
        hashlib.sha256(repr(row).encode()).digest()
        for table in _APPEND_ONLY
        for row in connection.execute(f"SELECT * FROM {table}")
    )
    (turns,) = connection.execute("SELECT count(*) FROM turn").fetchone()
    branches = frozenset(connection.execute("SELECT * FROM branch"))
    return Contents(rows, branches, turns, connection.execute(_HEAD).fetchone()[0])
