"""Rewriting lines to be read aloud: no columns, bars or drawings, and one choice to a line."""

import re
from collections.abc import Iterable, Iterator

from solo_gm.narration.lines import GAUGE, Kind, Line

_TABLES = (Kind.ROW, Kind.POOLS, Kind.SUMS, Kind.WHY)
_SIGNS = {" > ": " at ", " v ": " against "}


def linear(lines: Iterable[Line]) -> Iterator[Line]:
    columns: list[str] = []
    for line in lines:
        first, *rest = cells = [GAUGE.sub(_gauge_in_words, cell) for cell in line.text.split("\t")]
        if line.kind is not Kind.ROW:
            columns = cells[1:] if line.kind is Kind.COLUMNS else []
        if line.kind in (Kind.COLUMNS, Kind.DRAWING):
            continue
        if columns:
            rest = [
                f"{name} {cell}".strip() for name, cell in zip(columns, rest, strict=False) if cell
            ]
        said = ", ".join(cell.strip() for cell in rest if cell)
        if not rest:
            yield Line(Kind.MENU, line.text.strip()) if line.kind is Kind.BESIDE else line
        elif line.kind in _TABLES:
            text = ": ".join(filter(None, [first.strip(), said]))
            for sign, word in _SIGNS.items() if line.kind is Kind.SUMS else ():
                text = text.replace(sign, word)
            yield Line(line.kind, text)
        else:
            kind = Kind.MENU if line.kind is Kind.BESIDE else line.kind
            yield Line(kind, f"{first.strip()} ({said})" if said else first.strip())


def _gauge_in_words(gauge: re.Match[str]) -> str:
    return gauge[0].replace("/", " of ")
