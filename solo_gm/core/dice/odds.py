"""Counting the ways that dice can fall, for exact odds."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from math import comb
from operator import add

from solo_gm.core.dice.terms import OPERATIONS, DicePool, Operation, Term

MAX_STEPS = 500_000


class TooManyWays(Exception):
    pass


class WayCounter:
    """Counts the ways to reach each total. Raises TooManyWays rather than pass MAX_STEPS."""

    def __init__(self) -> None:
        self.steps = 0

    def ways(self, term: Term) -> Counter[int]:
        if isinstance(term, int):
            return Counter({term: 1})
        if isinstance(term, Operation):
            return self._combined(
                self.ways(term.left), self.ways(term.right), OPERATIONS[term.sign]
            )
        faces = self._faces(term)
        if term.keep < term.count:
            return self._kept(term, faces)
        one, ways = Counter[int](), Counter({0: 1})
        for face, count in faces.items():
            one[term.worth(face)] += count
        for _ in range(term.count):
            ways = self._combined(ways, one, add)
        return ways

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooManyWays

    def _combined(
        self, left: Counter[int], right: Counter[int], operation: Callable[[int, int], int]
    ) -> Counter[int]:
        self._spend(len(left) * len(right))
        ways = Counter[int]()
        for (first, count), (second, times) in product(left.items(), right.items()):
            ways[int(operation(first, second))] += count * times
        return ways

    def _faces(self, pool: DicePool) -> Counter[int]:
        """The ways for one die to end on each face, after any roll again."""
        self._spend(len(pool.faces))
        standing = Counter(face for face in pool.faces if not (pool.reroll and pool.reroll(face)))
        if not pool.rerolls_once:
            return standing
        again = len(pool.faces) - len(standing)
        return Counter({face: standing[face] * len(pool.faces) + again for face in pool.faces})

    def _kept(self, pool: DicePool, faces: Counter[int]) -> Counter[int]:
        """Go through the faces from best to worst, choosing how many dice show each."""
        ways, worse = Counter[int](), faces.total()
        open_ways = Counter({(0, 0): 1})  # by the dice placed and their total, while more are kept
        for face in sorted(faces, reverse=not pool.keeps_lowest):
            self._spend(len(open_ways) * pool.count)
            before, open_ways, worse = open_ways, Counter(), worse - faces[face]
            for (placed, total), count in before.items():
                free, wanted = pool.count - placed, pool.keep - placed
                enough = (faces[face] + worse) ** free  # less those with too few of this face
                for showing in range(wanted):
                    chosen = comb(free, showing) * faces[face] ** showing
                    open_ways[placed + showing, total + showing * pool.worth(face)] += (
                        count * chosen
                    )
                    enough -= chosen * worse ** (free - showing)
                ways[total + wanted * pool.worth(face)] += count * enough
        return +ways
