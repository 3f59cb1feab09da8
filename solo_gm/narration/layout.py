"""Laying lines out in rows of a given width: wrapping, columns, bars and gaps."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, zip_longest

from rich.cells import cell_len

from solo_gm.core.text import one_line
from solo_gm.narration.linear import linear
from solo_gm.narration.lines import GAUGE, Kind, Line
from solo_gm.narration.wrapping import wrap

Row = tuple[Kind, list[str]]  # the text in two parts, so that a hint can be styled apart
Table = list[list[str]]

FULL, EMPTY = "■", "□"
_BARS = (10, 5, 0)  # their lengths, the first that leaves room
_MOST_PIPS = 16
_GAP = "  "
_NARROWEST_COLUMN, _NARROWEST_HINT = 9, 18
_INDENTED = (Kind.SUMS, Kind.ROW, Kind.MENU, Kind.WHY, Kind.POOLS, Kind.DRAWING)
_SAME = {Kind.COLUMNS: Kind.ROW, Kind.BESIDE: Kind.MENU, Kind.CAPTION: Kind.ROW}
_LEADS = {Kind.TIP: "Tip: ", Kind.RETOLD: "AI: ", Kind.COMMAND: "> ", Kind.READING: _GAP}
_ANSWERS = (Kind.SUMS, Kind.STORY, Kind.NOTICE, Kind.READING)
_JOINED = {
    *((Kind.TITLE, kind) for kind in (Kind.ROW, Kind.WHY, Kind.STORY, Kind.DRAWING, Kind.PROSE)),
    *((Kind.HEADING, Kind.STORY), (Kind.PROMPT, Kind.MENU), (Kind.NOTICE, Kind.MENU)),
    *((Kind.SUMS, Kind.STORY), (Kind.STORY, Kind.SUMS), (Kind.POOLS, Kind.PROMPT)),
    *((before, kind) for before in (Kind.COMMAND, Kind.READING) for kind in _ANSWERS),
}


def text(lines: Iterable[Line], width: int | None = None) -> str:
    """Lay lines out as plain text, for a pipe, a file or a screen reader. No width, no wrapping."""
    return _joined(_rows(linear(lines), width))


def drawn(lines: Iterable[Line], width: int) -> str:
    """Lay lines out as a terminal shows them, without the colours."""
    return _joined(rows(lines, width))


def columns(table: Table, width: int | None) -> str:
    """Lay a table out in aligned columns."""
    safe = [[_safe(cell, Kind.ROW) for cell in cells] for cells in table]
    return "\n".join(map("".join, _columns(safe, width, hinted=False)))


def rows(lines: Iterable[Line], width: int) -> Iterator[Row]:
    """Lay lines out as a terminal's rows, each with its kind so that it can be styled."""
    return _rows((line for line in lines if line.kind is not Kind.CAPTION), width)


def _joined(each: Iterable[Row]) -> str:
    return "\n".join("".join(parts) for _, parts in each)


def _rows(lines: Iterable[Line], width: int | None) -> Iterator[Row]:
    previous: Kind | None = None
    for kind, group in groupby(lines, key=_block_kind):
        runs: list[Table] = []
        headed = False
        for line in group:
            # Lines may come from somebody else's journal, so they are made safe here, last of all.
            cells = [_safe(cell, kind) for cell in line.text.split("\t")]
            if line.kind is Kind.BESIDE and runs:
                runs[-1].append(cells)
            else:
                runs.append([cells])
            headed |= line.kind is Kind.COLUMNS
        table = _abreast(runs, width)
        for block in [table] if kind in _INDENTED else [[cells] for cells in table]:
            if previous and not _is_joined(previous, kind):
                yield kind, [""]
            previous = kind
            for at, parts in enumerate(_block(kind, block, width)):
                yield Kind.COLUMNS if headed and not at else kind, parts


def _is_joined(*kinds: Kind) -> bool:
    return tuple(Kind.STORY if kind is Kind.RETOLD else kind for kind in kinds) in _JOINED


def gap_between(before: Line, after: Line) -> bool:
    """Whether a blank row belongs between two lines that are printed separately."""
    first, second = _block_kind(before), _block_kind(after)
    return not (_is_joined(first, second) or (first is second and first in _INDENTED))


def _abreast(runs: list[Table], width: int | None) -> Table:
    """Put each run of choices side by side, with as many to a row as will fit."""
    for most in range(max(map(len, runs)), 1, -1):
        shares = [run[at : at + most] for run in runs for at in range(0, len(run), most)]
        # An empty last cell keeps a row's last choice from being taken for a hint.
        table = [[*chain(*share), ""] if share[1:] else share[0] for share in shares]
        shared = (row for share, row in zip(shares, _heads(table), strict=True) if share[1:])
        if not width or all(cell_len(row.rstrip()) <= width for row in shared):
            return table
    return list(chain(*runs))


