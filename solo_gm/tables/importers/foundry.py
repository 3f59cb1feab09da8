"""Importing Foundry VTT RollTables, v9 to v13: one, a list of them, or a compendium's file."""

import re
from dataclasses import replace
from typing import Any

from solo_gm.core.text import capital
from solo_gm.tables.importers.drafts import (
    DraftLink,
    DraftRow,
    DraftTable,
    FoundTables,
    Text,
    check_limit,
    json_range,
    json_text,
)
from solo_gm.tables.importers.markup import from_html, shown
from solo_gm.tables.importers.rolls import read_rolls, spans_in
from solo_gm.tables.importers.weights import weigh, weight_in
from solo_gm.tables.notation import escaped
from solo_gm.tables.ranges import read_dice
from solo_gm.tables.table import MAX_ROWS, table_id

Json = dict[str, Any]

_ENRICHED = re.compile(
    r"""(?: [@&](?P<kind>[A-Za-z]{1,30})\[(?P<target>(?:[^\[\]]|\[[^\[\]]{0,50}\]){1,300})\]
          | \[\[(?P<roll>(?:[^\[\]]|\[[^\[\]]{0,50}\]){1,200})\]\] )
        (?:\{(?P<label>[^{}]{0,300})\})?""",
    re.VERBOSE,
)
_OTHER_DOCUMENTS = re.compile(r"\b(Actor|Item|JournalEntry|Scene|Macro|Playlist|Cards)\b")


def tables_in(data: object) -> list[Json]:
    """The RollTable documents in some JSON, if any."""
    if isinstance(data, dict) and not isinstance(data.get("results"), list):
        data = next((data[key] for key in ("tables", "items", "entries") if key in data), None)
    documents = [
        each for each in (data if isinstance(data, list) else [data]) if isinstance(each, dict)
    ]
    # A compendium's file is a log, in which a later line replaces or deletes an earlier one.
    latest = {json_text(each.get("_id")) or at: each for at, each in enumerate(documents)}
    return [
        each
        for each in latest.values()
        if isinstance(each.get("results"), list) and _is_foundrys(each)
    ]


def _is_foundrys(table: Json) -> bool:
    rows = [each for each in table["results"] if isinstance(each, dict)]
    ours = all(_fields(row) and not row.keys() & {"roll", "min", "chance"} for row in rows)
    return "formula" in table or ("name" in table and "dice" not in table and ours)


def read(tables: list[Json], name: str) -> FoundTables:
    found = FoundTables()
    for table in tables:
        found.add(_table(table, name, several=len(tables) > 1, found=found))
    return found


def _table(table: Json, file: str, several: bool, found: FoundTables) -> DraftTable:
    name = from_html(json_text(table.get("name"))[:500]) or file
    check_limit(len(table["results"]), MAX_ROWS, "rows in one table")
    results = [each if isinstance(each, dict) else {"text": each} for each in table["results"]]
    draft = DraftTable(
        name, name, dice=json_text(table.get("formula")).strip(), together=True, id=name
    )
    draft.replacement = json_text(table.get("replacement")).lower() != "false"
    if any(json_text(result.get("drawn")).lower() == "true" for result in results):
        found.notes.append((name, "its rows that were drawn already are put back."))
    draft.anchors = [*(f"foundry:{key}" for key in _ids(table)), f"foundry:{table_id(name)}"]
    typed, last = [], 0
    for at, result in enumerate(results, 1):
        weight = int(weight_in(json_text(result.get("weight"))) or 1)
        roll = json_range(result.get("range")) or f"{last + 1} to {last + weight}"
        last = max([last, *(high for _, high in spans_in(roll) or ())])
        place = f"{name}, row {at}" if several else f"row {at}"
        typed.append((place, roll, " ".join(_fields(result))))
    weighed = not draft.dice and not any(json_range(each.get("range")) for each in results)
    rolls = [None] * len(typed) if weighed else read_rolls(typed, found)
    weights = []
    for result, (place, _, text), spans in zip(results, typed, rolls, strict=True):
        if (spans or weighed) and found.fits(place, text):
            draft.entries.append(DraftRow(place, spans, [_result(result)]))
            weights.append(json_text(result.get("weight")) or "1")
    if weighed and weights:
        weigh(draft, weights, found)
    return draft


def _ids(table: Json) -> list[str]:
    """The ids that links may use for a table. An export has only its source document's."""
    ids = [table.get("_id")]
    for path in ("flags.core.sourceId", "_stats.compendiumSource", "_stats.exportSource.uuid"):
        value: object = table
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        ids.append(value)
    return [json_text(each).rpartition(".")[2] for each in ids if json_text(each)]


def _fields(result: Json) -> list[str]:
    fields = [
        json_text(result.get("text") or result.get("name")),
        json_text(result.get("description")),
    ]
    return [each for each in fields if each]


def _result(result: Json) -> Text:
    words = list(dict.fromkeys(filter(None, map(from_html, _fields(result)))))
    text = _text(": ".join(words))
    uuid = json_text(result.get("documentUuid"))
    collection = json_text(result.get("documentCollection") or result.get("collection"))
    key = uuid.rpartition(".")[2] or json_text(result.get("documentId") or result.get("resultId"))
    if result.get("type") in (0, "0", "text") or not (uuid or collection):
        return text
    link = _link(uuid or f"{collection}.{key}", shown(_text("".join(words[:1]))))
    if isinstance(link, str):
        return text or [link]
    return [
        *(part if isinstance(part, str) else part.label for part in text),
        replace(link, label=""),
    ]


def _link(target: str, label: str) -> str | DraftLink:
    """A link if the target may be a table, or else only its label.

    Before v11, a compendium's link does not say what kind of thing it points at.
    """
    key = target.partition("#")[0].rpartition(".")[2]
    if _OTHER_DOCUMENTS.search(target):
        return escaped(label or key)
    sure = "RollTable" in target or "table" in target.lower() or "oracle" in target.lower()
    names = [table_id(each) for each in (key, label) if sure and each]
    anchors = tuple(f"foundry:{each}" for each in (key, *names))
    return DraftLink(anchors, escaped(label or key), (label or key) if sure else "")


def _text(words: str) -> Text:
    parts: Text = []
    position = 0
    for match in _ENRICHED.finditer(words):
        parts += [escaped(words[position : match.start()]), _enriched(match)]
        position = match.end()
    return [*parts, escaped(words[position:])]


def _enriched(match: re.Match[str]) -> str | DraftLink:
    label = match["label"] or ""
    if match["roll"]:
        return _inline_roll(match["roll"].strip(), label)
    if match["kind"] in ("UUID", "Compendium", "RollTable", "Embed"):
        return _link(f"{match['kind']}.{match['target']}", label)
    return escaped(label or match["target"].partition("|")[0].rpartition("=")[2])


def _inline_roll(roll: str, label: str) -> str | DraftLink:
    """Convert an inline roll. [[2d6]] is rolled at once, and [[/r 2d6]] stays as text."""
    command, _, rest = roll.partition(" ") if roll.startswith("/") else ("", "", roll)
    formula = re.sub(r"\[[^\[\]]*\]", "", rest.partition("#")[0]).strip()
    if not command and not formula.isdecimal():
        dice = read_dice(formula)
        return f"{{{dice}}}" if dice else DraftLink((), escaped(label or formula))
    if command in ("/save", "/check", "/skill") and (dc := re.search(r"\b\d+\b", formula)):
        words = [word.rpartition("=")[2] for word in formula.split() if dc[0] not in word]
        formula = f"DC {dc[0]} {capital(' '.join(words))}"
    return escaped(label or formula)
