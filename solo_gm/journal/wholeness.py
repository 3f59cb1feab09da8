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
    connection.execute("BEGIN")
    connection.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    connection.execute("ROLLBACK")
    indexed = _leading_varint(first("SELECT block FROM search_data WHERE id = 1"))
    return all(map(first, _AGREEMENTS)) and indexed == first("SELECT count(*) FROM turn")


def _leading_varint(totals: object) -> int:
    """FTS5's record of totals starts with the number of rows in the index."""
    number = 0
    for byte in totals[:8] if isinstance(totals, bytes) else b"":
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            break
    return number


def _contents(connection: sqlite3.Connection) -> Contents:
    rows = frozenset(
        hashlib.sha256(repr(row).encode()).digest()
        for table in _APPEND_ONLY
        for row in connection.execute(f"SELECT * FROM {table}")
    )
    (turns,) = connection.execute("SELECT count(*) FROM turn").fetchone()
    return Contents(rows, turns, connection.execute(_HEAD).fetchone()[0])
