"""Cutting rows of cells into tables, whether they come from CSV, a spreadsheet or Markdown.

A table is its titles, a header and its rows. Another starts at a header, or where the numbering
starts again, and one whose numbering goes on from the last is the rest of it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import MAX_COLUMNS, DraftTable, FoundTables, dice_in
from solo_gm.tables.importers.grids import Grid, Line, is_line_of_rolls, is_roll_heading, line_of
from solo_gm.tables.importers.markup import Reader
from solo_gm.tables.importers.rolls import consecutive_share, is_roll, starts_again
from solo_gm.tables.ranges import intersection, merged

Rows = list[tuple[int, list[str]]]  # each with its line number

_DETAIL = re.compile(r"(?i)(exported|generated|created|date|author|source|version)\b.{0,9}:")
_HEADINGS = re.compile(
    r"(result|name|text|item|entry|entrie|value|description|outcome|effect|weight|word|type)s?"
)


@dataclass
class _Record:
    cells: Line
    filled: list[str]
    spaced: bool  # a blank row comes before it
    is_header: bool | None  # None unless a rule under it, or an empty header above it, tells

    @property
    def headings(self) -> int:
        """How many of its cells are known to be headings."""
        return MAX_COLUMNS if self.is_header else sum(map(is_heading, self.filled))

    def at(self, column: int) -> str:
        return self.cells[column].plain if column < len(self.cells) else ""


def is_rule(cells: list[str]) -> bool:
    filled = [cell.strip()[:1000] for cell in cells if cell.strip()]
    return bool(filled) and all(re.fullmatch(r":?-+:?", cell) for cell in filled)


def is_heading(cell: str) -> bool:
    one_word = " " not in cell.strip() or cell.lower().startswith("dice")
    return bool(_HEADINGS.fullmatch(cell.strip().lower())) or (one_word and is_roll_heading(cell))


def tables_in(
    rows: Rows, read: Reader, found: FoundTables, separator: str = ""
) -> list[DraftTable]:
    """The tables in some rows, each named by its title if it has one."""
    drafts: list[DraftTable] = []
    for side in _side_by_side(rows):
        records = _records(side, read)
        starts = [at for at, record in enumerate(records) if at == 0 or record.is_header]
        for start, end in pairwise([*starts, len(records)]):
            column = _column_of_rolls(records[start:end])
            for block in _blocks(records[start:end], column):
                drafts += _tables(block, column, read, found, separator)
    return _joined(drafts)


def _side_by_side(rows: Rows) -> list[Rows]:
    """Cut the rows at their empty columns, if that leaves rolls and results on every side."""
    used = {at for _, cells in rows for at, cell in enumerate(cells[:MAX_COLUMNS]) if cell.strip()}
    runs = [[*run] for kept, run in groupby(range(MAX_COLUMNS), used.__contains__) if kept]
    if not runs[1:] or not all(run[1:] for run in runs):
        return [rows]
    sides = [[(number, cells[run[0] : run[-1] + 1]) for number, cells in rows] for run in runs]
    rolls = ([cells[0] for _, cells in side if cells and is_roll(cells[0])] for side in sides)
    return sides if all(consecutive_share(each) >= 0.5 for each in rolls) else [rows]


def _records(rows: Rows, read: Reader) -> list[_Record]:
    records: list[_Record] = []
    spaced, headless = True, False
    for number, cells in rows:
        if is_rule(cells):
            headless = spaced
            if records and records[-1].spaced and not spaced:
                records[-1].is_header = True
            continue
        line = line_of(f"line {number}", cells, read)
        while line and not line[-1].plain:
            line.pop()
        if line:
            plain = headless and not line[0].raw.strip().startswith("**")
            filled = [cell.plain for cell in line if cell.plain]
            records.append(_Record(line, filled, spaced, False if plain else None))
        spaced, headless = not line, False
    return records


def _column_of_rolls(records: list[_Record]) -> int | None:
    """The column by whose numbering to cut. None if there is none, or if the rolls run across."""
    wide = [record for record in records if record.filled[1:]]
    firsts = Counter(
        next((at for at, cell in enumerate(record.cells) if is_roll(cell.plain)), None)
        for record in wide
    )
    none = firsts.pop(None, 0)
    column, count = firsts.most_common(1)[0] if firsts else (None, 0)
    if column is None or 3 * count < none or is_line_of_rolls(wide[0].cells):
        return None
    rolls = [record.at(column) for record in wide if is_roll(record.at(column))]
    return column if column == 0 or consecutive_share(rolls) >= 0.4 else None


def _blocks(records: list[_Record], column: int | None) -> Iterator[list[_Record]]:
    """Cut the records into tables. Those since the last row go with the next."""
    start, end, first = 0, 0, ""  # the block's rows so far end at `end`
    for at, (record, after) in enumerate(pairwise([*records, records[-1]])):
        if column is None:
            is_row = bool(record.filled[1:] or not record.spaced or not after.filled[1:])
            again = at > end
        else:
            is_row = is_roll(roll := record.at(column))
            parted = at > end or record.spaced
            headed = is_row and at > end and dice_in(records[at - 1].at(column))
            again = bool(headed or (parted and starts_again(first, roll)))
        if is_row and again and end > start:
            yield records[start:end]
            start, first = end, ""
        if is_row:
            end, first = at + 1, first or record.at(column or 0)
    yield records[start:]


def _header_at(block: list[_Record], column: int | None) -> tuple[int, bool]:
    """Where the block's titles end, and whether the record there is a header."""
    if column is None:
        tops = [at for at, each in enumerate(block[:20]) if each.is_header or each.filled[1:]][:2]
        at = max(tops or [0], key=lambda at: block[at].headings)
        first = block[at]
        if first.is_header is None and first.filled[1:]:
            return at, is_line_of_rolls(first.cells) or not any(map(is_roll, first.filled))
        return at, bool(first.is_header or is_roll_heading(first.at(0)))
    top = next((at for at, each in enumerate(block) if is_roll(each.at(column))), len(block))
    above = [*enumerate(block[:top])]
    sure = [at for at, each in above if is_heading(each.at(column))]
    wide = [at for at, each in above if each.filled[1:] or not each.at(0)]
    return ((sure or wide)[-1], True) if sure or wide else (top, False)


