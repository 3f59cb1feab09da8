"""Importing lists from JSON or YAML of no known tool, and from the Mythic GME app.

A list of texts, of records or of rows is a table, and so is an object whose keys are rolls or whose
values are weights. It is named by the keys that lead to it, or by a name beside it.
"""

import re
from collections.abc import Iterator
from typing import Any

from solo_gm.core.text import excerpt, listing
from solo_gm.tables.importers.drafts import (
    MAX_COLUMNS,
    DraftTable,
    FoundTables,
    UnreadableTable,
    check_limit,
    json_range,
    json_text,
)
from solo_gm.tables.importers.grids import Grid, line_of
from solo_gm.tables.importers.lists import ListReader
from solo_gm.tables.importers.markup import from_plain, note_anchor
from solo_gm.tables.importers.rolls import is_roll
from solo_gm.tables.notation import MAX_DEPTH
from solo_gm.tables.table import table_id

_NAMES = ("name", "title", "caption", "label")
_TEXTS = ("text", "result", "value", "content", "entry", "item", *_NAMES, "description")
_DICE = ("dice", "die", "formula", "roll")
_HEADERS = ("collabels", "columns", "headers", "headings")
_ROWS = re.compile(r"(?i)entries\d?|rolls|rows|results|tables?|items|options|values|list|data|roll")
_ABOUT = re.compile(
    r"(?i)[$_].*|id|key|order|desc(ription)?|notes?|authors?|source|licen[cs]e|version|url|page|"
    r"tags|keywords|category|type|replacement"
)


def read(data: object, name: str) -> FoundTables:
    found, unread = FoundTables(), list[str]()
    for draft in _walk(data, [], {}, found, unread):
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", draft.name)
        draft.id = "" if table_id(name) == table_id(words) else f"{name} {words}"
        draft.name = draft.name or name
        found.add(draft)
    if sum(len(draft.entries) for draft in found.tables) <= len(unread):
        raise UnreadableTable(
            "it is not Datasworn, a Foundry RollTable or a Tracery grammar, nor mostly lists."
        )
    if unread:
        some = listing([excerpt(key) for key in dict.fromkeys(unread)][:10])
        found.problem("", f"left out what is not understood: {some}.")
    return found


def _walk(
    node: object, path: list[str], about: dict[str, Any], found: FoundTables, unread: list[str]
) -> Iterator[DraftTable]:
    """Yield the tables in a value. `about` is the object that holds it, with lower-case keys."""
    check_limit(len(path), MAX_DEPTH, "levels of nesting")
    name = " ".join(filter(None, path))
    if isinstance(node, list) and any(map(_holds_rows, node)):
        for each in node:
            yield from _walk(each, [*path, ""], {}, found, unread)
    elif rows := _rows(node):
        for draft in _tables(rows, name, about, found):
            die = next(filter(None, (json_text(about.get(key)) for key in _DICE)), "")
            draft.name, draft.dice = name, draft.dice or (f"d{die}" if die.isdecimal() else die)
            draft.replacement = json_text(about.get("replacement")).lower() != "false"
            draft.anchors = [note_anchor("", step) for step in path if step][-1:]
            yield draft
    elif isinstance(node, dict):
        yield from _children(node, path, found, unread)
    elif node not in (None, "", []):
        unread.append(name)


def _children(
    node: dict[Any, Any], path: list[str], found: FoundTables, unread: list[str]
) -> Iterator[DraftTable]:
    about = {_label(key, value): value for key, value in reversed(node.items())}
    title = next(filter(None, (json_text(about.get(key)) for key in _NAMES)), "")
    path = [*[""] * len(path), title] if title else path
    first, second = about.get("entries"), about.get("entries2")
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        pairs = [list(pair) for pair in zip(first, second, strict=True)]
        node = {**node, "entries": pairs, "entries2": None}
    for key, child in node.items():
        label, plain = _label(key, child), not isinstance(child, list | dict)
        known = (plain and label in (*_NAMES, *_DICE)) or label in _HEADERS
        if known or (_ABOUT.fullmatch(label) and (plain or _holds_rows(node))):
            continue
        step = "" if _ROWS.fullmatch(label) and label != "entries2" else str(key)
        for draft in _walk(child, [*path, step], about, found, unread):
            if child is not first and label == "entries":  # Mythic's pairs of words
                draft.columns, draft.separate = ["", ""], True
            yield draft


