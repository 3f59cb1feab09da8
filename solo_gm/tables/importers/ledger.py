"""The record of what was imported from where, so that importing again spares the player's edits."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.datafiles import atomic
from solo_gm.tables import table_files
from solo_gm.tables.library import Library

_FILE = ".imports.json"
_STAMP = "# As imported: "


@dataclass
class Imported:
    """The record of one imported table."""

    id: str
    written: str = ""  # a digest of its TOML, if that is from a release that did not stamp it
    anchors: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)


@dataclass
class Origin:
    """The record of one imported file."""

    source: str
    digest: str
    tables: dict[str, Imported] = field(default_factory=dict)  # by name, counting repeats


Ledger = dict[str, Origin]  # by the file's whole path


def load(library: Library) -> Ledger:
    """Read the ledger. If it is missing or broken, every file counts as the player's own."""
    with suppress(OSError, ValueError):
        return TypeAdapter(Ledger).validate_json((library.folder / _FILE).read_bytes())
    return {}


def save(library: Library, ledger: Ledger) -> None:
    atomic.write(library.folder / _FILE, TypeAdapter(Ledger).dump_json(ledger), overwrite=True)


def stamped(text: str) -> str:
    """A table's TOML under its own digest.

    The two are written as one, so no interruption can make the file look edited.
    """
    return f"{_STAMP}{table_files.digest(text)}\n{text}"


def on_disk(path: Path, written: Collection[str]) -> tuple[str, bool]:
    """A library file's text without its stamp, and whether the player has edited it."""
    try:
        text = table_files.read_text(path)
    except SoloGmError:
        return "", path.exists()
    body = text.partition("\n")[2] if text.startswith(_STAMP) else text
    return body, text != stamped(body) and table_files.digest(text) not in written


def remove(library: Library, ids: list[str]) -> list[Path]:
    """Remove all of the tables or none. Returns the backups made of files that were edited."""
    listed, ledger, unwanted = library.listed(), load(library), set(ids)
    for key in ids:
        if key not in listed:
            raise library.missing(key, [each.id for each in library.search(key)])
        if not listed[key].file:
            raise Refusal(f'"{key}" is built in, and cannot be removed.')
    files = {listed[key].file: key for key in ids}
    for each in listed.values():
        if each.file in files and each.id not in unwanted:
            raise Refusal(
                f'"{files[each.file]}" shares {library.folder / each.file} with "{each.id}". '
                "Take it out of that file with an editor."
            )
    written = {each.written for origin in ledger.values() for each in origin.tables.values()}
    kept = []
    for path in (library.folder / file for file in files):
        if on_disk(path, written)[1]:
            kept.append(table_files.set_aside(path))
        else:
            path.unlink()
    for origin in ledger.values():
        origin.tables = {at: each for at, each in origin.tables.items() if each.id not in unwanted}
    save(library, {path: origin for path, origin in ledger.items() if origin.tables})
    return kept
