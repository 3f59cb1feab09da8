"""Writing a file whole or not at all. Every file of the player's is written through this."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solo_gm.datafiles.interrupts import signals_deferred

PRIVATE = 0o600  # for whatever may hold the player's notes


@contextmanager
def drafted(
    path: Path,
    *,
    overwrite: bool,
    mode: int = 0o666,
    draft: Path | None = None,
    flush_drive: bool = False,
) -> Iterator[Path]:
    """Gives an empty draft beside `path`, which is synced and takes its name if the block succeeds.

    A file that is replaced keeps its permissions, and a symbolic link is replaced, not followed.
    A caller that holds a lock may name the draft, so that one left by a kill is cleared away.
    """
    if draft is None:
        draft = path.with_name(f".solo-gm-{secrets.token_hex(6)}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode, exist_ok=False)
        with suppress(OSError):
            if overwrite and stat.S_ISREG((old := path.lstat()).st_mode):
                draft.chmod(stat.S_IMODE(old.st_mode) | stat.S_IWUSR)
        yield draft
        _sync(draft, os.O_RDWR, flush_drive)
        with signals_deferred():
            if overwrite:
                draft.replace(path)
            else:
                _take_free_name(draft, path)
        with suppress(OSError):  # Windows cannot sync a folder
            _sync(path.parent, os.O_RDONLY, flush_drive)
    except OSError as error:
        if error.filename in (None, str(draft)):  # the player has never heard of the draft
            error.filename = str(path)
        raise
    finally:
        with signals_deferred(), suppress(OSError):
            draft.unlink()


def write(path: Path, data: str | bytes | Iterable[str], *, overwrite: bool) -> None:
    """Writes bytes, or text as UTF-8. Without `overwrite` it may raise FileExistsError."""
    with drafted(path, overwrite=overwrite) as draft, draft.open("wb") as file:
        if isinstance(data, bytes):
            file.write(data)
        else:
            file.writelines(each.encode() for each in ([data] if isinstance(data, str) else data))


def _take_free_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # which, unlike a rename, fails if the name is taken
    except OSError:  # or if the disk has no hard links, as most memory sticks have not
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path)) from None
        draft.rename(path)
    else:
        draft.unlink()


def _sync(path: Path, flags: int, flush_drive: bool) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        # On macOS fsync stops at the drive's cache. Emptying that is too slow for every table.
        if sys.platform == "darwin" and flush_drive:
            import fcntl

            with suppress(OSError):  # network disks refuse it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