def _label(key: object, value: object) -> str:
    """A key in lower case. That of a plain value is cut to its known word: diceType is dice."""
    words = re.findall(r"[A-Z]?[a-z]+", str(key)) if not isinstance(value, list | dict) else []
    known = [word for word in map(str.lower, words) if word in (*_NAMES, *_DICE, "description")]
    return known[0] if known else str(key).lower()


def _holds_rows(node: object) -> bool:
    """Whether a value is a whole table, as opposed to one of a table's rows."""
    return isinstance(node, dict) and any(
        _ROWS.fullmatch(str(key))
        and isinstance(child, list | dict)
        and not is_roll(json_range(child))
        for key, child in node.items()
    )


def _rows(node: object) -> list[Any]:
    if isinstance(node, dict) and all(
        is_roll(str(key)) and json_text(v) for key, v in node.items()
    ):
        return [{"roll": key, "text": text} for key, text in node.items()]
    if isinstance(node, dict) and node and all(type(v) in (int, float) for v in node.values()):
        return [{"text": text, "weight": weight} for text, weight in node.items()]
    return node if isinstance(node, list) else []


def _tables(
    rows: list[Any], name: str, about: dict[str, Any], found: FoundTables
) -> list[DraftTable]:
    places = [f"{name[:80]}, row {at}".lstrip(", ") for at in range(1, len(rows) + 1)]
    rows = list(map(_unpaired, rows))
    if not any(isinstance(row, list | dict) for row in rows):
        texts = list(zip(places, map(json_text, rows), strict=True))
        return [ListReader(from_plain, found, prose=False).table_of(texts)]
    head: list[Any] = next((about[key] for key in _HEADERS if isinstance(about.get(key), list)), [])
    if any(isinstance(row, dict) for row in rows):
        keys = dict.fromkeys(key for row in rows if isinstance(row, dict) for key in row)
        check_limit(len(keys), MAX_COLUMNS, "columns")
        order = {key: at for at, key in enumerate(_TEXTS)}  # the result comes first
        order |= dict.fromkeys(("roll", "range"), -1)
        wanted = [key for key in keys if key not in ("id", "_id")] or ["id"]
        head = sorted(wanted, key=lambda key: order.get(str(key).lower(), len(order)))
        records = [row if isinstance(row, dict) else {head[0]: row} for row in rows]
        rows = [[row.get(key, 1 if key == "weight" else "") for key in head] for row in records]
    body = []
    for place, row in zip(places, rows, strict=True):
        cells = row if isinstance(row, list) and row else [row]
        body.append(line_of(place, [_cell(each, place, found) for each in cells], from_plain))
    headings = line_of(name, list(map(json_text, head)), from_plain)
    return Grid(headings, body, from_plain, found).tables()


def _unpaired(row: object) -> object:
    """Restore a text that YAML has cut at its colon, as it does "- Owl: an omen"."""
    if isinstance(row, dict) and len(row) == 1 and json_text(*row.values()):
        [(key, text)] = row.items()
        return text if str(key).lower() in _TEXTS else f"{key}: {text}"
    return row


def _cell(value: object, place: str, found: FoundTables) -> str:
    if is_roll(ends := json_range(value)):
        return ends
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict) and part for part in parts):
        found.skip(place, str(value)[:200], "a cell can hold only text.")
    return ", ".join(filter(None, map(json_text, parts)))
