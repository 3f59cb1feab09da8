"""Making a campaign file, or a copy of one: whole or not at all, and never over another."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.journal.database import Reader, beside, connect, connect_to_read, lacks_its_log
from solo_gm.journal.errors import explained
from solo_gm.journal.inspection import inspect
from solo_gm.journal.lock import Lock


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A draft, which takes the name only once it is complete."""
    try:
        _check_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SoloGmError(f"Cannot make {path}: {error.strerror}. Try another place.") from None
    lock, draft = Lock(path), beside(path, "draft")
    try:
        with explained(path):
            draft.unlink(missing_ok=True)
            with closing(connect(draft, "mode=rwc")) as connection:
                connection.execute("PRAGMA journal_mode = MEMORY")
                yield connection
            _check_free(path)
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
        lock.release()


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise SoloGmError(f"{path} exists already, and was left alone. Choose another name.")
    # SQLite would take it for the new file's own log.
    if (log := beside(path, "wal")).exists():
        raise SoloGmError(
            f"{log} holds the last turns of a campaign that had this name. Move it to where that "
            "campaign is now, or delete it."
        )


def back_up(path: Path, copy: Path) -> None:
    """Safe while the campaign is being played: the copy is of one moment between two turns."""
    inspect(Reader(path))
    with new_file(copy) as draft:
        while not _copy(path, draft):
            pass
        draft.execute("PRAGMA journal_mode = MEMORY")  # or it would be in WAL mode, if that is


def _copy(path: Path, draft: sqlite3.Connection) -> bool:
    """False if the file was read without a lock, and has changed meanwhile."""
    with explained(path):
        unlocked, before = lacks_its_log(path), path.stat().st_mtime_ns
        source = connect_to_read(path)
    with closing(source):
        source.backup(draft)
    return not unlocked or path.stat().st_mtime_ns == before
