"""Dealing with a rollback journal or a write-ahead log that was left beside a campaign file.

SQLite would apply either to whatever file now has the name. So each is first tried on a scratch
copy, and reaches the file only if that shows it to be the file's own.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from solo_gm.core.text import for_a_shell, printable
from solo_gm.datafiles import atomic
from solo_gm.datafiles.interrupts import signals_deferred
from solo_gm.journal.connections import (
    any_beside,
    beside,
    change_count,
    connect,
    header,
    in_wal_mode,
    leave_wal_mode,
)
from solo_gm.journal.errors import InUse
from solo_gm.journal.inspection import is_ours
from solo_gm.journal.lock import BRIEFLY, Lock
from solo_gm.journal.wholeness import Contents, contents_if_whole

JOURNAL, WAL = "journal", "wal"
_WAL_HEADER, _FRAME_HEADER = 32, 24  # bytes

_log = logging.getLogger(__name__)


def recover(path: Path, *, locked: bool) -> TemporaryDirectory[str] | None:
    """Makes the file safe to connect to. `locked` says that the caller holds the campaign's lock.

    If the file needs recovering and cannot be changed now, it returns a folder with a copy to read.
    """
    if not any_beside(path, JOURNAL, WAL):
        return None
    if locked:
        for ending in _left_beside(path):
            if beside(path, ending).exists():
                _settle(path, ending)
        _remove_blank_journal(path)
    elif left := _left_beside(path):
        if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
            return _recovered_copy(path, left)
        may_be_live = left == [WAL] and in_wal_mode(header(path))  # if solo-gm 0.1.0 is playing it
        try:
            with Lock(path, patience=0 if may_be_live else BRIEFLY):
                recover(path, locked=True)
        except InUse:
            if not may_be_live and (left := _left_beside(path)):
                return _recovered_copy(path, left)
    return None


def _left_beside(path: Path) -> list[str]:
    """The endings of the journals and logs beside the file, if it is a campaign of ours."""
    found = [ending for ending in (JOURNAL, WAL) if beside(path, ending).exists()]
    if not found or not is_ours(header(path)):
        return []
    return [ending for ending in found if ending == WAL or _journal_is_hot(path)]


def _journal_is_hot(path: Path) -> bool:
    """Whether the journal's writer has died. SQLite knows, and cannot apply it while read-only."""
    if beside(path, WAL).exists():  # which even this connection would read
        with beside(path, JOURNAL).open("rb") as journal:
            return journal.read(1) not in (b"", b"\0")
    try:
        with closing(connect(path, "mode=ro")) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _remove_blank_journal(path: Path) -> None:
    """Deletes the journal, which SQLite ignores, of a save that died before touching the file."""
    if beside(path, JOURNAL).exists() and is_ours(header(path)):
        with suppress(sqlite3.Error), closing(connect(path, "mode=rw", patience=0)) as connection:
            connection.execute("BEGIN IMMEDIATE")  # so no other program is using the journal
            beside(path, JOURNAL).unlink(missing_ok=True)


class _Trial:
    """The file by itself, and the file with the journal or log applied, each as a scratch copy."""

    def __init__(self, path: Path, ending: str, folder: str) -> None:
        self._path, self._ending, self._folder = path, ending, Path(folder)
        self._side = beside(path, ending).read_bytes()
        self.alone = self._try("alone", b"")
        self.applied = self._try("applied", self._side)
        self.applied_copy = self._folder / "applied"

    def _try(self, name: str, side: bytes) -> Contents | None:
        copy = self._folder / name
        shutil.copyfile(self._path, copy)
        if side:
            beside(copy, self._ending).write_bytes(side)
        return contents_if_whole(copy)

    def belongs(self) -> bool:
        """Whether it must be applied: it mends a torn file, or is a log that continues this one."""
        if self.applied is None:
            return False
        if self.alone is None:
            return True
        if self._ending == JOURNAL:
            # A whole file is never rolled back, unless that can only tidy its search index.
            return self.alone == self.applied
        start = header(self._path)
        if not (in_wal_mode(start) and self.alone.rows <= self.applied.rows):
            return False
        # An older copy can pass that test. Only the log's own file is one save short of its start.
        first = self._try("first", _first_commit(self._side))
        # Leaving WAL mode has raised the copy's counter by one, and the save by one at most.
        raised = change_count(header(self._folder / "first")) - change_count(start)
        return first is not None and first.turns <= self.alone.turns + 1 and raised in (1, 2)

    def holds_nothing_more(self) -> bool:
        return bool(self.alone and self.applied and self.applied.rows <= self.alone.rows)


