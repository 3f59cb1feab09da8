"""Renaming, deleting and restoring campaigns, with all that the data folder keeps about them."""

from collections.abc import Callable
from pathlib import Path

from solo_gm.campaign import home, input_history
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import counted
from solo_gm.datafiles.interrupts import signals_deferred
from solo_gm.journal import files

# Puts a question and a reassurance to the player, and raises unless the answer is yes.
Confirm = Callable[[str, str], None]


def rename(path: Path, new: Path) -> None:
    with files.at_rest(path), signals_deferred():
        history, was_last = input_history.path_for(path), home.remembered() == path.resolve()
        files.rename(path, new)
        input_history.move(history, new)
        if was_last:
            home.remember(new)


def delete(path: Path, confirm: Confirm) -> Path:
    """Deletes a campaign, and returns the path of its last backup."""
    with files.at_rest(path):
        confirm(f"Delete {home.name_of(path)} ({_extent(path)})?", "A last backup will be kept.")
        backup, real = home.backup_path(path), path.resolve()
        with signals_deferred():
            files.delete(path, backup)
            input_history.remove(real)
            input_history.remove_shared_file()
            if home.remembered() == real:
                home.forget()
    return backup


def restore(path: Path, source: Path, confirm: Confirm) -> tuple[str, Path | None]:
    """Puts a backup in a campaign's place.

    Returns how far the campaign has now been played, and the backup of what was replaced.
    """
    if path.exists() and path.samefile(source):
        raise SoloGmError(f"{source} is that campaign's own file. Give a backup of it.")
    extent = counted(_read_through(source), "turn")
    path.parent.mkdir(parents=True, exist_ok=True)
    with files.at_rest(path):
        backup, replaces = home.backup_path(path), path.exists()
        with files.replacing(path, source, backup):
            if replaces:
                confirm(
                    f"Replace {home.name_of(path)} ({_extent(path)}) with {source.name} "
                    f"({extent})?",
                    "What is replaced will be kept.",
                )
    return extent, backup if replaces else None


def _read_through(path: Path) -> int:
    """Raises unless every turn and document can be read. Returns the number of the head."""
    with Campaign.read(path) as campaign:
        journal = campaign.journal
        for _ in journal.every_turn(journal.last_id()):
            pass
        campaign.position(campaign.head)
        return campaign.head.number


def _extent(path: Path) -> str:
    try:
        with Campaign.read(path) as campaign:
            return counted(campaign.head.number, "turn")
    except SoloGmError:
        return "which cannot be read"
