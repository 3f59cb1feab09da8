"""Getting an export on to disk whole, or not at all."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from solo_gm.campaign import home
from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles import atomic
from solo_gm.export import book, jsonl, lonelog, markdown
from solo_gm.export.formats import Format
from solo_gm.export.source import Source
from solo_gm.journal.inspection import MAGIC

_RENDERERS: dict[Format, Callable[[Source], Iterator[str]]] = {
    Format.MARKDOWN: markdown.render,
    Format.LONELOG: lonelog.render,
    Format.HTML: book.render,
    Format.JSONL: jsonl.render,
}


def render(source: Source, kind: Format) -> Iterator[str]:
    """The export, a piece at a time."""
    try:
        yield from _RENDERERS[kind](source)
    except (LookupError, TypeError, ValueError, AttributeError):
        # The journal keeps events as any JSON, so those that solo-gm never wrote show up here.
        raise SoloGmError(
            f'"{source.name}" has a damaged turn. replay --verify finds which it is.'
        ) from None


def check(path: Path, force: bool) -> None:
    """Refuse a path that an export should not be written to.

    Call this before a campaign is opened: closing its file here would drop SQLite's locks.
    """
    if path.is_dir():
        raise SoloGmError(f"{path} is a folder. Give a file's name, such as {path / 'story.md'}.")
    if path.exists() and not path.is_file():
        raise SoloGmError(f"{path} is not an ordinary file. Leave out -o to print the export.")
    if _is_a_campaigns(path):
        raise SoloGmError(f"{path} is a campaign's own file, or named like one. Choose another.")
    if os.path.lexists(path) and not force:
        raise _exists(path)
    if not path.parent.is_dir():
        raise SoloGmError(f"There is no folder {path.parent}. Make it, or choose another.")


def _is_a_campaigns(path: Path) -> bool:
    """Whether the path is a campaign, or is named like one or like the files beside it."""
    if Path(os.path.realpath(path)).suffix.lower().startswith(home.SUFFIX):
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC
    return False


def _exists(path: Path) -> SoloGmError:
    return SoloGmError(f"{path} exists already. Choose another name, or add --force to replace it.")


def save(pieces: Iterable[str], path: Path, force: bool) -> None:
    """Write the export beside its place, and move it there once it is complete."""
    try:
        atomic.write(Path(os.path.realpath(path)), pieces, overwrite=force)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise SoloGmError(f"Cannot write {path}: {error.strerror}. Try another place.") from None
