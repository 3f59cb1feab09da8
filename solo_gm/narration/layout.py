"""Lines into rows of a given width: wrapping, columns and the gaps between blocks."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from solo_gm.core.text import one_line
from solo_gm.narration.lines import Kind, Line

Row = tuple[Kind, list[str]]  # the text in two parts, so that a hint can be styled apart

_GAP = "  "
_NARROWEST_COLUMN, _NARROWEST_HINT = 9, 18
_INDENTED = (Kind.SUMS, Kind.ROW, Kind.MENU, Kind.WHY)
_JOINED = {
    *(
        (Kind.HEADING, Kind.STORY),
        (Kind.TITLE, Kind.ROW),
        (Kind.TITLE, Kind.WHY),
        (Kind.TITLE, Kind.STORY),
        (Kind.PROMPT, Kind.MENU),
    ),
    *((Kind.SUMS, Kind.STORY), (Kind.STORY, Kind.SUMS), (Kind.NOTICE, Kind.MENU)),
    *((Kind.COMMAND, kind) for kind in (Kind.SUMS, Kind.STORY, Kind.NOTICE)),
}


def rows(lines: Iterable[Line], width: int | None) -> Iterator[Row]:
    """With no width, nothing is wrapped."""
    previous = None
    for kind, group in groupby(lines, key=lambda line: line.kind):
        # Lines may come from somebody else's journal, so they are made safe here, last of all.
        table = [[_safe(cell) for cell in line.text.split("\t")] for line in group]
        blocks = [table] if kind in _INDENTED else [[cells] for cells in table]
        for block in blocks:
            if previous and (previous, kind) not in _JOINED:
                yield kind, [""]
            previous = kind
            yield from ((kind, parts) for parts in _block(kind, block, width))


def text(lines: Iterable[Line], width: int | None = None) -> str:
    return "\n".join("".join(parts) for _, parts in rows(lines, width))


def _safe(cell: str) -> str:
    return " " * (len(cell) - len(cell.lstrip(" "))) + one_line(cell)


def _block(kind: Kind, table: list[list[str]], width: int | None) -> Iterator[list[str]]:
    if kind in _INDENTED:
        yield from _columns(table, width, hinted=kind is Kind.MENU)
    elif kind in (Kind.HEADING, Kind.TITLE):
        left, right = table[0][0], "".join(table[0][1:])
        room = (width or 78) - len(left)
        fits = room >= len(right) + len(_GAP)
        yield [left, (right.rjust(room) if fits else _GAP + right).rstrip()]
    else:
        lead = {Kind.TIP: "Tip: ", Kind.COMMAND: "> "}.get(kind, "")
        yield from ([row] for row in _wrap(" ".join(table[0]), width, lead, " " * len(lead)))


def _columns(table: list[list[str]], width: int | None, hinted: bool) -> Iterator[list[str]]:
    """A row's last cell wraps, and does not widen its column."""
    leading = zip_longest(*(cells[:-1] for cells in table), fillvalue="")
    widths = [max(map(len, column)) for column in leading]
    for *cells, last in table:
        padded = (
            cell.ljust(size) + _GAP for cell, size in zip(cells, widths, strict=False) if size
        )
        head = _GAP + "".join(padded)
        if not cells:
            yield from ([row] for row in _wrap(last, width, _GAP, _GAP * 2))
        elif (
            width
            and len(head) + min(len(last), _NARROWEST_HINT if hinted else _NARROWEST_COLUMN) > width
        ):
            yield from ([row] for row in _wrap(_GAP.join(cells), width, _GAP, _GAP * 2))
            yield from (["", row] for row in _wrap(last, width, _GAP * 3, _GAP * 3))
        elif not last:
            yield [head.rstrip()]
        else:
            for row in _wrap(last, width, head, " " * len(head)):
                is_hint = hinted and len(cells) == 1
                yield [row[: len(head)], row[len(head) :]] if is_hint else [row]


def _wrap(text: str, width: int | None, first: str, rest: str) -> list[str]:
    if width is None:
        return [first + text]
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def echo(typed: str) -> list[Line]:
    return [Line(Kind.COMMAND, one_line(typed[:200]).removeprefix("try to "))]
