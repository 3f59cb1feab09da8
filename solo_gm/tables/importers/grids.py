"""Reading a grid of cells as tables: down the page, side by side, sideways or as a d66 square."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, product

from solo_gm.tables.importers.drafts import (
    MAX_COLUMNS,
    DraftRow,
    DraftTable,
    FoundTables,
    check_limit,
    dice_in,
)
from solo_gm.tables.importers.markup import Reader, plain
from solo_gm.tables.importers.rolls import (
    DASHES,
    consecutive_share,
    is_range,
    is_roll,
    read_rolls,
    spans_in,
)
from solo_gm.tables.ranges import MAX_ROLL, OPEN, Span, merged
from solo_gm.tables.table import MAX_ROWS

_MAX_CELLS = 2_000_000
_ROLL_WORDS = re.compile(r"(dice |die )?(rolls?|range|die|dice|number|no\.?|#|%)( roll| result)?")
_BOUNDS = {("min", "max"), ("from", "to"), ("low", "high"), ("start", "end"), ("lower", "upper")}


@dataclass(frozen=True)
class Cell:
    place: str
    raw: str
    plain: str  # without markup


Line = list[Cell]


def line_of(number: int, cells: list[str], read: Reader) -> Line:
    """Make a grid line from the raw cells of the file's line `number`."""
    check_limit(len(cells), MAX_COLUMNS, "columns")
    return [Cell(f"line {number}", raw, plain(raw.strip(), read)) for raw in cells]


def is_roll_heading(heading: str) -> bool:
    """Whether a heading marks a column of rolls, as "d20" and "Roll" do."""
    return bool(dice_in(heading) or _ROLL_WORDS.fullmatch(heading.lower()))


def is_line_of_rolls(line: Line) -> bool:
    """Whether a line is a sequence of rolls, perhaps after a label."""
    cells = [cell.plain for cell in line[1:] if cell.plain]
    cells = [line[0].plain, *cells] if is_roll(line[0].plain) else cells
    return (
        len(cells) > 1 + is_roll(line[0].plain)
        and all(map(is_roll, cells))
        and (consecutive_share(cells) >= 0.6)
    )


