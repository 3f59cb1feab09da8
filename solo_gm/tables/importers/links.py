"""Resolving a link to a table. Only names are matched: no link is ever opened as a path."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile
from pathlib import PurePath

from solo_gm.tables.importers.drafts import DraftLink
from solo_gm.tables.importers.ledger import Ledger
from solo_gm.tables.importers.markup import note_anchor
from solo_gm.tables.table import table_id

_THIS_NOTE = "note:#"


class LinkResolver:
    """An index of imported tables by their anchors."""

    def __init__(self, ledger: Ledger, ids: Collection[str], files: Iterable[str]) -> None:
        """`files` lists every file that was read, whether or not it held tables."""
        self.ids = ids
        self.notes = {note_anchor(PurePath(path).stem) for path in (*files, *ledger)}
        self.columns = {t.id: t.columns for each in ledger.values() for t in each.tables.values()}
        self.anchors: dict[str, dict[str, str]] = defaultdict(dict)  # then by path, to an id
        for path, origin in ledger.items():
            note = note_anchor(PurePath(path).stem)
            tables = [each for each in origin.tables.values() if each.id in ids]
            for table in tables:
                for anchor in table.anchors:
                    self.anchors[anchor].setdefault(path, table.id)
                    if anchor.startswith(_THIS_NOTE):
                        named = note + anchor.removeprefix(_THIS_NOTE)
                        self.anchors[named].setdefault(path, table.id)
            if len(tables) == 1:
                self.anchors[note][path] = tables[0].id

    def resolve(self, link: DraftLink, path: str) -> str | None:
        """The linked table as "id" or "id|2", "" for a note that is no table, or else None."""
        key = self._table(link, path)
        if not key or not link.column or not self.columns.get(key):
            return key
        columns, wanted = list(map(table_id, self.columns[key])), table_id(link.column)
        return f"{key}|{columns.index(wanted) + 1}" if wanted in columns[:99] else None

    def _table(self, link: DraftLink, path: str) -> str | None:
        for anchor in link.anchors:
            found = self.anchors.get(anchor, {})
            if anchor.startswith("id:") and anchor[3:] in self.ids:
                return anchor[3:]
            if path in found and not link.folder:
                return found[path]
            if found and not anchor.startswith(("here:", _THIS_NOTE)):
                return found[max(found, key=lambda other: _nearness(other, path, link.folder))]
        return "" if link.anchors[0].partition("#")[0] + "#" in self.notes else None


def _nearness(other: str, path: str, folder: str) -> tuple[bool, int]:
    """Rank a note among those of its name: first by the link's folder, then by shared path."""
    given = folder.lower().strip("./")
    there = other.lower().replace("\\", "/").rpartition("/")[0]
    pairs = zip(PurePath(other).parts, PurePath(path).parts, strict=False)
    shared = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
    return bool(given) and there.endswith(f"/{given}"), len(shared)
