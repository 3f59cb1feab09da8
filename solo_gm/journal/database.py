"""Transactions on a campaign file.

It uses SQLite's rollback journal, which exists only during a save. So between saves the one file
is the whole campaign, however the program ends.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from sqlalchemy import Connection, Engine, NullPool, Pool, StaticPool, create_engine

from solo_gm.core.errors import Refusal
from solo_gm.datafiles.interrupts import signals_deferred
from solo_gm.journal.connections import beside, connect, header, in_wal_mode, leave_wal_mode
from solo_gm.journal.errors import explained
from solo_gm.journal.inspection import check_header, check_schema
from solo_gm.journal.recovery import WAL, copy_in, recover
from solo_gm.journal.watch import Watch

# Every file's engine shares these, so that a statement is compiled once however many are opened.
_SQLITE = create_engine("sqlite://")
_COMPILED: dict[Any, Any] = {}


class Database:
    def __init__(self, path: Path, creator: Callable[[], Any], pool: type[Pool]):
        self.path = path
        self._engine = Engine(pool(creator), _SQLITE.dialect, _SQLITE.url)
        self._engine.update_execution_options(compiled_cache=_COMPILED)
        self._reading: Connection | None = None

    @contextmanager
    def transaction(self, begin: str = "BEGIN") -> Iterator[Connection]:
        # The driver's own transactions are off, so that this one covers DDL too.
        with explained(self.path), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction to read in: the one that is open already, if there is one."""
        if self._reading:
            with explained(self.path):
                yield self._reading
            return
        try:
            with self.transaction() as self._reading:
                yield self._reading
        finally:
            self._reading = None


class Reader(Database):
    """Reads a campaign file, connecting afresh each time so that no player waits for long."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, self.connect, NullPool)
        self._recovered: TemporaryDirectory[str] | None = None

    def _source(self, locked: bool = False) -> Path:
        """The file to read: the campaign's own, unless it could not be recovered in place."""
        if locked or not self._recovered:
            self._recovered = recover(self.path, locked=locked)
        return copy_in(self._recovered) if self._recovered else self.path

    def connect(self) -> sqlite3.Connection:
        source = self._source()
        # SQLite would make the missing log, and a reader could not take it away again.
        lacks_its_log = in_wal_mode(header(source)) and not beside(source, WAL).exists()
        return connect(source, "immutable=1" if lacks_its_log else "mode=ro")

    def inspect(self, locked: bool = False) -> None:
        """Raises unless the file is a campaign, and nothing more."""
        with self.inspected(locked):
            pass

    @contextmanager
    def inspected(self, locked: bool = False) -> Iterator[Connection]:
        """A transaction to read in, once the file has passed inspection."""
        with explained(self.path):
            check_header(self._source(locked) if self.path.is_file() else self.path)
        with self.reading() as connection:
            check_schema(
                self.path, cast(sqlite3.Connection, connection.connection.dbapi_connection)
            )
            yield connection


class Writer(Database):
    """Reads and writes a campaign file, for whoever holds its lock."""

    def __init__(self, path: Path) -> None:
        with explained(path):
            recover(path, locked=True)
            self.connection = connect(path, "mode=rw")
            try:
                # EXTRA is not needed: a journal that a power cut brings back is not applied to
                # a whole file. With no spilling, readers are kept out only during the commit.
                for pragma in ("synchronous = FULL", "cache_spill = OFF"):
                    self.connection.execute(f"PRAGMA {pragma}")
                leave_wal_mode(self.connection)
                self.watch = Watch(path, self.connection)
            except BaseException:
                self.connection.close()
                raise
        super().__init__(path, lambda: self.connection, StaticPool)

    def check(self) -> None:
        """Raises FileChanged if the file is no longer the one that was opened."""
        with explained(self.path):
            self.watch.same_file()
            # A failing disk may have cut off our own last save, or a synced folder brought a log.
            recover(self.path, locked=True)
            self.watch.check()

    @contextmanager
    def change(self) -> Iterator[Connection]:
        """A write transaction. All of it is on disk when the block ends, or else none of it is."""
        self.check()
        with signals_deferred():
            try:
                with self.transaction("BEGIN IMMEDIATE") as self._reading:
                    yield self._reading
            finally:
                self._reading = None
                if self.connection.in_transaction:  # a commit that a reader held up
                    self.connection.rollback()
            with explained(self.path):
                self.watch.update(self.connection)

    def close(self) -> None:
        with suppress(Refusal):
            self.check()  # so that a save which failed half way is not left so
        self.connection.close()
