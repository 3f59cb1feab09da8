"""Importing plain text, and columns separated by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from solo_gm.core.text import excerpt, slug
from solo_gm.tables.importers.drafts import (
    MAX_COLUMNS,
    DraftTable,
    FoundTables,
    check_limit,
    dice_in,
)
from solo_gm.tables.importers.grids import Grid, is_line_of_rolls, is_roll_heading, line_of
from solo_gm.tables.importers.lists import ListReader
from solo_gm.tables.importers.markup import from_plain
from solo_gm.tables.importers.rolls import is_range, is_roll, spans_in

_SEPARATORS = "\t|;,"
_DETAIL = re.compile(r"(?i)(exported|generated|created|date|author|source|version)\b.{0,9}:")
_SAMPLE = 300  # lines, to choose the separator by
_HEADINGS = re.compile(
    r"(result|name|text|item|entry|entrie|value|description|outcome|effect|weight|word|type)s?"
)


@dataclass
class _Record:
    number: int
    cells: list[str]
    spaced: bool  # a blank row comes before it

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


@dataclass
class _Block:
    above: list[_Record] = field(default_factory=list)  # titles and the header
    rows: list[_Record] = field(default_factory=list)


def read(text: str, name: str, spreadsheet: bool) -> FoundTables:
    found = FoundTables()
    lines = ["" if line.startswith("```") else line.rstrip(" \0") for line in text.split("\n")]
    separator = ""
    if told := re.fullmatch(r'(?i)"?sep=(.)"?[,;]*', lines[0]):
        separator, lines[0] = told[1], ""
    if _only_rolls(lines):
        return found
    separator = separator or _separator(lines, spreadsheet)
    records = list(_records(lines, separator, found)) if separator else []
    if any(record.filled[1:] for record in records):
        drafts = [draft for block in _blocks(records) for draft in _tables(block, separator, found)]
    else:
        drafts = _one_column(lines, records, name, spreadsheet, found)
    for draft in drafts:
        draft.name = draft.name.strip(" #:=") or name
        found.add(draft)
    return found


def _only_rolls(lines: list[str]) -> bool:
    """Whether the lines hold rolls and no results, as when only one column was copied."""
    cells = [cell for line in lines if (cell := line.strip(f' "{_SEPARATORS}'))]
    ranged = any(is_range(cell) and "," not in cell for cell in cells[1:_SAMPLE])
    return ranged and all(is_roll(cell) and "," not in cell for cell in cells[1:])


def _split(line: str, separator: str) -> list[str]:
    """Split a line into cells. A quotation mark that does not wrap a whole cell is kept."""
    if '"' in line:
        tight = re.sub(rf'" {{1,9}}(?={re.escape(separator)})', '"', line)
        try:
            return next(
                csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            pass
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
        trusted = spreadsheet or separator in "\t|"
        if rolled and 2 * rolled >= len(rows) and 3 * len(rows) >= len(sample):
            scores[separator] = (2, rolled)
        elif trusted and even >= max(0.7 * len(sample), len(sample) > 1) and even:
            scores[separator] = (1, even)
    return max(scores, key=lambda separator: scores[separator], default="")


def _records(lines: list[str], separator: str, found: FoundTables) -> Iterator[_Record]:
    at, spaced = 0, True
    while at < len(lines):
        cells, taken = _record(lines, at, separator)
        record = _Record(at + 1, cells, spaced)
        if lines[at].count('"') % 2 and taken == 1 and any(c.lstrip()[:1] == '"' for c in cells):
            found.problem(f"line {at + 1}", "a quotation mark is never closed. It is kept as text.")
        at, spaced = at + taken, not record.filled
        while cells and not cells[-1].strip():
            cells.pop()
        if record.filled and not all(re.fullmatch(r":?-{2,}:?", each) for each in record.filled):
            yield record


def _record(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """Read the record that starts at a line. Returns its cells and the number of lines used.

    A quoted cell may run over several lines, but not over one that starts with a roll.
    """
    if lines[at].count('"') % 2:
        for end in range(at + 1, min(at + 100, len(lines))):
            first, parted, _ = lines[end][:200].partition(separator)
            if parted and is_roll(first):
                break
            if lines[end].count('"') % 2:
                cells = _split("\n".join(lines[at : end + 1]), separator)
                if not any(cell.lstrip().startswith('"') and "\n" in cell for cell in cells):
                    return cells, end + 1 - at
                break
    return _split(lines[at], separator), 1


def _one_column(
    lines: list[str], records: list[_Record], name: str, spreadsheet: bool, found: FoundTables
) -> list[DraftTable]:
    """Read a file that has one column as a list."""
    if records:
        texts = {record.number: record.filled[0] for record in records}
        lines = [texts.get(number, "") for number in range(1, len(lines) + 1)]
    elif spreadsheet:
        cells = (_split(line, "\0") for line in lines)
        lines = [each[0] if each else "" for each in cells]
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    heading = slug(lines[first][:200])
    if heading == slug(name) or (spreadsheet and _is_heading(lines[first].strip()[:200])):
        found.notes.append((f"line {first + 1}", f"{excerpt(lines[first])} is read as a heading."))
        lines[first] = ""
    if all(is_roll(line) for line in lines if line.strip()) and is_roll_heading(heading):
        return []
    return ListReader(from_plain, found, prose=False).tables(list(enumerate(lines, 1)))


def _is_heading(cell: str) -> bool:
    one_word = " " not in cell or cell.lower().startswith("dice")
    return bool(_HEADINGS.fullmatch(cell.lower())) or (one_word and is_roll_heading(cell))


def _blocks(records: list[_Record]) -> Iterator[_Block]:
    """Group records into tables.

    A table ends where the rolls start again after a title, a header or a blank row.
    """
    firsts = Counter(
        next((at for at, cell in enumerate(record.cells[:MAX_COLUMNS]) if is_roll(cell)), None)
        for record in records
        if record.filled[1:]
    )
    none = firsts.pop(None, 0)
    column, count = firsts.most_common(1)[0] if firsts else (None, 0)
    header = next(record for record in records if record.filled[1:])
    across = is_line_of_rolls(line_of(header.number, header.cells[:MAX_COLUMNS], from_plain))
    if column is None or 3 * count < none or (across and count <= 1 + is_roll(header.cells[0])):
        yield from _unnumbered_blocks(records)
        return
    block, waiting = _Block(), list[_Record]()
    lowest = None
    for record in records:
        roll = "".join(record.cells[column : column + 1])
        if not is_roll(roll):
            waiting.append(record)
            continue
        low = spans[0][0] if (spans := spans_in(roll)) else None
        again = low is not None and lowest is not None and 0 < low <= max(lowest, 1)
        headed = waiting and dice_in("".join(waiting[-1].cells[column : column + 1]))
        if block.rows and (again or headed) and (waiting or record.spaced):
            yield block
            block, lowest = _Block(), None
        (block.rows if block.rows else block.above).extend(waiting)
        block.rows.append(record)
        waiting, lowest = [], low if lowest is None else lowest
    block.rows += waiting
    yield block


def _unnumbered_blocks(records: list[_Record]) -> Iterator[_Block]:
    block = _Block()
    for record, after in zip(records, [*records[1:], None], strict=True):
        title = not record.filled[1:] and after and (record.spaced or not block.rows)
        if title and block.rows and after and after.filled[1:]:
            yield block
            block = _Block()
        if not block.rows and (title or not any(each.filled[1:] for each in block.above)):
            block.above.append(record)
        else:
            block.rows.append(record)
    yield block


def _tables(block: _Block, separator: str, found: FoundTables) -> list[DraftTable]:
    last = block.above[-1] if block.above else None
    headed = last and (last.filled[1:] or not last.cells[0].strip() or _is_heading(last.filled[0]))
    header = block.above.pop() if headed else None
    alone = [record for record in block.above if not record.filled[1:]]
    titles = [record for record in alone if not _DETAIL.match(record.filled[0])][:1]
    for record in block.above:
        if record not in titles:
            shown = excerpt(" ".join(record.filled))
            remarks = found.problems if record.filled[1:] else found.notes
            remarks.append((f"line {record.number}", f"{shown}, above the table, is left out."))
    if header and not block.rows and not any(map(_is_heading, header.filled)):
        block.rows = [_Record(header.number, [cell], False) for cell in header.filled]
        header = None  # one line of things, with separators between them
    if not block.rows:
        return []
    _rejoin_last_column(block.rows, header, separator)
    head = line_of(header.number, header.cells, from_plain) if header else None
    body = [line_of(record.number, record.cells, from_plain) for record in block.rows]
    grid = Grid(head, body, from_plain, found)
    drafts = grid.tables()
    if not drafts and head and is_roll_heading(head[0].plain) and len(grid.head) < 2:
        return []
    if not drafts and header and not any(map(_is_heading, header.filled)):
        fix = "If it is a row, put a line of headings above it."
        shown = excerpt(separator.join(header.filled))
        found.problem(f"line {header.number}", f"{shown} is read as the headings. {fix}")
    drafts = drafts or [grid.unnumbered()]
    for draft in drafts:
        draft.name = titles[0].filled[0] if titles else ""
        draft.dice_nearby = draft.dice_nearby or dice_in(draft.name)
    return drafts


def _rejoin_last_column(rows: list[_Record], header: _Record | None, separator: str) -> None:
    """Join up last cells that were split at an unquoted comma or semicolon in their text."""
    narrowest = min((len(row.cells) for row in rows if row.filled[1:]), default=1)
    width = max(len(header.cells) if header else 0, narrowest)
    check_limit(width, MAX_COLUMNS, "columns")
    if separator in ",;":
        for row in (row for row in rows if len(row.cells) > width):
            row.cells[width - 1 :] = [separator.join(row.cells[width - 1 :])]
