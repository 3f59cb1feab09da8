"""Saying what went wrong with a campaign file."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from solo_gm.core.errors import Refusal, SoloGmError

READ_ONLY = "cannot be saved: it or its folder is read-only. Make it writable, or play a copy."
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot be saved: the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that one and try again.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may use it and its folder.",
    sqlite3.SQLITE_IOERR: (
        "cannot be saved or read: the disk is full or failing. Free some space and try again."
    ),
}


class Damaged(SoloGmError):
    def __init__(self, path: Path, turn: object = None, why: str = "") -> None:
        where = f" at turn {turn}" if isinstance(turn, int) else ""
        because = f": {why}" if why else ""
        super().__init__(f"{path} is damaged{where}{because}. Restore it from a backup.")


class InUse(Refusal):
    """Another process has the campaign for now."""


class Unreadable(ValueError):
    """Something in the file is not what solo-gm writes."""

    def __init__(self, turn: object = None, why: str = "") -> None:
        self.turn, self.why = turn, why


def code_of(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a file's errors into messages. One that may pass is a Refusal, so play goes on."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        trouble = _TROUBLES.get(code_of(error.orig if isinstance(error, DBAPIError) else error))
        raise (Refusal(f"{path} {trouble}") if trouble else Damaged(path)) from None
    except Unreadable as error:
        raise Damaged(path, error.turn, error.why) from None
    except UnicodeDecodeError:  # in SQLite's own message about a garbled schema
        raise Damaged(path) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Refusal(f"{path} {_TROUBLES[sqlite3.SQLITE_FULL]}") from None
        raise Refusal(f"{path} cannot be used: {error.strerror}. Check it and try again.") from None
