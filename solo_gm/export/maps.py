"""An adventure's map, drawn from the heroes' own moves, so that it can show nothing unseen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nsmallest

from solo_gm.core.events import Facts
from solo_gm.core.text import capital, one_line
from solo_gm.narration.wrapping import wrap

COLUMNS = 3  # as many as can be read on a phone
BOX_WIDTH, BOX_HEIGHT, GAP_X, GAP_Y, MARGIN = 96, 48, 24, 30, 14
WIDTH = COLUMNS * (BOX_WIDTH + GAP_X) - GAP_X + 2 * MARGIN
LETTERS, ROWS = 14, 3  # of a name in its box
BEAM = 24  # layouts kept in hand
REACH = 2  # rows from the place before, in which a new one may go

Cell = tuple[int, int]  # column and row
Point = tuple[float, float]


@dataclass
class MapPlace:
    number: int  # in the order found, from 1
    name: str
    fights: list[str] = field(default_factory=list)  # each one's fate; empty if undecided
    cell: Cell = (0, 0)

    @property
    def corner(self) -> Point:
        column, row = self.cell
        return MARGIN + column * (BOX_WIDTH + GAP_X), MARGIN + row * (BOX_HEIGHT + GAP_Y)

    @property
    def label(self) -> list[str]:
        rows = wrap(capital(self.name), LETTERS)
        if len(rows) > ROWS:
            rows[ROWS - 1 :] = [rows[ROWS - 1][: LETTERS - 1] + "…"]
        return rows


@dataclass(frozen=True)
class MapRoad:
    points: list[Point]
    both_ways: bool


class Map:
    """The places that the heroes entered in one adventure, and their moves between them."""

    kind = "map"
    width, box_width, box_height = WIDTH, BOX_WIDTH, BOX_HEIGHT

    def __init__(self) -> None:
        self.found: dict[str, MapPlace] = {}
        self.moves: dict[tuple[int, int], None] = {}  # from and to, as indexes into `places`
        self.here: MapPlace | None = None

    @property
    def places(self) -> list[MapPlace]:
        return list(self.found.values())

    def read_event(self, event: Facts) -> None:
        match event["type"]:
            case "scene_entered":
                new = MapPlace(len(self.found) + 1, one_line(event["name"]))
                place = self.found.setdefault(event["scene"], new)
                if self.here and place is not self.here:
                    self.moves[self.here.number - 1, place.number - 1] = None
                self.here = place
            case "fight_began" if self.here:
                self.here.fights.append("")
            case "fight_ended" if self.here and self.here.fights:
                self.here.fights[-1] = one_line(event["fate"])

    def add(self, key: str, name: str, joins: Iterable[str]) -> None:
        """Adds a place of the campaign's map, with roads to some that are there already."""
        place = self.found[key] = MapPlace(len(self.found) + 1, name)
        self.here = self.here or place
        for other in (self.found[each].number - 1 for each in joins):
            self.moves |= {(other, place.number - 1): None, (place.number - 1, other): None}

    def lay_out(self) -> None:
        places = self.places
        earlier: list[list[int]] = [[] for _ in places]
        for low, high in dict.fromkeys((min(move), max(move)) for move in self.moves):
            earlier[high].append(low)
        for place, cell in zip(places, _cells(earlier), strict=True):
            place.cell = cell

    @property
    def height(self) -> float:
        return max(place.corner[1] for place in self.places) + BOX_HEIGHT + MARGIN

    @property
    def roads(self) -> Iterator[MapRoad]:
        places, drawn = self.places, set()
        for start, end in self.moves:
            if (end, start) not in drawn:
                drawn.add((start, end))
                yield MapRoad(_path(places[start], places[end]), (end, start) in self.moves)

    def next_from(self, place: MapPlace) -> list[int]:
        return [end + 1 for start, end in self.moves if start == place.number - 1]


def _cells(earlier: list[list[int]]) -> list[Cell]:
    """Find each place's cell, by a beam search for few rows and joined places side by side."""
    layouts: list[tuple[float, int, list[Cell]]] = [(x / 10, 0, [(x, 0)]) for x in (0, 1)]
    for joined in earlier[1:]:
        options = []
        for cost, lowest, cells in layouts:
            taken, near = set(cells), cells[joined[0]][1] if joined else lowest
            rows = {*range(max(0, near - REACH), min(near + REACH, lowest) + 1), lowest + 1}
            for cell in ((x, y) for y in sorted(rows) for x in range(COLUMNS)):
                if cell not in taken:
                    roads = sum(_cost(cells[other], cell, taken) for other in joined)
                    new_row = 1 if cell[1] > lowest else 0
                    options.append((cost + roads + new_row, lowest, cells, cell))
        best = nsmallest(BEAM, options, key=lambda option: option[0])
        layouts = [(cost, max(low, cell[1]), [*cells, cell]) for cost, low, cells, cell in best]
    return layouts[0][2]


def _cost(start: Cell, end: Cell, taken: set[Cell]) -> float:
    """How untidy a road between two cells would look."""
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    if across + down == 1:
        return 0.3 if end[1] < start[1] else 0
    if across == down == 1:
        may_cross = (start[0], end[1]) in taken and (end[0], start[1]) in taken
        return 2.2 if may_cross else 1.2
    return 4 + across + down


def _path(start: MapPlace, end: MapPlace) -> list[Point]:
    """A road's points: straight to a neighbour, or along the gaps so as to pass under no box."""
    (x1, y1), (x2, y2) = (
        (p.corner[0] + BOX_WIDTH / 2, p.corner[1] + BOX_HEIGHT / 2) for p in (start, end)
    )
    across, down = end.cell[0] - start.cell[0], end.cell[1] - start.cell[1]
    right, below = (across > 0) - (across < 0), (down > 0) - (down < 0)
    half_x, half_y = BOX_WIDTH / 2 + 2, BOX_HEIGHT / 2 + 2
    if max(abs(across), abs(down)) == 1:
        inset = 20 * abs(below)  # a slanting road keeps clear of the badges on the corners
        dx, dy = right * (half_x - inset), below * half_y
        return [(x1 + dx, y1 + dy), (x2 - dx, y2 - dy)]
    right = right or (-1 if start.cell[0] else 1)
    below = below or -1
    lane = (start.number + end.number) % 3 * 3 - 3  # so that two such roads seldom share a line
    gap_x = x1 + right * (BOX_WIDTH + GAP_X) / 2 + lane
    gap_y = y2 - below * (BOX_HEIGHT + GAP_Y - 8) / 2 + lane
    leave, arrive = y1 + 12, x2 + (18 if gap_x > x2 else -18)
    corners = [(gap_x, leave), (gap_x, gap_y), (arrive, gap_y)]
    return [(x1 + right * half_x, leave), *corners, (arrive, y2 - below * half_y)]
