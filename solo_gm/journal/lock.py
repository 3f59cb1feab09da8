"""The lock that lets only one process play a campaign at a time."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.connections import beside
from solo_gm.journal.errors import READ_ONLY, InUse, code_of, explained

BRIEFLY = 0.5  # seconds: enough for a call to solo-gm mcp to end


class Lock:
    """SQLite's lock on an empty file beside the campaign, which the system lifts if we die."""

    def __init__(self, path: Path, patience: float = BRIEFLY) -> None:
        self._file = beside(path, "lock")
        if not os.access(self._file.parent, os.W_OK):
            raise SoloGmError(f"{path} {READ_ONLY}")
        deadline = time.monotonic() + patience
        with explained(path):
            while not self._take():
                if time.monotonic() >= deadline:
                    raise InUse(f"{path} is being played in another terminal. Quit there first.")
                time.sleep(0.002)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self) -> bool:
        self._held = sqlite3.connect(self._file, isolation_level=None, timeout=0)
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
