"""Importing our own TOML, as when one player passes tables to another."""

import re

from solo_gm.datafiles.problems import FileProblems
from solo_gm.tables.importers.drafts import (
    THIS_TABLE,
    DraftLink,
    DraftRow,
    DraftTable,
    FoundTables,
    Text,
    UnreadableTable,
)
from solo_gm.tables.ranges import read_dice
from solo_gm.tables.table import FurtherRoll, parse_tables, table_id

_SLOT = re.compile(r"\{\{|\{(?P<name>[^{}$|]+)(?P<changes>\|[^{}]*)?\}")


def read(text: str) -> FoundTables:
    try:
        tables, problems = parse_tables(text, "")
    except FileProblems as error:
        errors = (f"line {each.line}: {each}" if each.line else str(each) for each in error.found)
        raise UnreadableTable(" ".join(errors)) from None
    found = FoundTables(
        problems=[(each.place, f"{each.text} Its table is left out.") for each in problems]
    )
    for key, table in tables.items():
        kept = table.model_dump(exclude={"rows", "name"})
        draft = DraftTable(table.name, key, id=key, anchors=[f"here:{key}"], **kept)
        for at, (row, spans) in enumerate(zip(table.rows, table.spans, strict=True), 1):
            cells = [_text(cell) for cell in (row.text, *row.more)]
            cells[0] += map(_again, row.then)
            draft.entries.append(DraftRow(f"{key}, row {at}", spans, cells))
        found.add(draft)
    return found


def _anchors(key: str) -> tuple[str, ...]:
    """The anchors of a link. Its own file comes first, as an id may change on import."""
    return (f"here:{key}", f"id:{key}") if key else (THIS_TABLE,)


def _again(again: FurtherRoll) -> DraftLink:
    return DraftLink(_anchors(again.table), "", again.table, **again.model_dump(exclude={"table"}))


def _text(cell: str) -> Text:
    parts: Text = []
    position = 0
    for slot in _SLOT.finditer(cell):
        if slot["name"] and not read_dice(slot["name"]):
            key, around = table_id(slot["name"]), ("{", f"{slot['changes'] or ''}}}")
            parts += [cell[position : slot.start()], DraftLink(_anchors(key), slot[0], key, around)]
            position = slot.end()
    return [*parts, cell[position:]]
