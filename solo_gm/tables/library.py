"""The player's tables: a folder of TOML files, beside the built-in ones."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter

from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.core.fuzzy import similar_names
from solo_gm.core.text import excerpt, listing, one_line, slug
from solo_gm.datafiles import atomic
from solo_gm.tables import packing, table_files
from solo_gm.tables.table import Table, built_in_tables, load_tables, table_id

BUILT_IN = "built in"
_INDEX = ".index.json"
_PACKED = ".packed"  # a folder, with the tables of large files as JSON
_LARGE = 20_000  # bytes
_CANDIDATES = 8


@dataclass
class TableListing:
    """A table's entry in the library's index."""

    id: str
    name: str
    dice: str
    rows: int
    source: str
    file: str  # empty for a built-in table
    links: list[str]

    @classmethod
    def of(cls, key: str, table: Table, file: str) -> "TableListing":
        source = table.source or one_line(file) or BUILT_IN
        return cls(key, table.name, table.dice, len(table.rows), source, file, table.links())

    @property
    def collection(self) -> str:
        """The book, file or imported folder that it came from."""
        return self.source.partition("/")[0]

    @cached_property
    def words(self) -> str:
        return f"-{_folded(f'{self.id} {self.name}')}-"


@dataclass
class _File:
    stamp: tuple[int, int]
    tables: list[TableListing]
    problems: list[str]


_FILES = TypeAdapter(dict[str, _File])


def _folded(text: str) -> str:
    return slug(text if text.isascii() else table_files.without_accents(text.casefold()))


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


class Library:
    """The player's tables and the built-in ones. Files are read on demand, and only if changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, _File] | None = None
        self._listed: dict[str, TableListing] = {}
        self._problems: list[str] = []
        self._stale = False

    def listed(self) -> dict[str, TableListing]:
        """The index entry of every table, by id."""
        self._refresh()
        return self._listed

    def ids(self) -> list[str]:
        return list(self.listed())

    def problems(self) -> list[str]:
        """What is wrong with the files that cannot be used."""
        self._refresh()
        return self._problems

    def search(self, words: str) -> list[TableListing]:
        """The tables whose id, name or source has a word starting with each of these words."""
        wanted, tables = _folded(words[:500]).split("-"), self.listed().values()
        sources = {source: f"-{_folded(source)}" for source in {each.source for each in tables}}
        return [
            each
            for each in tables
            if all(
                f"-{word}" in each.words or f"-{word}" in sources[each.source] for word in wanted
            )
        ]

    def matching(self, name: str) -> list[TableListing]:
        """The tables that best match an id, a name or whole words of either."""
        tables, wanted = self.listed(), _folded(name[:500])
        if (key := table_id(name[:500])) in tables:
            return [tables[key]]
        near = self.search(name) if wanted else []
        whole = [each for each in near if all(f"-{w}-" in each.words for w in wanted.split("-"))]
        named = [each for each in whole if _folded(each.name) == wanted]
        ending = [each for each in whole if f"-{_folded(each.id)}".endswith(f"-{wanted}")]
        return named or ending or whole

    def find(self, name: str) -> str:
        """The id of the one table that matches a name. Raises Refusal for none or several."""
        best = self.matching(name)
        if len(best) == 1:
            return best[0].id
        if best:
            raise Refusal(
                f"{excerpt(name)} could be {_quoted_ids([each.id for each in best])}. Say which."
            )
        raise self.missing(name, [each.id for each in self.search(name) if _folded(name)])

    def missing(self, name: str, near: Sequence[str] = ()) -> Refusal:
        """The refusal for an unknown table, with suggestions or the reason it cannot be read."""
        key, tables = table_id(name[:80]), self.listed()
        broken = [problem for problem in self._problems if key and key in table_id(problem)]
        if broken:
            return Refusal("\n".join([f"{excerpt(name)} cannot be read.", *broken[:_CANDIDATES]]))
        near = near or similar_names(key, tables, likeness=75, limit=3, partial=True)
        fix = f"Did you mean {_quoted_ids(near)}?" if near else "solo-gm oracle list names them."
        return Refusal(f"There is no table {excerpt(name)}. {fix}")

    def closure(self, key: str) -> dict[str, Table]:
        """Load a table, first, and all that it links to. A missing link is left out."""
        return packing.unpack(self.document(key))

    def document(self, key: str) -> str:
        """The closure as JSON, for a campaign to keep."""
        tables = self.listed()
        if key not in tables:
            raise self.missing(key)
        files = {"": built_in_tables()}
        found: dict[str, str] = {}
        waiting = [key]
        while waiting:
            if (each := waiting.pop()) in found or each not in tables:
                continue
            file = tables[each].file
            if not (packed := self._read_packed(file, each)):
                files[file] = files.get(file) or self._load(file)[0]
                if not (table := files[file].get(each)):
                    continue
                packed = self._keep_packed(file, each, table) or packing.pack(table)
            found[each] = packed
            waiting += tables[each].links
        return packing.document(found)

    def _packed_path(self, file: str, key: str) -> Path | None:
        """Where a table is cached, if its file is large. The name changes when the file does."""
        stamp = self._index()[file].stamp if file else (0, 0)
        name = table_files.digest(f"{file} {stamp} {key}")
        return self.folder / _PACKED / f"{name}.json" if stamp[1] >= _LARGE else None

    def _read_packed(self, file: str, key: str) -> str:
        with suppress(OSError, ValueError):
            return path.read_text("utf-8") if (path := self._packed_path(file, key)) else ""
        return ""

    def _keep_packed(self, file: str, key: str, table: Table) -> str:
        """Cache a table of a large file, and return its JSON. Empty for any other."""
        if not (path := self._packed_path(file, key)):
            return ""
        packed = packing.pack(table)
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            atomic.write(path, packed, overwrite=True)
        return packed

    def _drop_old_packed(self, files: dict[str, _File]) -> None:
        wanted = {
            self._packed_path(name, t.id) for name, each in files.items() for t in each.tables
        }
        for path in set((self.folder / _PACKED).glob("*.json")) - wanted:
            path.unlink()

    def write(self, key: str, table: Table, text: str) -> None:
        """Store a table's TOML, and index it without reading it back."""
        path = self.folder / table_files.file_name(key)
        self.folder.mkdir(parents=True, exist_ok=True)
        atomic.write(path, text, overwrite=True)
        listed = TableListing.of(key, table, path.name)
        self._index()[path.name] = _File(_stamp(path.stat()), [listed], [])
        self._keep_packed(path.name, key, table)
        self._stale = True

    def _load(self, file: str) -> tuple[dict[str, Table], list[str]]:
        path = self.folder / file
        try:
            return load_tables(table_files.read_text(path), str(path))
        except SoloGmError as error:
            return {}, [one_line(line) for line in str(error).splitlines()]

    def _index(self) -> dict[str, _File]:
        if self._files is None:
            self._files = {}
            with suppress(OSError, ValueError):  # it is only a cache
                saved = (self.folder / _INDEX).read_bytes()
                self._files = _FILES.validate_json(saved)
        return self._files

    def _stamps(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name.lower().endswith(".toml") and not entry.name.startswith("."):
                    with suppress(OSError):
                        if entry.is_file():
                            stamps[entry.name] = _stamp(entry.stat())
        return stamps

    def _refresh(self) -> None:
        files, stamps = self._index(), self._stamps()
        for name in files.keys() - stamps.keys():
            del files[name]
            self._stale = True
        for name, stamp in stamps.items():
            if name not in files or files[name].stamp != stamp:
                tables, problems = self._load(name)
                listed = [TableListing.of(key, table, name) for key, table in tables.items()]
                files[name], self._stale = _File(stamp, listed, problems), True
                for key, table in tables.items():
                    self._keep_packed(name, key, table)
        if self._stale:
            with suppress(OSError, ValueError):
                saved = _FILES.dump_json(files)
                atomic.write(self.folder / _INDEX, saved, overwrite=True)
                self._drop_old_packed(files)
        if self._stale or not self._listed:
            self._rebuild_listing(files)
        self._stale = False

    def _rebuild_listing(self, files: dict[str, _File]) -> None:
        tables = {key: TableListing.of(key, table, "") for key, table in built_in_tables().items()}
        self._problems = []
        # Without their suffixes, "rats" comes before "rats copy", and so keeps its id.
        for name in sorted(files, key=lambda name: name[: -len(".toml")]):
            self._problems += files[name].problems
            for each in files[name].tables:
                each.file = name
                if (first := tables.setdefault(each.id, each)) is not each:
                    taken = f'the id "{each.id}" is taken by {first.file or "a built-in table"}'
                    self._problems.append(one_line(f"{self.folder / name}: {taken}. Change it."))
        self._listed = tables


def _quoted_ids(ids: Sequence[str]) -> str:
    more = [f"one of {len(ids) - _CANDIDATES} more"] if len(ids) > _CANDIDATES else []
    return listing([f'"{each}"' for each in ids[:_CANDIDATES]] + more, "or")
