"""Places and the ways between them, drawn down the page.

Every upright line is one way, and joins just the two places at whose rows it ends. A line that
only passes a row is drawn unbroken, and the row's own line gives way to it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solo_gm.core.text import listing, one_line
from solo_gm.narration.wrapping import wrap

MOST_LANES = 8
MOST_NAMED = 4  # of the ways from one place that found no lane
_SEARCHED = 60  # places, past which the first order found will do
_ORDERS_KEPT = 40

# By whether a line leaves the cell upwards, downwards, to the left and to the right.
_JOINTS = {
    (True, False, True, False): "╯",
    (True, False, False, True): "╰",
    (True, False, True, True): "┴",
    (False, True, True, False): "╮",
    (False, True, False, True): "╭",
    (False, True, True, True): "┬",
    (False, False, True, True): "─",
}

Way = tuple[int, int]  # two rows, the upper first


@dataclass(frozen=True)
class ChartPlace:
    key: str
    label: str
    mark: str
    note: str = ""


def draw(places: Sequence[ChartPlace], ways: Iterable[tuple[str, str]], width: int) -> list[str]:
    """Draw a map, with the first place at the top. A way to an unknown place is left out."""
    index = {place.key: at for at, place in enumerate(places)}
    joined: list[set[int]] = [set() for _ in places]
    for one, other in ways:
        if one != other and one in index and other in index:
            joined[index[one]].add(index[other])
            joined[index[other]].add(index[one])
    order = _shortest_order(joined) if len(places) <= _SEARCHED else _depth_first(joined)
    row_of = {place: row for row, place in enumerate(order)}
    spans = {(row_of[a], row_of[b]) for a in order for b in joined[a] if row_of[a] < row_of[b]}
    drawn = _ways_that_fit(spans, len(places), max(1, min(MOST_LANES, width // 8)))
    in_words: list[list[str]] = [[] for _ in places]
    for upper, lower in sorted(spans - drawn):
        in_words[upper].append(places[order[lower]].label)
        in_words[lower].append(places[order[upper]].label)
    rows = _rows([places[at].mark for at in order], drawn)
    margin = max((len(row.line) for row in rows), default=0) + 2
    lines = []
    for row, at, others in zip(rows, order, in_words, strict=True):
        first, *rest = _caption(places[at], others, max(2, width - margin))
        lines.append(row.line.ljust(margin) + first)
        if row.touches_next and not rest:
            rest = [""]
        lines += [row.below.ljust(margin) + more for more in rest]
    return [line.rstrip() for line in lines]


def _shortest_order(joined: list[set[int]]) -> list[int]:
    """Order the places so that the lines are short, by a beam search.

    The length of all the lines is the sum, over rows, of the lanes in use.
    """
    everywhere = range(len(joined))
    masks = [sum(1 << other for other in others) for others in joined]
    # The length so far, the order, the lanes in use, and the places drawn as a mask.
    beam: list[tuple[int, list[int], int, int]] = [(0, [], 0, 0)]
    for _ in everywhere:
        best: dict[int, tuple[int, list[int], int, int]] = {}
        for length, order, lanes, done in beam:
            left = [at for at in everywhere if not done >> at & 1]
            for at in [at for at in left if masks[at] & done] or left[:1]:
                open_now = lanes + len(joined[at]) - 2 * (masks[at] & done).bit_count()
                longer = (length + open_now, [*order, at], open_now, done | 1 << at)
                best[longer[3]] = min(longer, best.get(longer[3], longer))
        beam = sorted(best.values())[:_ORDERS_KEPT]
    return beam[0][1]


def _depth_first(joined: list[set[int]]) -> list[int]:
    """Order the places depth first, dead ends first so that their lanes are soon free."""
    order: dict[int, None] = {}
    pending = list(reversed(range(len(joined))))
    while pending:
        if (at := pending.pop()) not in order:
            order[at] = None
            pending += sorted(joined[at], key=lambda to: (len(joined[to]), to), reverse=True)
    return list(order)


def _ways_that_fit(spans: set[Way], rows: int, lanes: int) -> set[Way]:
    """Choose the ways to draw: the shortest, while a lane is free all along them."""
    in_use, kept = [0] * rows, set()
    for upper, lower in sorted(spans, key=lambda span: (span[1] - span[0], span)):
        if all(in_use[row] < lanes for row in range(upper, lower)):
            kept.add((upper, lower))
            in_use[upper:lower] = [count + 1 for count in in_use[upper:lower]]
    return kept


@dataclass
class _Row:
    line: str
    below: str  # the lanes alone, as they leave the row
    lane: int  # of the mark
    touches_next: bool = False  # the next mark is just under this one, with no room for a line


def _rows(marks: list[str], ways: set[Way]) -> list[_Row]:
    onward: list[list[int]] = [[] for _ in marks]
    for upper, lower in sorted(ways, reverse=True):
        onward[upper].append(lower)
    rows: list[_Row] = []
    lanes: dict[int, int] = {}  # the row that each is bound for
    for row, mark in enumerate(marks):
        arriving = {lane for lane, bound in lanes.items() if bound == row}
        lanes = {lane: bound for lane, bound in lanes.items() if bound != row}
        passing = set(lanes)
        free = [lane for lane in range(2 * MOST_LANES + 1) if lane not in passing]
        own = min(arriving or free)
        # A lane that ends here starts again only on a later row, or it would look like one line.
        free = [own, *(lane for lane in free if lane != own and lane not in arriving)]
        leaving = dict(zip(free, onward[row], strict=False))
        lanes |= leaving
        if rows and rows[-1].lane == own:
            rows[-1].touches_next = True
        below = " ".join("│" if lane in lanes else " " for lane in range(max(lanes, default=0) + 1))
        rows.append(_Row(_line(mark, own, arriving, set(leaving), passing), below, own))
    return rows


def _line(mark: str, own: int, arriving: set[int], leaving: set[int], passing: set[int]) -> str:
    ends = {own} | arriving | leaving
    first, last = min(ends), max(ends)
    line = ""
    for lane in range(max(ends | passing) + 1):
        left, right = first < lane <= last, first <= lane < last
        if lane == own:
            line += mark
        elif lane in passing:
            line += "│"
        else:
            line += _JOINTS.get((lane in arriving, lane in leaving, left, right), " ")
        line += "─" if right else " "
    return line.rstrip()


def _caption(place: ChartPlace, others: list[str], room: int) -> list[str]:
    label, notes = one_line(place.label), [one_line(place.note)] if place.note else []
    if len(others) > MOST_NAMED:
        others = [*others[: MOST_NAMED - 1], f"{len(others) - MOST_NAMED + 1} more"]
    if others:
        notes.append(one_line(f"also joins {listing(others)}"))
    caption = f"{label} ({'; '.join(notes)})" if notes else label
    return wrap(caption, room, rest="  " if room > 8 else "")
