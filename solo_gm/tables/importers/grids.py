"""Reading a grid of cells as tables.

The rolls run down one or more columns. A grid whose rolls run across is turned first, and one with
rolls both ways is a square. With no rolls, a column of weights gives the odds, or else all rows are
equal.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, product

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import (
    MAX_COLUMNS,
    DraftRow,
    DraftTable,
    FoundTables,
    check_limit,
    dice_in,
    header_dice,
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
from solo_gm.tables.importers.weights import weigh, weight_in
from solo_gm.tables.ranges import OPEN, merged
from solo_gm.tables.table import MAX_ROWS

MAX_CELLS = 2_000_000
_ROLL_WORDS = re.compile(r"(dice |die )?(rolls?|range|die|dice|number|no\.?|#|%)( roll| result)?")
_WEIGHT_WORDS = re.compile(r"(?i)\b(weight|chance|prob|odds|percent|freq|likelihood)|^%$")
_BOUNDS = re.compile(r"(?i).*(min|from|low|start|floor).*\n.*(max|to|high|end|upper|ceil).*")


@dataclass(frozen=True)
class Cell:
    place: str
    raw: str
    plain: str  # without markup


Line = list[Cell]


def line_of(place: str, cells: list[str], read: Reader) -> Line:
    return [Cell(place, raw, plain(raw.strip(), read)) for raw in cells]


def is_roll_heading(heading: str) -> bool:
    """Whether a heading marks a column of rolls, as "d20" and "Roll" do."""
    return bool(header_dice(heading) or _ROLL_WORDS.fullmatch(heading.lower()))


def is_line_of_rolls(line: Line) -> bool:
    """Whether a line is a sequence of rolls, perhaps after a label."""
    cells = [cell.plain for cell in line[1:] if cell.plain]
    if len(cells) < 2 or not all(map(is_roll, cells)):
        return False
    return consecutive_share([line[0].plain, *cells] if is_roll(line[0].plain) else cells) >= 0.6


class Grid:
    """A header and a body of cells, padded to one width and without their empty columns."""

    def __init__(self, head: Line, body: list[Line], read: Reader, found: FoundTables) -> None:
        self.place, self.read, self.found = (head or body[0])[0].place, read, found
        lines = [
            head,
            *(line for line in body if found.fits(line[0].place, *(c.raw for c in line))),
        ]
        width = max(map(len, lines))
        check_limit(width, MAX_COLUMNS, "columns")
        check_limit(len(body), MAX_ROWS, "rows in one table")
        check_limit(width * len(body), MAX_CELLS, "cells in one table")
        lines = [
            line + [Cell(line[0].place if line else self.place, "", "")] * (width - len(line))
            for line in lines
        ]
        used = [at for at in range(width) if any(line[at].plain for line in lines[1:])]
        self.head, *self.body = [[line[at] for at in used] for line in lines]

    def column(self, at: int) -> list[str]:
        return [line[at].plain for line in self.body if line[at].plain not in DASHES]

    def tables(self) -> list[DraftTable]:
        """The tables in the grid, not yet named."""
        if not self.head:
            return []
        if is_line_of_rolls(self.head) and (drafts := self._square() or self._turned()):
            return drafts
        self._join_rolls()
        ranged = all(any(is_range(cell.plain) for cell in line) for line in self.body)
        drafts = self._weighted() or self._down() or (self._turned() if ranged else [])
        return drafts or self._unnumbered()

    def _draft(self, results: list[int], heading: str = "") -> DraftTable:
        labels = [self.head[at].plain for at in results]
        columns = labels if labels[1:] and any(labels) else []
        caption = "".join(label for label in labels[:1] if not label.lower().startswith("result"))
        dice = header_dice(heading)
        return DraftTable("", self.place, dice=dice, columns=columns, caption=caption)

    def _row(self, line: Line, results: list[int]) -> DraftRow:
        return DraftRow(line[results[0]].place, None, [self.read(line[at].raw) for at in results])

    def _unnumbered(self) -> list[DraftTable]:
        """One table; or one for each column, if they are lists of different lengths."""
        every = list(range(len(self.head)))
        lengths = [sum(bool(line[at].plain) for line in self.body) for at in every]
        listed = all(line[at].plain for at in every for line in self.body[: lengths[at]])
        apart = listed and 1 < min(lengths) < max(lengths)
        drafts = []
        for results in [[at] for at in every] if apart else [every]:
            drafts.append(draft := self._draft(results))
            draft.dice_nearby = dice_in(self.head[results[0]].plain)
            lines = (line for line in self.body if any(line[at].plain for at in results))
            draft.entries = [self._row(line, results) for line in lines]
        return drafts

    def _weighted(self) -> list[DraftTable]:
        """A table by its column of weights, if it has one and no ranges."""
        every = range(len(self.head))
        at = next(filter(self._holds_weights, every), None)
        rolls = [each for each in every if each != at and self._holds_rolls(each, None)]
        results = [each for each in every if each != at and each not in rolls]
        if at is None or not results or any(is_range(c) for e in rolls for c in self.column(e)):
            return []
        cells, heading = [line[at].plain for line in self.body], self.head[at].plain
        # Beside a price, a weight is in pounds.
        priced = "weight" in heading.lower() and any(map(self._holds_figures, results[1:]))
        rolled = any(is_roll_heading(self.head[each].plain) for each in rolls)
        if priced or rolled or 2 * sum(weight_in(cell) is not None for cell in cells) < len(cells):
            fix = "Write them like 3, 0.5 or 20%, beside no other figures."
            self.found.problem(self.place, f"{excerpt(heading)} is not used for the odds. {fix}")
            return []
        draft = self._draft(results)
        draft.entries = [self._row(line, results) for line in self.body]
        weigh(draft, cells, self.found)
        return [draft]

    def _holds_weights(self, at: int) -> bool:
        cells, heading = self.column(at), self.head[at].plain
        named = _WEIGHT_WORDS.search(heading) or all(cell.endswith("%") for cell in cells)
        numbers_rows = is_roll_heading(heading) or any(map(is_range, cells))
        return bool(named and cells) and not (numbers_rows and consecutive_share(cells) >= 0.6)

    def _holds_figures(self, at: int) -> bool:
        return 2 * sum(cell.lstrip(".")[:1].isdigit() for cell in self.column(at)) > len(self.body)

    def _turned(self) -> list[DraftTable]:
        if len(self.body) >= MAX_COLUMNS:
            return []
        lines = [list(cells) for cells in zip(self.head, *self.body, strict=True)]
        head = [] if is_roll(self.head[0].plain) else lines.pop(0)
        return Grid(head, lines, self.read, self.found)._down() if lines else []

    def _square(self) -> list[DraftTable]:
        """Read a grid in which one die picks the line and another the column."""
        across = [spans_in(cell.plain) or ((0, OPEN),) for cell in self.head[1:]]
        down = [spans_in(line[0].plain) or ((0, OPEN),) for line in self.body]
        wide, tall = (merged(span for spans in side for span in spans) for side in (across, down))
        (left, right), (top, bottom) = (wide[0][0], wide[-1][1]), (tall[0][0], tall[-1][1])
        one_die = dice_in(self.head[0].plain) == f"d{bottom}" and right != bottom
        if one_die or not {left, top} <= {0, 1} or max(right, bottom) > 100:
            return self._down()
        digits = max(right, bottom) <= 9
        width = 10 if digits else right - left + 1
        first = 0 if digits else 1 - left - top * width
        draft = DraftTable("", self.place, caption=self.head[0].plain)
        if digits and left == top == 1:
            draft.dice = "d66" if right == bottom == 6 else f"d{bottom}x10+d{right}"
        else:
            self.found.notes.append((self.place, "the grid's cells are numbered line by line."))
        for line, tens in zip(self.body, down, strict=True):
            starts = [first + width * n for low, high in tens for n in range(low, high + 1)]
            for at, units in enumerate(across, 1):
                spans = merged((to + low, to + high) for to, (low, high) in product(starts, units))
                if line[at].plain:
                    draft.entries.append(replace(self._row(line, [at]), spans=tuple(spans)))
        return [draft]

    def _join_rolls(self) -> None:
        """Merge two columns that make one roll: min and max, or dice for tens and units."""
        for at, pair in enumerate(pairwise(cell.plain[:20] for cell in self.head)):
            first, second = self.column(at), self.column(at + 1)
            bounds = _BOUNDS.fullmatch("\n".join(pair)) and not any(map(is_range, first + second))
            digits = all(map(dice_in, pair)) and len(set(second)) < len(second)
            if (bounds or digits) and all(map(is_roll, first + second)):
                above = ""
                for line in self.body:
                    above = line[at].plain or (above if digits else "")
                    both = filter(None, (above, line.pop(at + 1).plain))
                    line[at] = replace(line[at], plain=(";" if digits else " to ").join(both))
                self.head[at : at + 2] = [replace(self.head[at], plain="roll")]
                return

    def _holds_rolls(self, at: int, first: int | None) -> bool:
        """Whether a column holds rolls. `first` is the first column already found to."""
        cells, heading = self.column(at), self.head[at].plain
        rolls = [cell for cell in cells if is_roll(cell)]
        if first is None and header_dice(heading) and " " not in heading.replace("dice: ", ""):
            return bool(rolls) or self._holds_figures(at)
        if not rolls or (2 * len(rolls) < len(cells) and not dice_in(heading)):
            return False
        ranged, stepped = any(map(is_range, rolls)), consecutive_share(rolls)
        if first is not None:  # a result may be a number too, so a second column needs more proof
            named = dice_in(heading) or (heading == self.head[first].plain and at > first + 1)
            to_100 = ranged and stepped == 1 and rolls[-1].endswith("00")
            return bool(named and (stepped >= 0.6 or not rolls[1:])) or to_100
        if at == 0:
            plausible = ranged or not heading
            rising = all(a < b for a, b in pairwise(filter(None, map(spans_in, rolls))))
            return is_roll_heading(heading) or stepped >= 0.5 or (rising and plausible)
        if is_roll_heading(heading):  # but it may be a weapon's "Range"
            return stepped >= 0.5 or "roll" in heading.lower()
        return stepped >= 0.8 and (ranged or (at == len(self.head) - 1 and len(rolls) > 2))

    def _down(self) -> list[DraftTable]:
        """A table for each column of rolls: with the results after it, or with all the results."""
        rolls: list[int] = []
        for at in range(len(self.head)):
            if self._holds_rolls(at, rolls[0] if rolls else None):
                rolls.append(at)
        results = [at for at in range(len(self.head)) if at not in rolls]
        if not rolls or not results:
            return []
        folds = [list(range(at + 1, end)) for at, end in pairwise([*rolls, len(self.head)])]
        if rolls[0] == 0 and all(folds):
            return [self._numbered(at, fold, False) for at, fold in zip(rolls, folds, strict=True)]
        return [self._numbered(at, results, len(rolls) > 1) for at in rolls]

    def _numbered(self, at: int, results: list[int], shared: bool) -> DraftTable:
        """Make a table. If other rolls share its results, a dash means that it lacks the row."""
        draft = self._draft(results, self.head[at].plain)
        draft.caption = self.head[at].plain if shared else draft.caption
        filled = [at] if shared else [at, *results]
        lines = [line for line in self.body if any(line[e].plain not in DASHES for e in filled)]
        typed = [(line[at].place, line[at].plain, line[results[0]].plain) for line in lines]
        for line, spans in zip(lines, read_rolls(typed, self.found), strict=True):
            if spans:
                draft.entries.append(replace(self._row(line, results), spans=spans))
        return draft
