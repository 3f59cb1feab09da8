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
    """The campaign's history file. It is in the data folder, to keep it out of shared folders."""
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
    """Makes private the one history file of version 0.1.0, which anyone could read."""
    with suppress(OSError):
        if (shared := home() / "history").is_file():
            shared.chmod(PRIVATE)


def remove_shared_file() -> None:
    """Deletes the one history file of version 0.1.0.

    Its lines do not say which campaign they were typed in, so it goes when any one does.
    """
    with suppress(OSError):
        (home() / "history").unlink()
