"""Importing files and folders into the library."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import one_line
from solo_gm.tables import table_files
from solo_gm.tables.importers import formats
from solo_gm.tables.importers.building import rename_duplicates
from solo_gm.tables.importers.drafts import UnreadableTable
from solo_gm.tables.importers.report import ImportReport, ImportSource
from solo_gm.tables.importers.store import Store
from solo_gm.tables.library import Library

MAX_FILES = 50_000

_NO_TABLE = "it holds no table. A table is a list, or rows with a roll such as 1-3 and a result."
_ABOUT_THE_FOLDER = re.compile(r"(?i)(readme|licen[cs]e|copying|changelog|contributing)\b")


def import_paths(paths: Sequence[Path], library: Library, force: bool = False) -> ImportReport:
    report, seen = ImportReport(), dict[str, ImportSource]()
    for path in paths:
        files = _read_folder(path, library, report) if path.is_dir() else _read_one(path, report)
        for file in files:
            seen.setdefault(file.full_path, file)
    if any(file.found.tables for file in seen.values()):
        Store(library, report, force).add_files(list(seen.values()))
    return report


def _read(file: ImportSource) -> None:
    try:
        file.found, content = formats.read_file(file.path)
    except UnreadableTable as error:
        raise SoloGmError(f"{file.shown}: {error}") from None
    rename_duplicates(file.found.tables)
    names = (each.name for each in file.found.tables)
    file.digest = table_files.digest("\n".join([content, *names]))


def _read_one(path: Path, report: ImportReport) -> list[ImportSource]:
    file = ImportSource(path, one_line(str(path)), path.name)
    try:
        _read(file)
    except SoloGmError as error:
        report.failures.append(one_line(str(error)))
        return []
    if not file.found.tables:
        report.failures += file.report_lines([("", _NO_TABLE), *file.found.problems])
    return [file]


def _read_folder(folder: Path, library: Library, report: ImportReport) -> list[ImportSource]:
    top = Path(os.path.normpath(folder.absolute())).name
    files = [
        ImportSource(path, one_line(str(path)), f"{top}/{path.relative_to(folder).as_posix()}")
        for path in _walk(folder, library, report)
    ]
    passed = []
    for file in files:
        suffix = file.path.suffix.lower()
        if suffix in (*formats.SUFFIXES, *formats.OTHER_TOOLS) and not _ABOUT_THE_FOLDER.match(
            file.path.name
        ):
            try:
                _read(file)
            except SoloGmError as error:
                report.problems.append(one_line(str(error)))
                continue
        if not file.found.tables:
            report.problems += file.report_lines(file.found.problems)
            passed.append(file.source.partition("/")[2])
    if passed:
        some = ", ".join(passed[:10]) + (f" and {len(passed) - 10:,} more" if passed[10:] else "")
        report.notes.append(one_line(f"{folder}: nothing was taken from {some}."))
    if not any(file.found.tables for file in files):
        kinds = ", ".join(formats.SUFFIXES)
        report.failures.append(
            one_line(f"{folder}: no file in it holds a table. It reads {kinds}.")
        )
    return files


def _walk(folder: Path, library: Library, report: ImportReport) -> list[Path]:
    """List the files under a folder.

    Symbolic links are not followed, so that a folder from elsewhere cannot bring in other files.
    """
    paths, waiting, ours = [], [folder], library.folder.resolve()
    while waiting:
        here = waiting.pop()
        try:
            entries = sorted(here.iterdir()) if here.resolve() != ours else []
        except OSError as error:
            report.problems.append(one_line(f"{here}: cannot read it: {error.strerror}."))
            continue
        for path in (each for each in entries if not each.name.startswith(".")):
            if path.is_symlink() or path.resolve().parent != here.resolve():
                fix = "To import what it points at, name that."
                report.problems.append(one_line(f"{path}: this link is not followed. {fix}"))
            elif path.is_dir():
                waiting.append(path)
            elif path.is_file():
                paths.append(path)
        if len(paths) + len(waiting) > MAX_FILES:
            raise SoloGmError(f"{folder} has over {MAX_FILES:,} files. Import a folder inside it.")
    return sorted(paths)
