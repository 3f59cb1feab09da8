"""Connecting to a campaign file, and finding the files that belong beside it."""

import os
import sqlite3
from pathlib import Path, PurePath
from urllib.parse import quote

from solo_gm.journal.packing import MAX_BYTES

PATIENCE = 5.0  # seconds to wait for another connection to finish


def beside(path: Path, ending: str) -> Path:
    """The path of SQLite's own file with this ending: beside the real file, not a link to it."""
    return Path(f"{os.path.realpath(path)}-{ending}")


def any_beside(path: Path, *endings: str) -> bool:
    """Whether a file with one of the endings is there. It is asked several times a turn."""
    real = os.path.realpath(path) if path.is_symlink() else path  # links to folders change nothing
    return any(os.access(f"{real}-{ending}", os.F_OK) for ending in endings)


def header(path: Path) -> bytes:
    """The file's first 100 bytes. Not for use in a transaction: closing a file drops locks."""
    with path.open("rb", buffering=0) as file:
        return file.read(100)


def change_count(start: bytes) -> int:
    """The counter in a header, which SQLite raises at each commit."""
    return int.from_bytes(start[24:28])


def in_wal_mode(start: bytes) -> bool:
    """Whether a header is as solo-gm 0.1.0 had it during play."""
    return start[18:19] == b"\2"


def uri(path: PurePath) -> str:
    """The URI of an absolute path. SQLite allows no host, so a UNC path is file:////nas/..."""
    text = path.as_posix()
    if path.drive.startswith("\\\\?\\"):  # Windows' prefix for a long path
        text = text.replace("//?/UNC/", "//", 1).removeprefix("//?/")
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), "/:")


def connect(path: Path, mode: str, patience: float = PATIENCE) -> sqlite3.Connection:
    """Connects at once. A campaign's own file must have been through `recovery.recover` first."""
    address = f"{uri(path.resolve())}?{mode}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=patience)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_BYTES)
        for pragma in ("trusted_schema = OFF", "cell_size_check = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
        # Without this, a sync on macOS stops at the drive's cache. Elsewhere it does nothing.
        connection.execute("PRAGMA fullfsync = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def leave_wal_mode(connection: sqlite3.Connection) -> None:
    """Folds any write-ahead log into the file, which then uses a rollback journal."""
    if connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
        # The change alters only the header's first sector, so it needs no journal of its own.
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA journal_mode = DELETE")
