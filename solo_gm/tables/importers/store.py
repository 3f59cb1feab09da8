"""Giving imported tables their ids and files, without repeating or overwriting anything."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from solo_gm.core.text import one_line
from solo_gm.tables import table_files
from solo_gm.tables.importers import ledger
from solo_gm.tables.importers.building import build_table
from solo_gm.tables.importers.drafts import DraftTable
from solo_gm.tables.importers.ledger import Imported, Origin
from solo_gm.tables.importers.links import LinkResolver
from solo_gm.tables.importers.report import ImportReport, ImportSource
from solo_gm.tables.library import Library, TableListing
from solo_gm.tables.ranges import read_dice
from solo_gm.tables.table import Table, table_id

MAX_ID = 80


def _wanted_id(draft: DraftTable, file: ImportSource) -> str:
    """Make a table's id from the file's name and its own, without repeating either."""
    stem, name = (
        table_id(file.path.stem),
        table_id(re.sub(r"\(\d?[dD]\d+\)|^\d?[dD]\d+ ", "", draft.name)),
    )
    if draft.id:
        key = table_id(draft.id)
    elif stem and (len(file.found.tables) == 1 or f"-{stem}".endswith(f"-{name}")):
        key = stem
    else:
        key = name if f"{name}-".startswith(f"{stem}-") else f"{stem}-{name}"
    key = key.strip("-") or "table"
    if len(key) > MAX_ID:
        key = f"{key[: MAX_ID // 2].strip('-')}-{key[-MAX_ID // 2 + 1 :].partition('-')[2]}".strip(
            "-"
        )
    return f"{key}-table" if read_dice(key) else key


class Store:
    """Writes the tables of one import to the library, and keeps the ledger."""

    def __init__(self, library: Library, report: ImportReport, force: bool) -> None:
        self.library, self.report, self.force = library, report, force
        self.ledger, self.listed = ledger.load(library), dict(library.listed())
        self.claimed = {
            each.id for origin in self.ledger.values() for each in origin.tables.values()
        }
        there = library.folder.iterdir() if library.folder.is_dir() else []
        self.names = {path.name.casefold() for path in there}
        self.copies = {origin.digest: path for path, origin in self.ledger.items()}
        self.counts: Counter[str] = Counter()

    def add_files(self, files: list[ImportSource]) -> None:
        """Store the files' tables. All get their ids first, so that links can be resolved."""
        plans = {}
        for file in (file for file in files if file.found.tables):
            if (path := self._origin(file)) in plans:
                self.report.notes += file.report_lines(
                    [("", "it is a copy of a file already imported.")]
                )
            else:
                plans[path] = (file, list(self._plan(file, self.ledger[path])))
        planned = {record.id for _, plan in plans.values() for _, record in plan}
        links = LinkResolver(
            self.ledger, planned | self.listed.keys(), (file.full_path for file in files)
        )
        self.library.folder.mkdir(parents=True, exist_ok=True)
        ledger.save(self.library, self.ledger)  # first, so that a second try gives the same ids
        try:
            for path, (file, plan) in plans.items():
                source, resolve = self.ledger[path].source, partial(links.resolve, path=path)
                for draft, record in plan:
                    if table := build_table(draft, record.id, source, resolve, file.found):
                        self._write(table, record, file)
                self.report.problems += file.report_lines(file.found.problems)
                self.report.notes += file.report_lines(file.found.notes)
        finally:
            self.library.listed()  # saves the index

    def _origin(self, file: ImportSource) -> str:
        """The file's key in the ledger. A copy or a moved file has the original's record."""
        path = file.full_path
        twin = self.copies.get(file.digest, "")
        if (
            path not in self.ledger
            and twin in self.ledger
            and self.ledger[twin].digest == file.digest
        ):
            if Path(twin).exists():
                return twin
            self.ledger[path] = self.ledger.pop(twin)
        self.ledger.setdefault(path, Origin(one_line(file.source), "")).digest = file.digest
        self.copies[file.digest] = path
        return path

    def _plan(self, file: ImportSource, origin: Origin) -> Iterator[tuple[DraftTable, Imported]]:
        """Pair each draft with its record in the ledger, making records for new ones."""
        met: Counter[str] = Counter()
        gone = dict(origin.tables)
        for draft in file.found.tables:
            met[name := table_id(draft.id or draft.name)] += 1
            key = f"{name} {met[name]}"
            if len(gone) == len(file.found.tables) == 1 and not draft.id:  # perhaps retitled
                gone = {key: gone.popitem()[1]}
                origin.tables = dict(gone)
            if gone.pop(key, None) is None:
                wanted, source = _wanted_id(draft, file), draft.source or origin.source
                origin.tables[key] = Imported(self._free_id(wanted, draft.name, source))
            origin.tables[key].anchors = [one_line(anchor) for anchor in draft.anchors]
            origin.tables[key].columns = [one_line(column) for column in draft.columns]
            yield draft, origin.tables[key]
        for record in gone.values():
            record.anchors = []
            if record.id in self.listed:
                fix = f"It stays until you run solo-gm oracle remove {record.id}"
                file.found.notes.append(("", f'"{record.id}" is no longer in this file. {fix}'))

    def _free_id(self, wanted: str, name: str, source: str) -> str:
        key = wanted
        while True:
            there = self.listed.get(key)
            # It was imported from this file, but the ledger has been lost.
            adopted = there and there.file and (there.name, there.source) == (name, source)
            free = not there and table_files.file_name(key) not in self.names
            if key not in self.claimed and (free or adopted):
                self.claimed.add(key)
                return key
            self.counts[wanted] += 1
            key = f"{wanted}-{self.counts[wanted] + 1}"

    def _write(self, table: Table, record: Imported, file: ImportSource) -> None:
        text = table_files.as_toml(record.id, table)
        path = self.library.folder / table_files.file_name(record.id)
        there, edited = ledger.on_disk(path, [record.written])
        home = self.listed[record.id].file if record.id in self.listed else path.name
        edited = edited and there != text
        outcome = "unchanged" if there == text else "updated" if there else "new"
        if home != path.name:
            outcome, fix = "kept", "Remove it from there to have it imported afresh."
            file.found.problem("", f'"{record.id}" is now in {home}, and is left alone. {fix}')
        elif edited and not self.force:
            outcome, fix = "kept", "Add --force to replace it."
            file.found.problem("", f"you have edited {path}, so it is left alone. {fix}")
        else:
            if edited:
                kept = table_files.set_aside(path)
                file.found.notes.append(("", f"your edits are set aside in {kept}"))
            if there != text:
                self.library.write(record.id, table, ledger.stamped(text))
        self.report.tables.append(TableListing.of(record.id, table, home))
        self.report.outcomes[record.id] = outcome