def _first_commit(log: bytes) -> bytes:
    """A write-ahead log up to the first frame that gives the file's size, as only commits do."""
    frame = _FRAME_HEADER + int.from_bytes(log[8:12])
    starts = range(_WAL_HEADER, len(log), frame)
    return next((log[: at + frame] for at in starts if any(log[at + 4 : at + 8])), log)


def _settle(path: Path, ending: str) -> None:
    with TemporaryDirectory() as folder:
        trial = _Trial(path, ending, folder)
        if trial.belongs():
            if ending == JOURNAL and beside(path, WAL).exists():
                _report(path, set_aside(path, WAL), None)  # no file has both, so it is another's
            with signals_deferred(), closing(connect(path, "mode=rw")) as connection:
                leave_wal_mode(connection)
        elif trial.holds_nothing_more():
            beside(path, ending).unlink()
            beside(path, "shm").unlink(missing_ok=True)
        else:
            kept = _unused_name(path, ending)
            if trial.applied:
                copy = kept.with_suffix(".bak")
                with atomic.drafted(copy, overwrite=True, mode=atomic.PRIVATE) as draft:
                    shutil.copyfile(trial.applied_copy, draft)
            _report(path, set_aside(path, ending), trial.applied)


def _recovered_copy(path: Path, left: list[str]) -> TemporaryDirectory[str]:
    folder = TemporaryDirectory()
    trial = _Trial(path, left[0], folder.name)
    (Path(folder.name) / ("applied" if trial.belongs() else "alone")).rename(copy_in(folder))
    return folder


def copy_in(folder: TemporaryDirectory[str]) -> Path:
    """The copy to read, in a folder that `recover` returned."""
    return Path(folder.name) / "recovered"


def _unused_name(path: Path, ending: str) -> Path:
    names = (Path(f"{path.resolve()}.set-aside-{n}.{ending}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, ending: str) -> Path:
    """Gives a journal or log a name that SQLite does not look for, and returns it."""
    kept = beside(path, ending).rename(_unused_name(path, ending))
    beside(path, "shm").unlink(missing_ok=True)  # only an index of the log
    return kept


def set_aside_orphans(path: Path) -> None:
    """Sets aside any journal or log that `recover` could not judge, before the file goes."""
    for ending in (JOURNAL, WAL):
        if beside(path, ending).exists():
            _report(path, set_aside(path, ending), None)


def _report(path: Path, kept: Path, applied: Contents | None) -> None:
    ending = f"-{kept.suffix[1:]}"
    lines = [
        f"{path.resolve().name}{ending} was left by a game that was cut off.",
        "It does not match the file that is there now, so it was set aside as:",
        str(kept),
    ]
    if applied:
        files = (for_a_shell(str(each)) for each in (path, kept.with_suffix(".bak")))
        lines += [
            f"That game had reached turn {applied.head}. To go back to it, run:",
            f"solo-gm restore {' '.join(files)}",
        ]
    else:
        lines += [
            "If you still have the file that it was left with, put it beside that one,",
            f"under the same name with {ending} added, and open that file.",
        ]
    _log.warning("%s\n", "\n".join(map(printable, lines)))
