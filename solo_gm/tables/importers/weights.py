"""Turning weights, percentages and fractions into ranges on one die."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from unicodedata import normalize

from solo_gm.core.dice import flat
from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import DraftTable, FoundTables
from solo_gm.tables.importers.markup import shown
from solo_gm.tables.ranges import MAX_ROLL

# 1,000 is left unread, since its comma could be a decimal one.
_WEIGHT = re.compile(
    r"(?![1-9]\d*,\d{3}$)(\d{0,9}[.,]?\d{1,20}([eE][-+]?\d\d?)?|\d{1,9}/[1-9]\d{0,8})", re.ASCII
)


def weight_in(cell: str) -> Fraction | None:
    """The weight that a cell such as 3, 0.5, 12% or 1 in 6 stands for, or None."""
    text = normalize("NFKC", cell[:50]).replace(" in ", "/").replace("\u2044", "/").strip(" %")
    if not _WEIGHT.fullmatch(text):
        return None
    return Fraction(text.replace(",", ".")).limit_denominator(MAX_ROLL)


def weigh(draft: DraftTable, cells: Sequence[str], found: FoundTables) -> None:
    """Give each row as many rolls as the weight in its cell calls for."""
    rows = []
    for entry, cell in zip(draft.entries, cells, strict=True):
        if entry is draft.entries[-1] and re.fullmatch(r"(?i)(total|sum):?", shown(entry.cells[0])):
            found.notes.append((entry.place, "this line is read as the total of the weights."))
        elif weight := weight_in(cell):
            rows.append((entry, weight))
        else:
            why = f"{excerpt(cell)} is not a weight above 0. Write it like 3, 0.5 or 20%."
            found.skip(entry.place, shown(entry.cells[0]), why)
    total = sum((weight for _, weight in rows), Fraction())
    if all("%" in cell for cell in cells) and abs(total - 100) > 1:
        told = f"its percentages add up to {float(total):g}"
        found.problem(draft.place, f"{told}, so they are taken as shares of that.")
    scale = Fraction(lcm(*{weight.denominator for _, weight in rows}))
    if scale * total > MAX_ROLL:
        scale = Fraction(MAX_ROLL // 2) / total
        found.problem(draft.place, f"its weights are rounded, to fit a d{MAX_ROLL}.")
    high = 0
    for entry, weight in rows:
        low, high = high + 1, high + max(1, round(weight * scale))
        entry.spans = ((low, high),)
    draft.entries, draft.dice = [entry for entry, _ in rows], flat(high)