def _heads(table: Table) -> Iterator[str]:
    """Each row up to its last cell, aligned with the others."""
    leading = zip_longest(*(cells[:-1] for cells in table), fillvalue="")
    widths = [max(map(cell_len, column)) for column in leading]
    for cells in table:
        sized = zip(cells[:-1], widths, strict=False)
        yield _GAP + "".join(_padded(cell, size) + _GAP for cell, size in sized if size)


def _block_kind(line: Line) -> Kind:
    return _SAME.get(line.kind, line.kind)


def _safe(cell: str, kind: Kind) -> str:
    if kind is Kind.DRAWING:
        return "".join(one_line(letter) or " " for letter in cell)
    return " " * (len(cell) - len(cell.lstrip(" "))) + one_line(cell)


def _block(kind: Kind, table: Table, width: int | None) -> Iterator[list[str]]:
    if kind is Kind.DRAWING:
        yield from ([_GAP + " ".join(cells)] for cells in table)
    elif kind in _INDENTED:
        table = _with_bars(table, width) if width and kind in (Kind.ROW, Kind.POOLS) else table
        yield from _columns(table, width, hinted=kind is Kind.MENU)
    elif kind in (Kind.HEADING, Kind.TITLE) and table[0][1:] and width:
        yield from _banner(table[0][0], pips("".join(table[0][1:])), width, kind is Kind.HEADING)
    else:
        lead = _LEADS.get(kind, "")
        yield from ([row] for row in wrap(" ".join(table[0]), width, lead, " " * len(lead)))


def _banner(left: str, right: str, width: int, ruled: bool) -> Iterator[list[str]]:
    room = width - cell_len(left) - cell_len(right)
    if room >= len(_GAP):
        rule = f" {'─' * (room - 1 - bool(right))} " if ruled else " " * room
        yield [left, (rule + right).rstrip()]
    else:
        yield from ([row] for row in wrap(left, width))
        yield from (["", row] for row in wrap(right, width, _GAP, _GAP) if right)


def pips(cell: str) -> str:
    """Draw a gauge such as "Tide 3/6" as a row of circles. Any other cell is unchanged."""
    gauge = GAUGE.fullmatch(cell)
    if not gauge or not 0 <= (now := int(gauge["now"])) <= int(gauge["full"]) <= _MOST_PIPS:
        return cell
    return f"{gauge['name']}{'●' * now}{'○' * (int(gauge['full']) - now)}"


def bar(now: int, full: int, length: int) -> str:
    """Draw a bar, which is never empty while anything is left, nor full while any is missing."""
    share = max(0, min(now, full)) * length / max(1, full)
    filled = min(max(round(share), now > 0), length - (now < full))
    return FULL * filled + EMPTY * (length - filled)


def _with_bars(table: Table, width: int) -> Table:
    """Add to each gauge the longest bar that makes no more rows wrap."""

    def barred(length: int) -> Table:
        columns = zip_longest(*table, fillvalue="")
        longest = [max(cell_len(c) if GAUGE.fullmatch(c) else 0 for c in each) for each in columns]
        return [
            [
                f"{_padded(cell, size)} {bar(int(gauge['now']), int(gauge['full']), length)}"
                if length and (gauge := GAUGE.fullmatch(cell))
                else cell
                for cell, size in zip(cells, longest, strict=False)
            ]
            for cells in table
        ]

    fewest = len(list(_columns(table, width, hinted=False)))
    tables = map(barred, _BARS)
    return next(each for each in tables if len(list(_columns(each, width, False))) <= fewest)


def _padded(cell: str, size: int) -> str:
    return cell + " " * (size - cell_len(cell))


def _columns(table: Table, width: int | None, hinted: bool) -> Iterator[list[str]]:
    """Align a table's cells. A row's last cell wraps, and does not widen its column."""
    narrowest = _NARROWEST_HINT if hinted else _NARROWEST_COLUMN
    for (*cells, last), head in zip(table, _heads(table), strict=True):
        if not cells:
            yield from ([row] for row in wrap(last, width, _GAP, _GAP * 2))
        elif width and cell_len(head) + min(cell_len(last), narrowest) > width:
            snug = head.rstrip()
            fits = cell_len(snug) <= width
            yield from (
                [row] for row in ([snug] if fits else wrap(_GAP.join(cells), width, _GAP, _GAP * 2))
            )
            yield from (["", row] for row in wrap(last, width, _GAP * 3, _GAP * 3) if last)
        elif not last:
            yield [head.rstrip()]
        else:
            indent = " " * cell_len(head)
            for at, row in enumerate(wrap(last, width and width - len(indent))):
                start = indent if at else head
                yield [start, row] if hinted and len(cells) == 1 else [start + row]


def echo(typed: str) -> list[Line]:
    """The line that repeats what the player typed."""
    return [Line(Kind.COMMAND, one_line(typed[:500]).removeprefix("try to "))]
