"""Where campaigns are kept."""

import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt
from solo_gm.datafiles import atomic

if TYPE_CHECKING:
    from solo_gm.tables.library import Library

SUFFIX = ".sqlite"
_NAME = re.compile(r"[^\W_][\w .'-]{0,59}")


def home() -> Path:
    chosen = os.environ.get("SOLO_GM_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("solo-gm", appauthor=False)


def library() -> "Library":
    from solo_gm.tables.library import Library

    return Library(home() / "tables")


def campaigns() -> list[Path]:
    return sorted((home() / "campaigns").glob(f"*{SUFFIX}"))


def path_for(name: str) -> Path:
    if name.lower().endswith(SUFFIX):
        return Path(name).expanduser()
    if not _NAME.fullmatch(name):
        raise SoloGmError(
            f"{excerpt(name)} cannot name a campaign. Use up to 60 letters, digits, spaces and "
            f"hyphens, or a path that ends in {SUFFIX}."
        )
    return home() / "campaigns" / f"{name}{SUFFIX}"


def find(name: str) -> Path:
    path = path_for(name)
    if not path.exists():
        names = [each.stem for each in campaigns()]
        mend = did_you_mean(name, names) if names else "Run solo-gm to start one."
        raise SoloGmError(f"There is no campaign {excerpt(name, 200)}. {mend}")
    return path


def unused_name(stem: str) -> str:
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if not path_for(name).exists())


def backup_path(campaign: Path, folder: Path | None = None) -> Path:
    """Named for the campaign and the day, and not yet taken."""
    stem = (folder or home() / "backups") / f"{campaign.stem}-{date.today()}"
    paths = (Path(f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def remember(path: Path) -> None:
    """Only a convenience, so a home that cannot be written to does not stop play."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        atomic.write(home() / "last-played", os.fsencode(path.resolve()), overwrite=True)


def last_played() -> Path | None:
    with suppress(OSError, ValueError):
        path = Path(os.fsdecode((home() / "last-played").read_bytes()))
        if path.is_file():
            return path
    return max(campaigns(), key=lambda path: path.stat().st_mtime, default=None)
