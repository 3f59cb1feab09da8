"""Writing a campaign file: adding turns, and moving among them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection, StaticPool
from sqlmodel import SQLModel

from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.journal import branches, turns
from solo_gm.journal.branches import StoredBranch
from solo_gm.journal.connections import beside
from solo_gm.journal.database import Database, Writer
from solo_gm.journal.documents import GENERATED, keep
from solo_gm.journal.errors import READ_ONLY
from solo_gm.journal.files import new_file
from solo_gm.journal.formats import FORMAT
from solo_gm.journal.lock import BRIEFLY, Lock
from solo_gm.journal.reading import JournalReader
from solo_gm.journal.records import Retold
from solo_gm.journal.schema import APPLICATION_ID, MAIN, SEARCH
from solo_gm.journal.turns import Entry, StoredTurn

__all__ = ["GENERATED", "Entry", "Journal", "Retold", "StoredTurn"]

BREAK = timedelta(minutes=30)  # a shorter pause does not end a session


class Journal(JournalReader):
    """A campaign file. Made with a path alone, it takes no lock and never changes the file."""

    _lock: Lock | None = None
    _writer: Writer | None = None  # the latest, which may have been closed
    _session = 0  # once a turn has been played

    @classmethod
    def create(cls, path: Path, opening: Entry) -> Self:
        with (
            new_file(path) as draft,
            Database(path, lambda: draft, StaticPool).transaction() as connection,
        ):
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
            SQLModel.metadata.create_all(connection, checkfirst=False)
            connection.exec_driver_sql(SEARCH)
            keep(connection, opening.documents)
            turns.add(connection, first := turns.opening(opening), opening)
            branches.add(connection, StoredBranch(MAIN, first.id, first.id, visit=1))
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Opens the journal to play. Nothing is written before the first change."""
        journal = cls(path)
        journal.claim()
        return journal

    def claim(self, patience: float = BRIEFLY) -> bool:
        """Takes the lock, to play. True if the file is just as this journal last closed it."""
        path, earlier = self.path, self._writer
        if path.exists() and not os.access(path, os.W_OK):
            raise SoloGmError(f"{path} {READ_ONLY}")
        self._lock = Lock(path, patience)
        try:
            with suppress(OSError):  # a kill can leave a new file with its draft's name too
                beside(path, "draft").unlink()
            unchanged = earlier is not None and earlier.watch.is_unchanged()
            if not unchanged:  # the last player may have got a turn in before the lock was ours
                self._reader.inspect(locked=True)
            # Each name would have its own lock and rollback journal, and they would wreck the file.
            if path.stat().st_nlink > 1:
                raise SoloGmError(
                    f"{path} has a second name, a hard link. Remove that, or play a copy."
                )
            self._database = self._writer = Writer(path)
            if not unchanged:
                with self._reading() as connection:
                    self.branch = branches.current(connection)
        except BaseException:
            self.close()
            raise
        return unchanged

    def close(self) -> None:
        """Lets go of the lock. The journal can still be read, and claimed again."""
        database, lock = self._database, self._lock
        if lock is None:
            return
        self._database, self._lock = self._reader, None
        with lock:
            if isinstance(database, Writer):
                database.close()

    def forget(self) -> None:
        super().forget()
        self._session = 0

    def last_fingerprint(self) -> tuple[Any, ...]:
        """The last turn's fingerprint, which a writer has to hand."""
        if isinstance(self._database, Writer):
            return self._database.watch.last_turn
        return self.fingerprint(self.last_id())

    def check_in_place(self) -> None:
        """Refuses if the file has been deleted, replaced or overwritten since it was claimed."""
        if isinstance(self._database, Writer):
            self._database.check()

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        if not isinstance(self._database, Writer):
            raise SoloGmError(f"{self.path} is open only to read.")
        with self._database.change() as connection:
            # Some network disks do not honour the lock.
            if branches.current(connection) != self.branch:
                raise SoloGmError(
                    f"{self.path} has been played in another terminal meanwhile, so this line was "
                    "not saved. Start solo-gm again to catch up."
                )
            # So that an older release says that the file is newer, and not that it is damaged.
            if connection.exec_driver_sql("PRAGMA user_version").scalar_one() < FORMAT:
                connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
            yield connection

    def append(self, head: StoredTurn, entry: Entry) -> tuple[StoredTurn, StoredBranch | None]:
        """Saves a turn after `head`. Returns it, and the branch that now holds any undone turns."""
        session, branch, kept = self._session or self._next_session(), self.branch, None
        with self._changing() as connection:
            row = self._turns.encode(entry, head, session)
            keep(connection, entry.documents)
            turns.add(connection, row, entry)
            if branch.tip_id != head.id:
                name = branches.unused_name(connection, "old")
                kept = branches.add(connection, branch._replace(name=name, head_id=branch.tip_id))
            branch = StoredBranch(branch.name, row.id, row.id, branch.visit + bool(kept))
            branches.put(connection, branch.name, branch)
        self.branch, self._session = branch, session
        return self._turns.decode(row), kept

    def retell(self, turn: StoredTurn, retold: Retold) -> StoredTurn:
        """Keeps a model's prose beside a turn, in place of any that it had."""
        with self._changing() as connection:
            return turns.retell(connection, turn, retold)

    def _next_session(self) -> int:
        last = self.turn(self.last_id())
        return last.session + (abs(datetime.now(UTC) - last.played_at) > BREAK)

    def move_head(self, to: StoredTurn) -> None:
        self._make_current(self.branch._replace(head_id=to.id))

    def switch(self, branch: StoredBranch) -> None:
        self._make_current(branch._replace(visit=self.branch.visit + 1))

    def _make_current(self, branch: StoredBranch) -> None:
        with self._changing() as connection:
            branches.put(connection, branch.name, branch)
        self.branch = branch

    def fork(self, turn: StoredTurn) -> None:
        """Start a branch at the turn, and switch to it."""
        with self._changing() as connection:
            name = branches.unused_name(connection, "retry")
            branch = branches.add(
                connection, StoredBranch(name, turn.id, turn.id, self.branch.visit + 1)
            )
        self.branch = branch

    def rename(self, branch: StoredBranch, name: str) -> None:
        with self._changing() as connection:
            if name != branch.name and branches.named(connection, name):
                raise Refusal(f"There is a branch called {name} already. Choose another name.")
            renamed = branches.put(connection, branch.name, branch._replace(name=name))
        if branch.name == self.branch.name:
            self.branch = renamed
