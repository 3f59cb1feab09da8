"""Commands that copy, rename, delete and restore campaign files."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from solo_gm.cli.options import Name, on_a_terminal
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt, for_a_shell, printable

commands = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


@commands.command()
def backup(
    name: Name,
    file: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, in backups/.")
    ] = None,
) -> None:
    """Copy a campaign, even while it is being played."""
    from solo_gm.campaign import home
    from solo_gm.journal.files import back_up

    path, file = home.find(name), file and file.expanduser()
    copy = home.backup_path(path, file) if file is None or file.is_dir() else file
    back_up(path, copy)
    _say(f"Copied to {copy}")
    if copy.suffix.lower() != home.SUFFIX:
        _say(f"To play the copy, give it a name that ends in {home.SUFFIX}.")


@commands.command()
def rename(
    name: Name, new: Annotated[str, typer.Argument(help="Its new name, or a path.")]
) -> None:
    """Give a campaign another name."""
    from solo_gm.campaign import home, managing

    path = home.find(name)
    renamed = home.path_for(new, renaming=path)
    managing.rename(path, renamed)
    _say(f"{home.name_of(path)} is now called {home.name_of(renamed)}.")


@commands.command()
def delete(name: Name, yes: Yes = False) -> None:
    """Delete a campaign, keeping a last backup."""
    from solo_gm.campaign import home, managing

    path = home.find(name)
    linked, name = path.resolve() if path.is_symlink() else None, home.name_of(path)
    kept = managing.delete(path, partial(_confirm, yes))
    _say(f"Deleted {name}. Its last backup is:", str(kept))
    if linked:
        _say(f"It was a link, and the file that it led to is still there: {linked}")
    _say("To bring it back, run:", f"solo-gm restore {for_a_shell(name)} {for_a_shell(kept.name)}")


@commands.command()
def restore(
    name: Name,
    file: Annotated[Path, typer.Argument(help="A backup: its path, or its name in backups/.")],
    yes: Yes = False,
) -> None:
    """Put a backup in a campaign's place, keeping what it replaces."""
    from solo_gm.campaign import home, managing

    path = home.look_up(name) or home.path_for(name)
    backups = home.home() / "backups"
    source = next(filter(Path.exists, (file.expanduser(), backups / file)), None)
    if source is None:
        raise SoloGmError(f"There is no file {excerpt(str(file), 200)}, here or in {backups}.")
    extent, kept = managing.restore(path, source, partial(_confirm, yes))
    _say(f"Restored {home.name_of(path)}, with {extent}.")
    if kept:
        _say("What it replaced is kept as:", str(kept))


def _confirm(yes: bool, question: str, reassurance: str) -> None:
    if yes:
        return
    if not on_a_terminal():
        raise SoloGmError(f"{question}\nNothing was changed. Add --yes to go ahead.")
    print(f"{printable(question)}\n{reassurance} [y/N]", end=" ", flush=True)
    if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
        raise SoloGmError("Nothing was changed.")


def _say(*lines: str) -> None:
    print("\n".join(map(printable, lines)))
