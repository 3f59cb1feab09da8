"""One player at a time."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.database import beside
from solo_gm.journal.errors import READ_ONLY, code_of, explained


class Lock:
    """SQLite's lock on an empty file beside the campaign, which the system lifts if we die."""

    def __init__(self, path: Path) -> None:
        self._file = beside(path, "lock")
        if not os.access(self._file.parent, os.W_OK):
            raise SoloGmError(f"{path} {READ_ONLY}")
        with explained(path):
            if not any(self._take() for _ in range(3)):
                raise SoloGmError(f"{path} is being played in another terminal. Quit there first.")

    def _take(self) -> bool:
        self._held = sqlite3.connect(self._file, isolation_level=None, timeout=0.02)
        try:
            opened = self._file.stat()
            self._held.execute("PRAGMA journal_mode = MEMORY")
            self._held.execute("BEGIN EXCLUSIVE")
            # The last holder may have removed the file meanwhile, and a lock on that is no lock.
            if os.path.samestat(opened, self._file.stat()):
                return True
        except FileNotFoundError:
            pass
        except sqlite3.Error as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                self._held.close()
                raise
        self._held.close()
        return False

    def release(self) -> None:
        try:
            self._file.unlink(missing_ok=True)
        except OSError:  # Windows removes no file that is open
            self._held.close()
            with suppress(OSError):
                self._file.unlink()
        self._held.close()
