"""Noticing that a campaign file has been deleted, replaced or overwritten under a running game."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from solo_gm.core.errors import Refusal
from solo_gm.journal.connections import connect, header

_LATEST = (
    "SELECT * FROM turn ORDER BY id DESC LIMIT 1",
    "SELECT * FROM branch ORDER BY visit DESC LIMIT 1",
)
_AGAIN = "Quit, and start solo-gm again to play the file that is there now."


class FileChanged(Refusal):
    def __init__(self, path: Path, how: str, fix: str = _AGAIN) -> None:
        super().__init__(f"{path} has been {how} during play, so nothing more can be saved. {fix}")


class Watch:
    """Remembers the file as this game last left it."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._file = path, path.stat()
        self.update(connection)

    def update(self, connection: sqlite3.Connection) -> None:
        """Records the file as it now is. Call it after each commit."""
        self._file, self._header = self.same_file(), header(self._path)
        self._latest = _latest_rows(connection)

    @property
    def last_turn(self) -> tuple[Any, ...]:
        return self._latest[0]

    def check(self) -> None:
        """Raises FileChanged unless the file is still that one. It writes nothing."""
        now = self.same_file()
        if header(self._path) == self._header and (
            _times(now) == _times(self._file) or self._ends_the_same()
        ):
            self._file = now
        else:
            raise FileChanged(self._path, "overwritten (or played in another terminal)")

    def is_unchanged(self) -> bool:
        try:
            self.check()
        except (FileChanged, OSError):
            return False
        return True

    def same_file(self) -> os.stat_result:
        """Raises FileChanged unless the name still leads to the file that was opened."""
        try:
            now = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            fix = "Put it back, or quit and use solo-gm restore with a backup."
            raise FileChanged(self._path, "deleted or moved", fix) from None
        if not os.path.samestat(now, self._file):
            raise FileChanged(self._path, "replaced by another file")
        return now

    def _ends_the_same(self) -> bool:
        """Whether the file has the same last turn, as when a sync program has only touched it.

        It connects afresh, to avoid a stale cache.
        """
        try:
            with closing(connect(self._path, "immutable=1")) as connection:
                return _latest_rows(connection) == self._latest
        except sqlite3.Error:
            return False


def _latest_rows(connection: sqlite3.Connection) -> list[tuple[Any, ...]]:
    return [next(iter(connection.execute(each).fetchall()), ()) for each in _LATEST]


def _times(file: os.stat_result) -> tuple[int, int, int]:
    return file.st_size, file.st_mtime_ns, file.st_ctime_ns
