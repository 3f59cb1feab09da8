"""Importing Datasworn 0.0.10 and 0.1.0: the oracles of Ironsworn, Starforged and others."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solo_gm.core.text import counted, excerpt, listing
from solo_gm.tables.importers.drafts import (
    THIS_TABLE,
    DraftLink,
    DraftRow,
    DraftTable,
    FoundTables,
    Text,
    check_limit,
    json_range,
    json_text,
)
from solo_gm.tables.importers.markup import from_markdown, plain
from solo_gm.tables.importers.rolls import read_rolls
from solo_gm.tables.notation import MAX_DEPTH, escaped
from solo_gm.tables.ranges import read_dice
from solo_gm.tables.table import MAX_ROWS, MAX_TIMES

Json = dict[str, Any]

_COLUMNS = ("text", "text2", "text3")
_TEMPLATE = re.compile(r"\{\{(text[23]?|result|table)[:>]([^{}]{1,300})\}\}")


def recognises(data: object) -> bool:
    return isinstance(data, dict) and (
        "datasworn_version" in data
        or isinstance(data.get("oracles"), dict)
        or data.get("type") in ("oracle_rollable", "oracle_collection")
    )


def read(data: Json) -> FoundTables:
    found = FoundTables()
    package = json_text(data.get("_id") or data.get("id"))
    whole = "oracles" in data or "moves" in data
    roots = [data.get("oracles"), data.get("moves")] if whole else [data]
    for root in roots:
        for table, path, source in _walk(root, [package], data, 0):
            found.add(_table(table, path, source, found))
    for key, part in data.items():
        if whole and key not in ("oracles", "moves") and (count := _lists_of_rolls(part, 0)):
            why = "only those under oracles and moves are read."
            found.problem(key, f"left out {counted(count, 'table')}: {why}")
    return found


def _lists_of_rolls(node: object, depth: int) -> int:
    if depth > MAX_DEPTH or not isinstance(node, dict | list):
        return 0
    if any(map(_roll, _objects(node))):
        return 1
    children = node.values() if isinstance(node, dict) else node
    return sum(_lists_of_rolls(child, depth + 1) for child in children)


def _walk(
    node: object, path: list[str], source: Json, depth: int
) -> Iterator[tuple[Json, str, Json]]:
    """Yield each object that has rows, with its path of keys and its nearest `_source`."""
    if not isinstance(node, dict):
        return
    check_limit(depth // 2, MAX_DEPTH, "levels of nesting")
    source = _object(node.get("_source") or node.get("source")) or source
    if isinstance(rows := node.get("rows", node.get("table")), list):
        yield {**node, "rows": rows}, "/".join(path), source
        return
    for key, child in node.items():
        step = [] if key in ("contents", "collections", "oracles") else [key]
        yield from _walk(child, path + step, source, depth + 1)


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _objects(value: object) -> list[Json]:
    return [_object(each) for each in value] if isinstance(value, list) else []


def _normal_path(target: str) -> str:
    """Normalise an id, so that the two versions of the format can link to each other."""
    return target.rpartition(":")[2].replace("/oracles/", "/", 1)


def _table(table: Json, path: str, source: Json, found: FoundTables) -> DraftTable:
    path = _normal_path(json_text(table.get("_id"))) or path
    name = plain(json_text(table.get("name")), from_markdown) or path
    authors = [json_text(author.get("name")) for author in _objects(source.get("authors"))]
    rows, labels = _objects(table["rows"]), _object(table.get("column_labels"))
    check_limit(len(rows), MAX_ROWS, "rows in one table")
    width = max(
        (at + 1 for row in rows for at, key in enumerate(_COLUMNS) if row.get(key)), default=1
    )
    draft = DraftTable(
        name,
        path,
        dice=json_text(table.get("dice")) or "d100",
        columns=[json_text(labels.get(key)) for key in _COLUMNS[:width]] if width > 1 else [],
        id="/".join(dict.fromkeys(re.split(r"[/.]", path))) if "." in path else path,
        anchors=[f"datasworn:{path}"],
        source=json_text(source.get("title")).replace("/", " "),
        credit=", ".join(filter(None, [listing(authors), json_text(source.get("url"))])),
        licence=json_text(source.get("license")),
    )
    # A row with a null roll is shown in the book, but cannot come up.
    places = [f"{path}, row {at}" for at, row in enumerate(rows, 1) if _roll(row)]
    rows = list(filter(_roll, rows))
    typed = [
        (place, _roll(row), json_text(row.get("text") or row.get("result")))
        for place, row in zip(places, rows, strict=True)
    ]
    for row, (place, _, text), spans in zip(rows, typed, read_rolls(typed, found), strict=True):
        template = _object(row.get("template"))
        cells = [json_text(template.get(key) or row.get(key)) for key in _COLUMNS[:width]]
        if spans and found.fits(place, text, *cells):
            texts = [_text(cell) for cell in (cells[0] or text, *cells[1:])]
            draft.entries.append(
                DraftRow(place, spans, _with_further_rolls(texts, row, place, found))
            )
    return draft


def _roll(row: Json) -> str:
    return json_range(row.get("roll") or row)


def _link(label: str, target: str) -> str | DraftLink:
    """A link if the target is a table. For a move, an asset or a place, only its label."""
    is_table = "oracle_rollable:" in target or (
        "/oracles/" in target and "/collections/" not in target
    )
    return _table_link(target, escaped(label)) if is_table else escaped(label)


def _table_link(target: str, label: str) -> DraftLink:
    return DraftLink((f"datasworn:{_normal_path(target)}",), label, _normal_path(target))


def _text(cell: str) -> Text:
    """Convert a cell to our notation, turning each {{template}} slot into a link."""
    parts: Text = []
    position = 0
    for slot in _TEMPLATE.finditer(cell):
        column = f"|{slot[1][-1]}" if slot[1][-1].isdigit() else ""
        link = _table_link(slot[2], escaped(f"[{slot[2].rpartition('/')[2]}]"))
        parts += [
            *_markdown_text(cell[position : slot.start()]),
            replace(link, around=("{", f"{column}}}")),
        ]
        position = slot.end()
    return parts + _markdown_text(cell[position:])


def _markdown_text(text: str) -> Text:
    text = re.sub(r"\n {0,9}[*-] ", "; ", re.sub(r"(?<=[.:])\n{1,2} {0,9}[*-] ", " ", text))
    text = text.removeprefix("* ")  # a list in a cell has to read as one line
    before = " " if text.startswith(" ") else ""
    after = " " if text.endswith(" ") else ""
    return [before, *from_markdown(text, _link), after]


def _with_further_rolls(texts: list[Text], row: Json, place: str, found: FoundTables) -> list[Text]:
    """Add the further rolls listed in a row's `oracle_rolls`.

    They replace its other links. One that the row's template already makes is not added again.
    """
    if not (rolls := _objects(row.get("oracle_rolls"))):
        return texts
    links = [part for text in texts for part in text if isinstance(part, DraftLink)]
    made = {link.anchors for link in links if link.around}
    texts = [
        [part.label if isinstance(part, DraftLink) and not part.around else part for part in text]
        for text in texts
    ]
    for again in rolls:
        target, times = json_text(again.get("oracle")), again.get("number_of_rolls", 1)
        link = _table_link(target, "") if target else DraftLink((THIS_TABLE,), "")
        typed = json_text(again.get("dice"))
        if type(times) is not int or not 1 <= times <= MAX_TIMES:
            found.problem(place, f"left out a further roll: there can be from 1 to {MAX_TIMES}.")
        elif typed and not read_dice(typed):
            found.problem(place, f"left out a further roll: {excerpt(typed)} is not dice.")
        elif link.anchors not in made:
            repeats = again.get("duplicates", "reroll") != "reroll"
            texts[0].append(replace(link, times=times, dice=typed, repeats=repeats))
    return texts
