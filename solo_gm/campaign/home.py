"""Where campaigns are kept."""

import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from solo_gm.campaign import names
from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, listing
from solo_gm.datafiles import atomic
from solo_gm.datafiles.file_names import is_reserved

if TYPE_CHECKING:
    from solo_gm.tables.library import Library

SUFFIX = ".sqlite"


def home() -> Path:
    chosen = os.environ.get("SOLO_GM_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("solo-gm", appauthor=False)


def library() -> "Library":
    from solo_gm.tables.library import Library

    return Library(home() / "tables")


def campaigns() -> list[Path]:
    return sorted((home() / "campaigns").glob(f"*{SUFFIX}"))


def _as_typed(name: str) -> Path:
    if name.lower().endswith(SUFFIX):
        return Path(name).expanduser()
    return home() / "campaigns" / f"{name}{SUFFIX}"


def _namesakes(path: Path) -> list[Path]:
    """The files in the same folder whose names some system would take for this one."""
    wanted = names.folded(path.name)
    with suppress(OSError, ValueError):
        return sorted(each for each in path.parent.iterdir() if names.folded(each.name) == wanted)
    return []


def path_for(name: str, renaming: Path | None = None) -> Path:
    """Where a new campaign of that name goes. The name must be one that suits every system."""
    if name.lower().endswith(SUFFIX):
        path = _as_typed(name)
        names.check_not_reserved(path.name)
    else:
        path = _as_typed(names.checked(name))
    for other in _namesakes(path):
        if other.name != path.name and not (renaming and other.samefile(renaming)):
            raise SoloGmError(
                f"There is a campaign {excerpt(other.stem, 200)} already, and some systems cannot "
                "tell the two names apart. Choose another."
            )
    return path


def look_up(name: str) -> Path | None:
    """The campaign of exactly that name, or else the one that differs only in case or the like."""
    is_path = name.lower().endswith(SUFFIX)
    if not is_path and re.search(r"[/\\]", name):
        return None
    path = _as_typed(name)
    found = _namesakes(path)
    if path in found or (not found and os.path.lexists(path)):
        return path
    if len(found) > 1:
        both = listing([excerpt(each.stem, 200) for each in found], "or")
        raise SoloGmError(f"{excerpt(name, 200)} could be {both}. Type it exactly.")
    return found[0] if found else None


def find(name: str) -> Path:
    path = look_up(name)
    if path is None or not path.exists():
        known = [each.stem for each in campaigns()]
        mend = did_you_mean(name, known) if known else "Run solo-gm to start one."
        raise SoloGmError(f"There is no campaign {excerpt(name, 200)}. {mend}")
    return path


def name_of(path: Path) -> str:
    """The name that the player types for the campaign at this path."""
    return path.stem if path.parent == home() / "campaigns" else str(path)


def unused_name(stem: str) -> str:
    tries = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in tries if not (is_reserved(name) or _namesakes(_as_typed(name))))


def backup_path(campaign: Path, folder: Path | None = None) -> Path:
    """An unused path for a backup, named for the campaign and the day."""
    stem = (folder or home() / "backups") / f"{campaign.stem}-{date.today()}"
    paths = (Path(f"{stem}{SUFFIX}" if n == 1 else f"{stem}-{n}{SUFFIX}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def remember(path: Path) -> None:
    """Records the campaign as the last played. If the home is read-only, play goes on."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        atomic.write(home() / "last-played", os.fsencode(path.resolve()), overwrite=True)


def remembered() -> Path | None:
    with suppress(OSError, ValueError):
        return Path(os.fsdecode((home() / "last-played").read_bytes()))
    return None


def forget() -> None:
    with suppress(OSError):
        (home() / "last-played").unlink()


def last_played() -> Path | None:
    with suppress(OSError):
        if (path := remembered()) and path.is_file():
            return path
    there = filter(Path.is_file, campaigns())
    return max(there, key=lambda path: path.stat().st_mtime, default=None)
