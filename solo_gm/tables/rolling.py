"""Rolling on a table and on those that it links to. It is pure, and its work is bounded."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from math import lcm

from solo_gm.core import dice as core_dice
from solo_gm.core.dice import Die
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt, one_line
from solo_gm.tables import notation, ranges
from solo_gm.tables.notation import MAX_DEPTH, Dice, Forget, Keep, Part, Slot
from solo_gm.tables.table import FurtherRoll, Table

MAX_ROLLS = 1000
MAX_TEXT = 20_000  # characters
_MAX_DRAWS = 20_000
_TRIES = 30  # at a gap or a row already had, before one of the rest is drawn by lot

_Place = tuple[str, int]  # a table's id and a row's index


@dataclass(frozen=True)
class NestedRoll:
    """A further roll made on the way to a result."""

    table: str  # empty for inline dice
    dice: str
    roll: int


@dataclass(frozen=True)
class TableResult:
    table: str
    dice: str
    roll: int
    text: str  # all of it: every column, and what further rolls gave
    cells: tuple[str, ...]  # the row's own columns
    nested: tuple[NestedRoll, ...]  # in the order rolled
    shuffled: tuple[str, ...] = ()  # the tables that ran out of rows to draw


def roll(
    table_id: str,
    tables: Mapping[str, Table],
    die: Die,
    value: int | None = None,
    drawn: dict[str, list[int]] | None = None,
    avoid: Collection[int] = (),
) -> TableResult:
    """Roll on a table, or read the row for `value`. Raises Refusal past a limit.

    The tables in `drawn` are drawn from without replacement, and the indexes of their rows are
    added to it. The rows in `avoid` come up only if no other can.
    """
    if table_id not in tables:
        raise Refusal(f"There is no table {excerpt(table_id)}.")
    if drawn is None:
        drawn = {key: [] for key, each in tables.items() if not each.replacement}
    table, roller = tables[table_id], _Roller(tables, die, tables[table_id].name, drawn)
    rolled = value
    for unwanted in ({(table_id, index) for index in avoid}, set[_Place]()):
        rolled = roller.choose(table_id, table.dice, unwanted) if rolled is None else rolled
    if rolled is None or not table.rows_for(rolled):
        raise _no_row(table, rolled)
    cells, text = roller.read(table_id, rolled, (), across=value is not None)
    shown, rest = tuple(map(one_line, cells)), (tuple(roller.nested), tuple(roller.shuffled))
    return TableResult(table_id, table.dice, rolled, one_line(text), shown, *rest)


def _no_row(table: Table, rolled: int | None) -> Refusal:
    if rolled is None:
        return Refusal(f"{table.name} has no row that {table.dice} can show. Mend its dice.")
    closed = ranges.closed_ends(table.spans)
    return Refusal(
        f"{table.name} has rows from {min(closed)} to {max(closed)}, and none for {rolled}."
    )


def _ways(table: Table, dice: str) -> list[tuple[int, int]]:
    """Totals that stand for the table's rows, each with its share of the ways that dice fall."""
    if core_dice.sides(dice)[1:]:
        with suppress(Refusal):  # or else they are taken to fall evenly
            chances = core_dice.chances(dice)
            throws = lcm(*(chance.denominator for chance in chances.values()))
            return [(total, int(chance * throws)) for total, chance in chances.items()]
    possible = ranges.totals(dice)
    shown = (ranges.intersection(span, possible) for spans in table.spans for span in spans)
    return [(low, high - low + 1) for spans in shown for low, high in spans]


def _join_texts(texts: list[str]) -> str:
    """Join texts with semicolons, except after one that ends a sentence."""
    *first, last = [text for text in texts if text] or [""]
    return " ".join([*(text if text[-1] in ".!?" else f"{text};" for text in first), last])


