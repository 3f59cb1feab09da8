"""Choosing the importer for a file, by its suffix and by what is in it."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePath

from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles import text_files
from solo_gm.tables import table_files
from solo_gm.tables.importers import (
    datasworn,
    delimited,
    documents,
    foundry,
    markdown,
    nested,
    own_toml,
    tracery,
)
from solo_gm.tables.importers.drafts import MAX_LINES, FoundTables, UnreadableTable, check_limit
from solo_gm.tables.table import COLOURS, MAX_ROWS

_MARKDOWN, _YAML = (".md", ".markdown"), (".yaml", ".yml")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*_MARKDOWN, ".txt", ".csv", ".tsv", *_WORKBOOKS, ".json", ".db", *_YAML, ".toml")
_IF_NAMED = ("", ".text", ".html", ".htm")  # not looked for in a folder

# Formats that would pass for lists: each one's name, and what gives it away under another suffix.
OTHER_TOOLS = {
    ".perchance": ("a Perchance generator", r"(?m)^\$?output *\n[ \t]+.*\[\w"),
    ".ipt": ("an Inspiration Pad Pro file", r"(?mi)^table: *\S.*\n(?:.*\n){0,200}?.*\[[@!#][\w ]"),
    ".tab": ("a TableSmith file", r"(?m)^[:;]\w.*\n1(-\d+)?,"),
    ".xml": ("XML", r"\A\s*<\?xml"),
    ".rtf": ("rich text", r"\A\{\\rtf"),
    ".pdf": ("a PDF", r"\A%PDF"),
}
_COPY_IT = "Copy its tables into a .txt, .md or .csv file."

_ABOVE_THE_ROWS = 20  # lines, at the most
_RULE_ROW = re.compile(r"(?m)^[ |:]{0,9}-{3}[ :-]{0,500}\|[ |:-]{0,2000}$|^ *-{2,}( +-{2,})+ *$")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{"])')


def read_file(path: Path) -> tuple[FoundTables, str]:
    """A file's tables, and text that stands for its content. Raises UnreadableTable to refuse."""
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        from solo_gm.tables.importers import spreadsheets

        data = text_files.read_bytes(path, table_files.MAX_BYTES)
        return spreadsheets.read(data, path.stem), sha256(data).hexdigest()
    if suffix in OTHER_TOOLS and suffix != ".tab":  # which may only be tab-separated
        raise _foreign(OTHER_TOOLS[suffix][0])
    if suffix in (*SUFFIXES, *_IF_NAMED, ".tab") or not path.exists():
        text = table_files.read_text(path)
        return read(text, path.name), text
    with suppress(SoloGmError):  # rows that carry their own rolls cannot be mistaken
        found = read(text := table_files.read_text(path), path.name)
        if found.tables and not found.problems and all(each.is_numbered for each in found.tables):
            return found, text
    fix = "Unpack it first." if suffix == ".zip" else "If it is a plain list, rename it .txt."
    raise UnreadableTable(f"{suffix} is not a format that can be imported. {fix}")


def _foreign(what: str) -> UnreadableTable:
    return UnreadableTable(f"this is {what}, which cannot be imported. {_COPY_IT}")


def read(text: str, file: str) -> FoundTables:
    """Read text with the importer that suits it."""
    path = PurePath(file)
    name, suffix = path.stem, path.suffix.lower()
    text = COLOURS.sub("", text)
    if not text.strip():
        raise UnreadableTable("it is empty.")
    if "\0" in text.rstrip("\0\n"):
        raise UnreadableTable("it is not plain text. Save it again as UTF-8.")
    if suffix in _YAML:
        return _from_values(documents.from_yaml(text), name)
    if suffix in (".json", ".db") or (suffix not in (".md", ".csv") and _JSON_START.match(text)):
        return _from_values(documents.from_json(text), name)
    check_limit(text.count("\n"), MAX_LINES, "lines")
    unbroken = max(stretch.count("\n") for stretch in re.split(r"\n[\n#]", text))
    check_limit(unbroken - _ABOVE_THE_ROWS, MAX_ROWS, "rows in one table")
    if suffix == ".toml":
        return own_toml.read(text)
    if suffix in (*_MARKDOWN, ".html", ".htm") or _RULE_ROW.search(text):
        return markdown.read(text, name)
    for what, sign in OTHER_TOOLS.values():
        if re.search(sign, text[:20_000]):
            raise _foreign(what)
    return delimited.read(text, name, spreadsheet=suffix in (".csv", ".tsv"))


def _from_values(data: object, name: str) -> FoundTables:
    if tables := foundry.tables_in(data):
        return foundry.read(tables, name)
    if isinstance(data, dict) and datasworn.recognises(data):
        return datasworn.read(data)
    if isinstance(data, dict) and tracery.recognises(data):
        return tracery.read(data, name)
    return nested.read(data, name)