def _tables(
    block: list[_Record], column: int | None, read: Reader, found: FoundTables, separator: str
) -> list[DraftTable]:
    at, headed = _header_at(block, column)
    head, body = block[at].cells if headed else [], [each.cells for each in block[at + headed :]]
    title = ""
    for record in block[:at]:
        if not (title or record.filled[1:] or _DETAIL.match(record.filled[0])):
            title = record.filled[0]
        else:
            remarks = found.problems if record.filled[1:] else found.notes
            shown = excerpt(" ".join(record.filled))
            remarks.append((record.cells[0].place, f"{shown}, above the table, is left out."))
    shown = excerpt((separator or " ").join(cell.plain for cell in head))
    if not body or (is_roll_heading(block[at].at(0)) and head[1:] and all(not r[1:] for r in body)):
        found.problem(block[0].cells[0].place, f"left out {shown}: it has no rows with results.")
        return []
    width = max(len(head), min((len(line) for line in body if line[1:]), default=1))
    for line in (line for line in body if separator in (",", ";") and len(line) > width):
        whole = separator.join(cell.raw for cell in line[width - 1 :])  # its text had no quotes
        line[width - 1 :] = line_of(line[0].place, [whole], read)
    drafts = Grid(head, body, read, found).tables()
    known = headed and block[at].headings
    if not any(draft.is_numbered for draft in drafts):
        if headed and not known:
            fix = "If it is a row, put a line of headings above it."
            found.problem(head[0].place, f"{shown} is read as the headings. {fix}")
        elif not headed and any(map(is_roll, block[at].filled)):
            fix = "If its figures are weights, put the heading Weight above them."
            found.problem(body[0][0].place, f"its rows are taken as equally likely. {fix}")
    for draft in drafts:
        draft.name, draft.dice_nearby = title, draft.dice_nearby or dice_in(title)
    return drafts


def _joined(drafts: list[DraftTable]) -> list[DraftTable]:
    kept: list[DraftTable] = []
    for draft in drafts:
        if kept and _goes_on(kept[-1], draft):
            kept[-1].entries = sorted(kept[-1].entries + draft.entries, key=lambda e: e.spans or ())
        else:
            kept.append(draft)
    return kept


def _goes_on(table: DraftTable, more: DraftTable) -> bool:
    """Whether `more` has no title or dice of its own, and starts at a roll that `table` lacks."""
    if (
        not more.is_numbered
        or more.name not in ("", table.name)
        or more.dice not in ("", table.dice)
    ):
        return False
    taken = merged(span for entry in table.entries for span in entry.spans or ())
    low = min(more.entries[0].spans or ())[0]
    return bool(taken) and low > taken[0][0] and not intersection((low, low), taken)