class _Roller:
    """The state of one roll: stored values, further rolls, and counts towards the limits."""

    def __init__(
        self, tables: Mapping[str, Table], die: Die, name: str, drawn: dict[str, list[int]]
    ) -> None:
        self.tables, self._die, self.name, self.drawn = tables, die, name, drawn
        self.shuffled: list[str] = []
        self.nested: list[NestedRoll] = []
        self.kept: dict[str, list[list[str]]] = defaultdict(list)
        self.draws = self.steps = self.length = 0

    def over_limit(self, what: str) -> Refusal:
        return Refusal(f"A roll on {self.name} {what}. Mend the rows that roll on other tables.")

    def die(self, sides: int) -> int:
        self.draws += 1
        if self.draws > _MAX_DRAWS:
            raise self.over_limit(f"takes more than {_MAX_DRAWS:,} dice")
        return self._die(sides)

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_ROLLS:
            raise self.over_limit(f"takes more than {MAX_ROLLS:,} further rolls")

    def count_text(self, text: str) -> str:
        """Count the text towards MAX_TEXT, and return it."""
        self.length += len(text)
        if self.length > MAX_TEXT:
            raise self.over_limit(f"comes to more than {MAX_TEXT:,} characters")
        return text

    def choose(self, key: str, dice: str, avoid: set[_Place]) -> int | None:
        """Like `total`, but it draws from a table in `drawn`, which is shuffled if it runs out."""
        gone = self.drawn.get(key, [])
        rolled = self.total(key, dice, avoid | {(key, index) for index in gone})
        if rolled is None and gone:
            gone.clear()
            self.shuffled.append(key)
            rolled = self.total(key, dice, avoid)
        if rolled is not None:
            gone += self.tables[key].rows_for(rolled)
        return rolled

    def total(self, key: str, dice: str, avoid: set[_Place]) -> int | None:
        """Roll a total that has a row and none in `avoid`. None if there is no such total."""
        table = self.tables[key]

        def is_usable(total: int) -> bool:
            rows = table.rows_for(total)
            return bool(rows) and not any((key, index) in avoid for index in rows)

        for _ in range(_TRIES):
            if is_usable(total := core_dice.read(dice, self.die).total):
                return total
        self.draws += len(table.rows) // 10  # so that a huge table cannot be searched for ever
        odds = [(total, ways) for total, ways in _ways(table, dice) if is_usable(total)]
        ends = list(accumulate(ways for _, ways in odds))
        return odds[bisect_left(ends, self.die(ends[-1]))][0] if odds else None

    def read(
        self, key: str, rolled: int, path: tuple[_Place, ...], across: bool = False
    ) -> tuple[list[str], str]:
        """Expand the rows for a total. Returns the first row's columns and the whole text.

        With `across`, all columns come from that row, even if the table rolls each separately.
        """
        if len(path) > MAX_DEPTH:
            raise self.over_limit(f"goes more than {MAX_DEPTH} tables deep")
        table = self.tables[key]
        rows: list[list[str]] = []
        further: list[str] = []
        had: set[_Place] = set()
        for index in table.rows_for(rolled):
            row, here = table.rows[index], (*path, (key, index))
            rest = self.other_columns(key) if table.separate and not across else row.more
            rows.append([self.fill(notation.parts(cell), here) for cell in (row.text, *rest)])
            further += [text for again in row.then for text in self.roll_again(again, here, had)]
        text = _join_texts([*dict.fromkeys(self.joined(table, row) for row in rows)])
        if not (more := _join_texts(further)) or not text:
            return rows[0], text or more
        return rows[0], f"{text} ({more})" if path else f"{text} → {more}"

    def other_columns(self, key: str) -> list[str]:
        table, cells = self.tables[key], list[str]()
        for column in range(len(table.columns) - 1):
            self.step()
            if (rolled := self.total(key, table.dice, set())) is not None:
                self.nested.append(NestedRoll(key, table.dice, rolled))
                more = table.rows[table.rows_for(rolled)[0]].more
                cells.append("".join(more[column : column + 1]))
        return cells

    def joined(self, table: Table, cells: list[str]) -> str:
        labels = [*table.columns[1:], *[""] * len(cells)]
        rest = [
            f"{self.count_text(label)}: {cell}" if label else cell
            for label, cell in zip(labels, cells[1:], strict=False)
            if cell
        ]
        return _join_texts([cells[0], *rest])

    def roll_again(
        self, again: FurtherRoll, path: tuple[_Place, ...], had: set[_Place]
    ) -> list[str]:
        """Make a row's further rolls.

        A row that led here is never rolled again, so a table that points at itself ends.
        """
        key = again.table or path[-1][0]
        if key not in self.tables:
            return [self.count_text(f"[no table {key}]")]
        dice, texts = again.dice or self.tables[key].dice, []
        for _ in range(core_dice.read(str(again.times), self.die).total):
            self.step()
            rolled = None if again.repeats else self.choose(key, dice, {*path, *had})
            if rolled is None and (rolled := self.choose(key, dice, set(path))) is None:
                break
            had.update((key, index) for index in self.tables[key].rows_for(rolled))
            self.nested.append(NestedRoll(key, dice, rolled))
            texts.append(self.read(key, rolled, path)[1])
        return texts

    def fill(self, parts: list[Part], path: tuple[_Place, ...]) -> str:
        return "".join(self.part(part, path) for part in parts)

    def part(self, part: Part, path: tuple[_Place, ...]) -> str:
        if isinstance(part, str):
            return self.count_text(part)
        self.step()
        match part:
            case Dice(dice):
                self.nested.append(NestedRoll("", dice, core_dice.read(dice, self.die).total))
                return self.count_text(str(self.nested[-1].roll))
            case Keep(name, choices):
                self.kept[name].append([self.fill(choice, path) for choice in choices])
            case Forget(name):
                del self.kept[name][-1:]
            case Slot():
                text = self.slot(part, path)
                for change in part.changes:
                    changed = notation.CHANGES[change](text) if text else text
                    self.count_text(changed[len(text) :] or " ")
                    text = changed
                return text
        return ""

    def slot(self, slot: Slot, path: tuple[_Place, ...]) -> str:
        if slot.recalled and self.kept[slot.name]:
            choices = self.kept[slot.name][-1]
            return self.count_text(choices[self.die(len(choices)) - 1 if choices[1:] else 0])
        if slot.name not in self.tables:
            return self.count_text(f"[{slot.name}]" if slot.recalled else f"[no table {slot.name}]")
        table = self.tables[slot.name]
        # A grammar may come back to a row on purpose, but from halfway down it must leave.
        avoid = set(path) if len(path) > MAX_DEPTH // 2 else set()
        if (rolled := self.choose(slot.name, table.dice, avoid)) is None:
            return self.count_text("...")
        self.nested.append(NestedRoll(slot.name, table.dice, rolled))
        cells, text = self.read(slot.name, rolled, path)
        return "".join(cells[slot.column - 1 : slot.column]) if cells[1:] else text
