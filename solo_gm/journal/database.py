"""Connections to a campaign file.

The file is in WAL mode only while it is being played. At rest it is an ordinary SQLite file, which
can be read in a read-only folder and with nothing left beside it.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, Pool, StaticPool, create_engine

from solo_gm.journal.errors import code_of, explained
from solo_gm.journal.packing import MAX_BYTES

PATIENCE = 5.0  # seconds to wait for a reader to finish


def beside(path: Path, ending: str) -> Path:
    """Where SQLite keeps its own files: beside the real one, whatever link leads to it."""
    return Path(f"{path.resolve()}-{ending}")


def header(path: Path) -> bytes | None:
    """None if there is a log: it may hold a later header, and closing the file would drop the
    locks of any connection that this process has to it."""
    with suppress(FileNotFoundError):
        if beside(path, "wal").stat().st_size:
            return None
    with path.open("rb") as file:
        return file.read(100)


def lacks_its_log(path: Path) -> bool:
    """In WAL mode with nothing logged, as when it was copied by hand during play."""
    return (header(path) or b"")[18:19] == b"\2"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{mode}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=PATIENCE)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_BYTES)
        for pragma in ("trusted_schema = OFF", "cell_size_check = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_to_read(path: Path) -> sqlite3.Connection:
    # A reader would make the missing log, and could not take it away again.
    return connect(path, "immutable=1" if lacks_its_log(path) else "mode=ro")


class Database:
    def __init__(self, path: Path, creator: Callable[[], sqlite3.Connection], pool: type[Pool]):
        self.path = path
        self._engine = create_engine("sqlite://", creator=creator, poolclass=pool)

    @contextmanager
    def transaction(self, begin: str = "BEGIN") -> Iterator[Connection]:
        # The driver's own transactions are off, so that this one covers DDL too.
        with explained(self.path), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection


class Reader(Database):
    """It connects afresh for each transaction, so it never keeps a player waiting for long."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, lambda: connect_to_read(path), NullPool)


class Writer(Database):
    def __init__(self, path: Path) -> None:
        with explained(path):
            self.connection = connect(path, "mode=rw")
        self._logging = False
        super().__init__(path, lambda: self.connection, StaticPool)

    @contextmanager
    def change(self) -> Iterator[Connection]:
        """It is on disk when this ends, or else none of it is."""
        if not self._logging:
            with explained(self.path):
                self._start_log()
        with self.transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def _start_log(self) -> None:
        self.connection.execute("PRAGMA synchronous = FULL")
        # A change of mode alters only the header's first sector, so it needs no rollback file;
        # and a kill would leave one that no reader may roll back.
        if self._mode() != "wal":
            self._mode("MEMORY")
        if self._mode("WAL") != "wal":
            self._mode("DELETE")
        self._logging = True

    def _mode(self, wanted: str = "") -> str:
        pragma = f"PRAGMA journal_mode = {wanted}" if wanted else "PRAGMA journal_mode"
        return str(self.connection.execute(pragma).fetchone()[0])

    def close(self) -> bool:
        """False if the log holds turns that could not be moved into the file."""
        with suppress(sqlite3.Error):
            self._end_log()
        self._engine.dispose()
        self.connection.close()
        log = beside(self.path, "wal")
        return not (log.exists() and log.stat().st_size)

    def _end_log(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._mode() == "wal":
            try:
                self._mode("MEMORY")
                return
            except sqlite3.OperationalError as error:
                # SQLite does not wait for readers here, as it does elsewhere.
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.002)
