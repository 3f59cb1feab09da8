"""Making sure that a file is a whole campaign, and nothing more, before it is read."""

import re
import sqlite3
from functools import lru_cache
from pathlib import Path

from sqlmodel import SQLModel

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.connections import any_beside, header
from solo_gm.journal.errors import Damaged
from solo_gm.journal.formats import FORMAT
from solo_gm.journal.schema import APPLICATION_ID, SEARCH

MAGIC = b"SQLite format 3\0"
_TABLES = SQLModel.metadata.tables.values()
_OURS = {
    *(("table", table.name) for table in _TABLES),
    *(("index", str(index.name)) for table in _TABLES for index in table.indexes),
    *(("table", f"search{part}") for part in ("", "_data", "_idx", "_config")),
}
# With these words alone a definition can hold no function, check, default or query. The text is
# not compared whole, since another version of SQLAlchemy or SQLite may lay it out differently.
_HARMLESS = {
    *(name for _, name in _OURS),
    *(column.name for table in _TABLES for column in table.columns),
    *("create", "table", "index", "on", "primary", "foreign", "key", "references", "not", "null"),
    *("integer", "varchar", "text", "blob", "without", "rowid"),
    *("block", "segid", "term", "pgno", "k", "v"),  # FTS5's own columns
    *("sqlite_stat1", "tbl", "idx", "stat"),  # left by ANALYZE
}


def check_schema(path: Path, connection: sqlite3.Connection) -> None:
    made_by, version = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version")
    )
    _check_maker(path, made_by, version)
    listed = "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL LIMIT 100"
    parts = {(kind, name): str(sql) for kind, name, sql in connection.execute(listed)}
    if parts.keys() < _OURS:
        raise Damaged(path)
    if (
        parts.keys() - {("table", "sqlite_stat1")} != _OURS
        or parts.pop(("table", "search")) != SEARCH
        or not _is_harmless(" ".join(parts.values()))
    ):
        raise SoloGmError(
            f"{path} has tables or triggers that solo-gm did not make, so it was not opened. "
            "Use an unaltered copy."
        )


@lru_cache(maxsize=1)  # `list` meets the same text in each file
def _is_harmless(definitions: str) -> bool:
    return {*re.findall(r"\w+", definitions.lower())} <= _HARMLESS


def check_header(path: Path) -> None:
    """Raises if the header is not a campaign's. Connecting could change another program's file."""
    if not path.is_file():
        raise _foreign(path)
    if not (start := header(path)):
        raise SoloGmError(f"{path} is empty, and not a solo-gm campaign. Restore it from a backup.")
    if not MAGIC.startswith(start[: len(MAGIC)]):
        raise _foreign(path)
    if len(start) == 100:
        _check_maker(path, *_maker(start))
    # During a save, the header gives the new length before the file has it.
    saving = any_beside(path, "journal", "wal")
    length = 0 if saving else int.from_bytes(start[16:18]) * int.from_bytes(start[28:32])
    if len(start) < 100 or path.stat().st_size < length:
        raise SoloGmError(f"{path} is damaged: it has been cut short. Restore it from a backup.")


def is_ours(start: bytes) -> bool:
    """Whether a header is that of a campaign in a format that this version reads."""
    made_by, version = _maker(start)
    return start.startswith(MAGIC) and made_by == APPLICATION_ID and version <= FORMAT


def check_not_another_database(path: Path) -> None:
    """Raises for a folder or another program's database. A damaged campaign passes."""
    if not path.is_file():
        raise _foreign(path)
    start = header(path)
    if len(start) == 100 and start.startswith(MAGIC) and _maker(start)[0] != APPLICATION_ID:
        raise _foreign(path)


def _maker(start: bytes) -> tuple[int, int]:
    """A header's application id and user version."""
    return int.from_bytes(start[68:72]), int.from_bytes(start[60:64])


def _check_maker(path: Path, made_by: int, version: int) -> None:
    if made_by != APPLICATION_ID:
        raise _foreign(path)
    if version > FORMAT:
        raise SoloGmError(f"{path} comes from a newer solo-gm. Upgrade to open it.")


def _foreign(path: Path) -> SoloGmError:
    return SoloGmError(f"{path} is not a solo-gm campaign. Check the name.")
