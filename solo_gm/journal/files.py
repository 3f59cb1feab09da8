"""Making, copying, renaming, deleting and replacing campaign files: each whole or not at all."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles import atomic
from solo_gm.datafiles.interrupts import signals_deferred
from solo_gm.journal.connections import beside, connect, header, in_wal_mode, leave_wal_mode
from solo_gm.journal.database import Reader
from solo_gm.journal.errors import InUse, explained
from solo_gm.journal.inspection import check_not_another_database
from solo_gm.journal.lock import Lock
from solo_gm.journal.recovery import WAL, recover, set_aside_orphans
from solo_gm.journal.wholeness import contents_if_whole

STEP = 256  # pages that a backup copies while it keeps the player waiting: 1 MB


def _drafted(path: Path, overwrite: bool = False) -> AbstractContextManager[Path]:
    """A draft file that takes the path once it is complete.

    The caller must hold the path's lock.
    """
    draft = beside(path, "draft")
    return atomic.drafted(
        path, overwrite=overwrite, mode=atomic.PRIVATE, draft=draft, flush_drive=True
    )


@contextmanager
def _filling(draft: Path) -> Iterator[sqlite3.Connection]:
    with closing(connect(draft, "mode=rw")) as connection:
        # A draft is thrown away on any failure, and synced once it is complete.
        for pragma in ("journal_mode = MEMORY", "synchronous = OFF"):
            connection.execute(f"PRAGMA {pragma}")
        yield connection


@contextmanager
def _free_name(path: Path) -> Iterator[None]:
    """Locks a name that no campaign has."""
    try:
        _check_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SoloGmError(f"Cannot make {path}: {error.strerror}. Try another place.") from None
    with Lock(path), explained(path):
        _check_free(path)
        set_aside_orphans(path)
        yield


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise SoloGmError(f"{path} exists already, and was left alone. Choose another name.")
    if (log := beside(path, WAL)).exists():
        raise SoloGmError(
            f"{log} holds the last turns of a campaign that had this name. Move it to where that "
            "campaign is now, or delete it."
        )


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a draft, which takes the name only once it is complete."""
    with _free_name(path), _drafted(path) as draft, _filling(draft) as connection:
        yield connection


def back_up(path: Path, copy: Path) -> None:
    """Copies a campaign as it is between two turns, which is safe while it is being played."""
    (reader := Reader(path)).inspect()
    with new_file(copy) as draft:
        _copy(reader, draft)


class _Overtaken(Exception):
    """A turn was saved during the copy."""


def _copy(reader: Reader, draft: sqlite3.Connection) -> None:
    """Copies the database in steps, letting go of the read lock after each.

    Steps grow only if turns keep spoiling the copy.
    """
    step = STEP
    while not _copy_in_steps(reader, draft, step):
        step = min(step * 4, 2**30)
    leave_wal_mode(draft)


def _copy_in_steps(reader: Reader, draft: sqlite3.Connection, step: int) -> bool:
    done = 0

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal done
        if status == sqlite3.SQLITE_BUSY:
            raise InUse(f"{reader.path} is in use by another program. Close it and try again.")
        if total - remaining <= done:
            raise _Overtaken
        done = total - remaining

    with explained(reader.path):
        source = reader.connect()
        before = reader.path.stat().st_mtime_ns
        unlocked = in_wal_mode(header(reader.path))
    try:
        with closing(source):
            source.backup(draft, pages=step, progress=watch)
    except _Overtaken:
        return False
    return not unlocked or reader.path.stat().st_mtime_ns == before


@contextmanager
def at_rest(path: Path) -> Iterator[None]:
    """Locks a campaign, which may be damaged or missing, and recovers it if need be."""
    with Lock(path), explained(path):
        if path.exists():
            check_not_another_database(path)
            recover(path, locked=True)
        yield


def _copy_bytes(path: Path, copy: Path) -> None:
    """Copies a file that is at rest exactly, so that a damaged one is kept too."""
    with _free_name(copy), _drafted(copy) as draft:
        shutil.copyfile(path, draft)


def rename(path: Path, new: Path) -> None:
    """Renames a campaign that is at rest. Of a symbolic link, only the link is renamed."""
    if path.is_symlink():
        with _free_name(new), signals_deferred():
            new.symlink_to(path.resolve())
            path.unlink()
        return
    if new.exists() and new.samefile(path) and str(new) not in map(str, new.parent.iterdir()):
        path.rename(new)  # only its case changes, on a disk that ignores case
        return
    set_aside_orphans(path)
    with _free_name(new):
        try:
            path.rename(new)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            with _drafted(new) as draft:
                shutil.copyfile(path, draft)
            path.unlink()


def delete(path: Path, backup: Path) -> None:
    """Backs up and deletes a campaign that is at rest. Of a symbolic link, only the link goes."""
    _copy_bytes(path, backup)
    set_aside_orphans(path)
    path.unlink()


@contextmanager
def replacing(path: Path, source: Path, backup: Path) -> Iterator[None]:
    """Checks a copy of `source`, which takes the campaign's place if the block succeeds.

    The campaign must be at rest. If it exists, it is first copied to `backup`.
    """
    (reader := Reader(source)).inspect()
    with _drafted(path.resolve(), overwrite=True) as draft:
        with _filling(draft) as connection:
            _copy(reader, connection)
        if contents_if_whole(draft) is None:
            raise SoloGmError(f"{source} is damaged, so nothing was replaced. Try another backup.")
        yield
        if path.exists():
            _copy_bytes(path, backup)
        set_aside_orphans(path)
