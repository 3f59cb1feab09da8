"""Where the lines typed in each campaign are kept, for the Up key. They include private notes.

It is only a convenience, so nothing here stops play or a command if the data folder is read-only.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from solo_gm.campaign.home import home
from solo_gm.datafiles.atomic import PRIVATE


def path_for(campaign: Path) -> Path:
    """In the data folder, so that it stays out of any shared folder that the campaign is in."""
    return home() / "histories" / hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:32]


def prepare(campaign: Path) -> None:
    """Makes the file, for its owner's eyes only, if it is not there."""
    path = path_for(campaign)
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(PRIVATE)


def move(history: Path, campaign: Path) -> None:
    """Gives a history to the campaign's new name."""
    if history != path_for(campaign):
        remove(campaign)
        with suppress(OSError):
            history.rename(path_for(campaign))


def remove(campaign: Path) -> None:
    with suppress(OSError):
        path_for(campaign).unlink()


def protect_shared_file() -> None:
    """Version 0.1.0 kept the lines of all campaigns in one file, which anyone could read."""
    with suppress(OSError):
        if (shared := home() / "history").is_file():
            shared.chmod(PRIVATE)


def remove_shared_file() -> None:
    """Its lines do not say which campaign they were typed in, so it goes when any one does."""
    with suppress(OSError):
        (home() / "history").unlink()
