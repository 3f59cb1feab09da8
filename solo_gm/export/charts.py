"""Lays out a fight's chart."""

import math
from dataclasses import dataclass

from solo_gm.core.text import counted, listing
from solo_gm.export.fights import FightTracker, Series

WIDTH, HEIGHT = 360, 170
LEFT, RIGHT, TOP, BOTTOM = 30, 346, 10, 146
MOST_TICKS = 10
STYLES = 5  # for each side, in the style sheet
_FATES = {"won": "Won in", "lost": "Lost in", "fled": "Fled after"}

Point = tuple[float, float]


@dataclass(frozen=True)
class ChartSeries:
    name: str
    style: str
    mark: int
    figures: list[int]  # from the start, to the last round that they stood
    points: list[Point]
    fell: bool


class Chart:
    """The axes and lines of one fight's chart, in the drawing's coordinates."""

    kind = "chart"
    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM

    def __init__(self, tracker: FightTracker) -> None:
        self.measure, self.rounds = tracker.measure, tracker.rounds
        self.title = f"Against {listing(tracker.foes)}" if tracker.foes else "A fight"
        length = counted(self.rounds, "round")
        self.outcome = f"{_FATES.get(tracker.fate, 'Undecided after')} {length}"
        highest = max(1, *(n for each in tracker.series for n in each.figures.values()))
        step = _step(highest, 5)
        self.top = step * math.ceil(highest / step)
        self.levels = [(n, self._y(n)) for n in range(0, self.top + 1, step)]
        ticks = range(0, self.rounds + 1, _step(self.rounds, MOST_TICKS))
        self.ticks = [(n or "start", self._x(n)) for n in ticks]
        heroes = sum(each.is_hero for each in tracker.series)
        self.plots = [
            self._plot(each, at if each.is_hero else at - heroes)
            for at, each in enumerate(tracker.series)
        ]

    def _x(self, nth: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * nth / self.rounds, 1)

    def _y(self, figure: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(0, figure) / self.top, 1)

    def _plot(self, series: Series, place: int) -> ChartSeries:
        figures = [series.figures[0]]
        for nth in range(1, (series.out or self.rounds) + 1):
            figures.append(series.figures.get(nth, figures[-1]))
        points = [(self._x(nth), self._y(figure)) for nth, figure in enumerate(figures)]
        style = f"{'hero' if series.is_hero else 'foe'} c{place % STYLES}"
        return ChartSeries(series.name, style, place % 4, figures, points, series.out is not None)

    @property
    def summary(self) -> str:
        """The chart in words, for a screen reader."""
        return f"{self.measure} by round: {'; '.join(map(_in_words, self.plots))}."


def _in_words(plot: ChartSeries) -> str:
    course = f"{plot.name} from {plot.figures[0]} to {plot.figures[-1]}"
    return f"{course}, out in round {len(plot.figures) - 1}" if plot.fell else course


def _step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    steps = (digit * 10**power for power in range(len(str(span)) + 1) for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))