class Grid:
    """A header and a body of cells, padded to one width and without their empty columns."""

    def __init__(
        self, head: Line | None, body: list[Line], read: Reader, found: FoundTables
    ) -> None:
        lines = [head or [], *body]
        width = max(map(len, lines))
        check_limit(len(body), MAX_ROWS, "rows in one table")
        check_limit(width * len(body), _MAX_CELLS, "cells in one table")
        self.place = (head or body[0])[0].place
        lines = [
            line + [Cell(line[0].place if line else self.place, "", "")] * (width - len(line))
            for line in lines
        ]
        used = [at for at in range(width) if any(line[at].plain for line in lines[1:])]
        self.head, *self.body = [[line[at] for at in used] for line in lines]
        self.read, self.found = read, found

    def column(self, at: int) -> list[str]:
        return [line[at].plain for line in self.body if line[at].plain not in DASHES]

    def tables(self) -> list[DraftTable]:
        """The tables in the grid, not yet named. There are none if it has no rolls."""
        if not self.head:
            return []
        if is_line_of_rolls(self.head):
            if is_roll(self.head[0].plain) or not all(map(is_roll, self.column(0))):
                return self._sideways()
            if square := self._square():
                return [square]
        self._join_bounds()
        self._weights_to_ranges()
        return self._table_per_line() or self._tables_down()

    def unnumbered(self) -> DraftTable:
        """The grid as one table with no column of rolls."""
        draft = self._draft("", list(range(len(self.head))))
        draft.dice_nearby = dice_in(self.head[0].plain) if self.head else ""
        for line in self.body:
            self._add_row(draft, None, line)
        return draft

    def _draft(self, heading: str, results: list[int]) -> DraftTable:
        labels = [self.head[at].plain for at in results]
        columns = labels if labels[1:] and any(labels) else []
        caption = "".join(label for label in labels[:1] if not label.lower().startswith("result"))
        return DraftTable("", self.place, dice=dice_in(heading), columns=columns, caption=caption)

    def _add_row(self, draft: DraftTable, spans: tuple[Span, ...] | None, cells: Line) -> None:
        if self.found.fits(cells[0].place, *(cell.raw for cell in cells)):
            draft.entries.append(DraftRow(cells[0].place, spans, [self.read(c.raw) for c in cells]))

    def _sideways(self) -> list[DraftTable]:
        """Read a grid whose rolls run across. Each further line of rolls starts another band."""
        labelled = not is_roll(self.head[0].plain)
        bands = [[self.head]]
        for line in self.body:
            ends = [bands[-1][0][-1].plain, line[labelled].plain]
            if bands[-1][1:] and is_line_of_rolls(line) and consecutive_share(ends):
                bands.append([])
            bands[-1].append(line)
        turned = [[list(cells) for cells in zip(*band, strict=True)] for band in bands]
        body = [line for band in turned for line in band[labelled:] if any(c.plain for c in line)]
        grid = Grid(turned[0][0] if labelled else None, body, self.read, self.found)
        return [grid._rows(0, list(range(1, len(grid.head))))] if grid.head[1:] else []

    def _square(self) -> DraftTable | None:
        """Read a grid in which one die picks the line and another the column."""
        across = [spans_in(cell.plain) or ((0, OPEN),) for cell in self.head[1:]]
        down = [spans_in(line[0].plain) or ((0, OPEN),) for line in self.body]
        wide, tall = (merged(span for spans in side for span in spans) for side in (across, down))
        (left, right), (top, bottom) = (wide[0][0], wide[-1][1]), (tall[0][0], tall[-1][1])
        one_die = dice_in(self.head[0].plain) == f"d{bottom}" and right != bottom
        if one_die or min(left, top) < 0 or max(left, top) > 1 or max(right, bottom) > 100:
            return None
        digits = max(right, bottom) <= 9
        width = 10 if digits else right - left + 1
        first = 0 if digits else 1 - left - top * width
        draft = DraftTable("", self.place, caption=self.head[0].plain)
        if digits and left == top == 1:
            draft.dice = "d66" if right == bottom == 6 else f"d{bottom}x10+d{right}"
        else:
            self.found.notes.append((self.place, "the grid's cells are numbered line by line."))
        for line, tens in zip(self.body, down, strict=True):
            for cell, units in zip(line[1:], across, strict=True):
                starts = [first + width * n for low, high in tens for n in range(low, high + 1)]
                spans = merged((at + low, at + high) for at, (low, high) in product(starts, units))
                if cell.plain:
                    self._add_row(draft, tuple(spans), [cell])
        return draft

    def _table_per_line(self) -> list[DraftTable]:
        """Read a grid whose headings are the results, with a table of rolls on each line."""
        lines = [
            [cell.plain for cell in line[1:] if cell.plain not in DASHES] for line in self.body
        ]
        whole = all(
            line
            and all(map(is_range, line[-1:]))
            and (not line[1:] or consecutive_share(line) == 1)
            for line in lines
        )
        if not whole or max(map(len, lines)) < 3 or any(map(is_roll, self.column(0))):
            return []
        if not all(cell.plain for cell in self.head[1:]):
            return []
        drafts = []
        for line in self.body:
            pairs = [
                [replace(c, place=line[0].place) for c in pair]
                for pair in zip(line, self.head, strict=True)
            ]
            drafts.append(Grid(None, pairs[1:], self.read, self.found)._rows(0, [1], shared=True))
            drafts[-1].caption = line[0].plain
        return drafts

    def _join_bounds(self) -> None:
        """Merge two columns such as min and max into one column of ranges."""
        for at, pair in enumerate(pairwise(cell.plain.lower() for cell in self.head)):
            if pair in _BOUNDS and all(map(str.isdecimal, self.column(at))):
                for line in self.body:
                    ends = filter(None, (line[at].plain, line.pop(at + 1).plain))
                    line[at] = replace(line[at], plain="-".join(ends))
                self.head[at : at + 2] = [replace(self.head[at], plain="roll")]
                return

    def _weights_to_ranges(self) -> None:
        """Turn a column of weights into a column of ranges."""
        headings = [cell.plain.lower() for cell in self.head]
        if "weight" not in headings or len(headings) != 2 or any(map(is_roll_heading, headings)):
            return
        at, total = headings.index("weight"), 0
        if all(re.fullmatch(r"[1-9][0-9]{0,5}", line[at].plain) for line in self.body):
            for line in self.body:
                low, total = total + 1, min(total + int(line[at].plain), MAX_ROLL + 1)
                line[at] = replace(line[at], plain=f"{low}-{total}")
            self.head[at] = replace(self.head[at], plain="roll")

    def _holds_rolls(self, at: int, first: int | None) -> bool:
        """Whether a column holds rolls. `first` is the first column already found to."""
        cells, heading = self.column(at), self.head[at].plain
        rolls = [cell for cell in cells if is_roll(cell)]
        if not rolls or (2 * len(rolls) < len(cells) and not dice_in(heading)):
            return False
        ranged, stepped = any(map(is_range, rolls)), consecutive_share(rolls)
        if first is not None:  # a result may be a number too, so a second column needs more proof
            same = heading == self.head[first].plain and at > first + 1
            named = same or bool(dice_in(heading))
            return (named and (stepped >= 0.6 or not rolls[1:])) or (
                ranged and stepped == 1 and rolls[-1].endswith("00")
            )
        if is_roll_heading(heading):
            return True
        if at == 0:
            rising = [spans for cell in rolls if (spans := spans_in(cell))]
            in_order = all(before < after for before, after in pairwise(rising))
            unnamed = not heading and (ranged or len(set(rolls)) == len(rolls))
            return stepped >= 0.5 or (ranged and in_order) or unnamed
        return stepped >= 0.8 and (ranged or (at == len(self.head) - 1 and len(rolls) > 2))

    def _tables_down(self) -> list[DraftTable]:
        """Read a grid whose rolls run down one or more columns."""
        rolls: list[int] = []
        for at in range(len(self.head)):
            if self._holds_rolls(at, rolls[0] if rolls else None):
                rolls.append(at)
        results = [at for at in range(len(self.head)) if at not in rolls]
        if not rolls or not results:
            return []
        folds = [list(range(at + 1, end)) for at, end in pairwise([*rolls, len(self.head)])]
        if rolls[0] == 0 and rolls[1:] and all(folds):
            return _join_side_by_side(
                [self._rows(at, fold) for at, fold in zip(rolls, folds, strict=True)]
            )
        drafts = [self._rows(at, results, shared=len(rolls) > 1) for at in rolls]
        for at, draft in zip(rolls, drafts, strict=True):
            draft.caption = self.head[at].plain if rolls[1:] else draft.caption
        return drafts

    def _rows(self, at: int, results: list[int], shared: bool = False) -> DraftTable:
        """Make a table from the column of rolls `at` and the `results` columns.

        With `shared`, other columns of rolls use the same results, and a dash means that this table
        lacks the row.
        """
        draft = self._draft(self.head[at].plain, results)
        lines = [
            line
            for line in self.body
            if line[at].plain not in DASHES
            or (not shared and any(line[each].plain not in DASHES for each in results))
        ]
        typed = [
            (line[at].place, line[at].plain, line[results[0]].plain or line[at].plain)
            for line in lines
        ]
        for line, spans in zip(lines, read_rolls(typed, self.found), strict=True):
            if spans:
                self._add_row(draft, spans, [line[each] for each in results])
        return draft


def _join_side_by_side(folds: list[DraftTable]) -> list[DraftTable]:
    """Join side-by-side tables that continue one numbering. Those that restart stay apart."""
    drafts: list[DraftTable] = []
    for fold in (fold for fold in folds if fold.entries):
        if (
            drafts
            and (fold.entries[0].spans or ()) > (drafts[-1].entries[0].spans or ())
            and (fold.dice in ("", drafts[-1].dice))
        ):
            drafts[-1].entries += fold.entries
        else:
            drafts.append(fold)
    for draft in drafts:
        draft.entries.sort(key=lambda entry: entry.spans or ())
    return drafts
