"""Sums up the results of many fights."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from solo_gm.core.events import Facts


@dataclass(frozen=True)
class Bout:
    """The result of one simulated fight."""

    won: bool
    rounds: int


def tally(bouts: Iterable[Bout]) -> Facts:
    counts = Counter(bouts)
    rounds: Counter[int] = Counter()
    for bout, count in counts.items():
        rounds[bout.rounds] += count
    return {
        "runs": counts.total(),
        "hero_wins": sum(count for bout, count in counts.items() if bout.won) / counts.total(),
        "median_rounds": median(rounds.elements()),
        "max_rounds": max(rounds),
        "rounds": dict(sorted(rounds.items())),
    }
