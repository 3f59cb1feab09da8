"""Choosing the importer for a file, by its suffix and by what is in it."""

import json
import re
from contextlib import suppress
from pathlib import PurePath

from solo_gm.tables.importers import datasworn, delimited, foundry, markdown, own_toml, tracery
from solo_gm.tables.importers.drafts import MAX_LINES, FoundTables, UnreadableTable, check_limit
from solo_gm.tables.table import MAX_ROWS

SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json", ".db", ".toml")
OTHER_KINDS = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), 'Save the sheet as "CSV UTF-8".'),
    **dict.fromkeys((".docx", ".doc", ".odt", ".rtf", ".pdf"), "Copy the table into a text file."),
    **dict.fromkeys((".yml", ".yaml"), "Export the table as JSON."),
    ".zip": "Unpack it, and import the folder.",
}

_ABOVE_THE_ROWS = 20  # lines, at the most
_RULE_ROW = re.compile(r"(?m)^[ |:]{0,9}-{3}[ :-]{0,500}\|[ |:-]{0,2000}$")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{"])')


def read(text: str, file: str) -> FoundTables:
    """Read a file with the importer that suits it. Raises UnreadableTable to refuse it."""
    path = PurePath(file)
    name, suffix = path.stem, path.suffix.lower()
    if not text.strip():
        raise UnreadableTable("it is empty.")
    if suffix in (".json", ".db") or (suffix not in (".md", ".csv") and _JSON_START.match(text)):
        return _from_json(text, name)
    check_limit(text.count("\n"), MAX_LINES, "lines")
    unbroken = max(stretch.count("\n") for stretch in re.split(r"\n[\n#]", text))
    check_limit(unbroken - _ABOVE_THE_ROWS, MAX_ROWS, "rows in one table")
    if suffix == ".toml":
        return own_toml.read(text)
    if suffix in (".md", ".markdown", ".html", ".htm") or _RULE_ROW.search(text):
        return markdown.read(text, name)
    return delimited.read(text, name, spreadsheet=suffix in (".csv", ".tsv"))


def no_tables_message(file: str) -> str:
    """The message for a file in which no table was found."""
    if PurePath(file).suffix.lower() in (".json", ".db"):
        return "it holds no table with rows."
    return "it holds no table. A table is a list, or rows with a roll such as 1-3 and a result."


def _from_json(text: str, name: str) -> FoundTables:
    data = _parse(text)
    if tables := foundry.tables_in(data):
        return foundry.read(tables, name)
    if isinstance(data, dict) and datasworn.recognises(data):
        return datasworn.read(data)
    if isinstance(data, dict) and tracery.recognises(data):
        return tracery.read(data, name)
    if isinstance(data, list) and data and all(isinstance(each, str) for each in data):
        return tracery.read({name: data}, "")
    raise UnreadableTable("this JSON is not Datasworn, a Foundry RollTable or a Tracery grammar.")


def _parse(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        with suppress(ValueError, RecursionError):  # an older compendium has a document a line
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        where = f"line {error.lineno}, column {error.colno}"
        raise UnreadableTable(
            f"this is not valid JSON at {where}: {error.msg}. Mend it there."
        ) from None
    except ValueError:
        raise UnreadableTable("it has a number too long to read. Shorten it.") from None
    except RecursionError:
        raise UnreadableTable("its brackets are nested too deep to read.") from None
