"""Importing plain text, and columns separated by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from contextlib import suppress

from solo_gm.core.text import excerpt, slug
from solo_gm.tables.importers.blocks import Rows, is_heading, tables_in
from solo_gm.tables.importers.drafts import DraftTable, FoundTables
from solo_gm.tables.importers.lists import ListReader
from solo_gm.tables.importers.markup import from_plain, note_anchor
from solo_gm.tables.importers.rolls import is_range, is_roll

_SEPARATORS = "\t|;,"
_UNCLOSED = re.compile(r' *"[^"]*')
_SAMPLE = 300  # lines, to choose the separator by


def read(text: str, name: str, spreadsheet: bool) -> FoundTables:
    found = FoundTables()
    lines = ["" if line.startswith("```") else line.rstrip(" \0") for line in text.split("\n")]
    separator = ""
    if told := re.fullmatch(r'(?i)"?sep=(.)"?[,;]*', lines[0]):
        separator, lines[0] = told[1], ""
    alone = sum(bool(line.strip()) for line in lines) == 1 and text.strip()[-1] not in ".!?"
    separator = separator or _separator(lines, spreadsheet or alone)
    if separator or spreadsheet:
        rows = _records(lines, separator or "\x1f", found)
    else:
        rows = [(number, [line]) for number, line in enumerate(lines, 1)]
    for draft in read_rows(rows, name, spreadsheet, found, separator):
        found.add(draft)
    return found


def read_rows(
    rows: Rows, name: str, spreadsheet: bool, found: FoundTables, separator: str = ""
) -> list[DraftTable]:
    """Read rows of cells: as a list if they are one column or one line, and else as grids."""
    filled = [(number, [cell for cell in cells if cell.strip()]) for number, cells in rows]
    lines = [(number, cells) for number, cells in filled if cells]
    if len(lines) == 1 and not (any(map(is_heading, lines[0][1])) or is_roll(lines[0][1][0])):
        filled = [(lines[0][0], [cell.strip()]) for cell in lines[0][1]]
    if any(cells[1:] for _, cells in filled):
        drafts = tables_in(rows, from_plain, found, separator)
    else:
        column = [(number, "".join(cells)) for number, cells in filled]
        drafts = _list(column, name, spreadsheet, found)
    for draft in drafts:
        draft.name = draft.name.strip(" #:=") or name
        draft.anchors.append(note_anchor("", draft.name))
    return drafts


def _list(
    lines: list[tuple[int, str]], name: str, spreadsheet: bool, found: FoundTables
) -> list[DraftTable]:
    texts = [text.strip()[:200] for _, text in lines if text.strip()]
    if not texts or (all(map(is_roll, texts[1:])) and any(map(is_range, texts[1:]))):
        return []  # only the column of rolls was copied
    at, number = next((at, number) for at, (number, text) in enumerate(lines) if text.strip())
    place, first = f"line {number}", excerpt(texts[0])
    if slug(texts[0]) == slug(name) or (spreadsheet and is_heading(texts[0])):
        found.notes.append((place, f"{first} is read as a heading."))
        lines = lines[at + 1 :]
    drafts = ListReader(from_plain, found, prose=False).tables(lines)
    if spreadsheet and drafts and drafts[0].place == place and not drafts[0].is_numbered:
        found.problem(place, f"{first} is read as a row. If it is a heading, put # before it.")
    return drafts


def _split(line: str, separator: str) -> list[str]:
    """Split a line into cells. A quotation mark that does not wrap a whole cell is kept."""
    tight = re.sub(rf'" {{1,9}}(?={re.escape(separator)})', '"', line)
    with suppress(csv.Error):
        if '"' in line:
            cells = csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True)
            return next(cells)
    return line.split(separator)


def _separator(lines: list[str], spreadsheet: bool) -> str:
    """Guess the separator, or return "" if there is none.

    The best separates rolls from results. The next best gives most lines the same number of cells.
    """
    sample = [line[:2000] for line in lines if line.strip()][:_SAMPLE]
    scores = {}
    for separator in _SEPARATORS:
        rows = [cells for line in sample if (cells := _split(line, separator))[1:]]
        filled = [[cell for cell in cells if cell.strip()] or [""] for cells in rows]
        rolled = sum(
            bool(cells[1:]) and (is_roll(cells[0]) or (spreadsheet and is_roll(cells[-1])))
            for cells in filled
        )
        even = max(Counter(map(len, rows)).values(), default=0)
        titles = next((at for at, line in enumerate(sample[:9]) if separator in line), 0)
        trusted = spreadsheet or separator in "\t|"
        if rolled and 2 * rolled >= len(rows) and 3 * len(rows) >= len(sample):
            scores[separator] = (2, rolled)
        elif trusted and even >= max(0.7 * (len(sample) - titles), min(len(sample), 2)):
            scores[separator] = (1, even)
    return max(scores, key=lambda separator: scores[separator], default="")


def _records(lines: list[str], separator: str, found: FoundTables) -> Rows:
    """Read the lines as CSV, in which a cell may span lines; or if they are not, one by one."""
    ended, padded = (f"{x}\n" for x in lines), any(f'{separator} "' in x for x in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=padded, strict=True)
    with suppress(csv.Error):
        rows = [(reader.line_num - "".join(cells).count("\n"), cells) for cells in reader]
        # A quotation mark that is only text can swallow the next row.
        if not any(re.search(rf"\n\d[-\d]*{re.escape(separator)}\D", "".join(c)) for _, c in rows):
            return rows
    rows = [(number, _split(line, separator)) for number, line in enumerate(lines, 1)]
    for number in (number for number, cells in rows if any(map(_UNCLOSED.fullmatch, cells))):
        found.problem(f"line {number}", "a quotation mark is never closed. It is kept as text.")
    return rows
