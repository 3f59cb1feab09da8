"""Making sure that a file is a whole campaign, and nothing more, before it is read."""

import re
from pathlib import Path

from sqlmodel import SQLModel

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.database import Database, header
from solo_gm.journal.errors import Damaged, explained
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


def inspect(reader: Database) -> None:
    path = reader.path
    if not path.is_file():
        raise _foreign(path)
    with explained(path):
        if (start := header(path)) is not None:
            _check_header(path, start)
    with reader.transaction() as connection:
        made_by, version = (
            connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
            for name in ("application_id", "user_version")
        )
        _check_maker(path, made_by, version)
        listed = "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL LIMIT 100"
        parts = {(kind, name): str(sql) for kind, name, sql in connection.exec_driver_sql(listed)}
    if parts.keys() < _OURS:
        raise Damaged(path)
    if (
        parts.keys() - {("table", "sqlite_stat1")} != _OURS
        or parts.pop(("table", "search")) != SEARCH
        or not {*re.findall(r"\w+", " ".join(parts.values()).lower())} <= _HARMLESS
    ):
        raise SoloGmError(
            f"{path} has tables or triggers that solo-gm did not make, so it was not opened. "
            "Use an unaltered copy."
        )


def _check_header(path: Path, start: bytes) -> None:
    def number(at: int, size: int = 4) -> int:
        return int.from_bytes(start[at : at + size])

    if not start:
        raise SoloGmError(f"{path} is empty, and not a solo-gm campaign. Restore it from a backup.")
    if not MAGIC.startswith(start[: len(MAGIC)]):
        raise _foreign(path)
    if len(start) == 100:
        _check_maker(path, number(68), number(60))
    if len(start) < 100 or path.stat().st_size < number(16, 2) * number(28):
        raise SoloGmError(f"{path} is damaged: it has been cut short. Restore it from a backup.")


def _check_maker(path: Path, made_by: int, version: int) -> None:
    if made_by != APPLICATION_ID:
        raise _foreign(path)
    if version > FORMAT:
        raise SoloGmError(f"{path} comes from a newer solo-gm. Upgrade to open it.")


def _foreign(path: Path) -> SoloGmError:
    return SoloGmError(f"{path} is not a solo-gm campaign. Check the name.")
