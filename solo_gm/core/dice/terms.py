"""The parts of a dice expression, and how each is rolled."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

Die = Callable[[int], int]  # from its number of sides to the face that it shows

MAX_EXPLOSIONS = 100  # of one die

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/down": operator.floordiv,
    "/up": lambda left, right: -(-left // right),
    **COMPARISONS,
}


@dataclass(frozen=True)
class FaceTest:
    """A comparison that a single die is put to, such as the ">=8" of 5d10>=8."""

    sign: str
    number: int

    def __call__(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.number)


@dataclass(frozen=True)
class DicePool:
    """Several dice of one kind."""

    count: int
    sides: int
    keep: int
    digits: int = 1  # d666 is three dice of six sides, read as one number
    lowest_face: int = 1
    keeps_lowest: bool = False
    explodes: str = ""  # "!" adds a die for each highest face, and "!!" adds to the same die
    reroll: FaceTest | None = None
    rerolls_once: bool = False
    success: FaceTest | None = None  # if given, the dice that pass are counted and not added

    @cached_property
    def faces(self) -> Sequence[int]:
        if self.digits == 1:
            return range(self.lowest_face, self.lowest_face + self.sides)
        each = product(map(str, range(1, self.sides + 1)), repeat=self.digits)
        return [int("".join(digits)) for digits in each]

    def worth(self, face: int) -> int:
        return int(self.success(face)) if self.success else face

    def roll(self, die: Die, shown: list[int]) -> int:
        faces = [face for _ in range(self.count) for face in self._exploded(die)]
        shown += faces
        kept = sorted(faces, reverse=not self.keeps_lowest)
        return sum(map(self.worth, kept if self.keep == self.count else kept[: self.keep]))

    def _exploded(self, die: Die) -> list[int]:
        faces = [self._settled(die)]
        while self.explodes and faces[-1] == self.faces[-1] and len(faces) <= MAX_EXPLOSIONS:
            faces.append(self._settled(die))
        return [sum(faces)] if self.explodes == "!!" else faces

    def _settled(self, die: Die) -> int:
        face = self._thrown(die)
        if self.reroll and self.reroll(face):
            if self.rerolls_once:
                return self._thrown(die)
            others = [each for each in self.faces if not self.reroll(each)]
            return others[die(len(others)) - 1]
        return face

    def _thrown(self, die: Die) -> int:
        index = 0
        for _ in range(self.digits):
            index = index * self.sides + die(self.sides) - 1
        return self.faces[index]

    def bounds(self) -> tuple[int, int]:
        low, high = self.faces[0], self.faces[-1]
        if self.reroll and not self.rerolls_once:
            low, *_, high = [face for face in self.faces if not self.reroll(face)] * 2
        low, high = (0, 1) if self.success else (low, high)
        return self.keep * low, self.keep * high * (MAX_EXPLOSIONS + 1 if self.explodes else 1)


@dataclass(frozen=True)
class Operation:
    sign: str  # one of OPERATIONS. A comparison is worth 1 if it holds, and else 0
    left: "Term"
    right: "Term"


Term = int | DicePool | Operation


def total(term: Term, die: Die, shown: list[int]) -> int:
    """Roll a term, adding its dice's faces to `shown`."""
    if isinstance(term, Operation):
        left, right = total(term.left, die, shown), total(term.right, die, shown)
        return int(OPERATIONS[term.sign](left, right))
    return term if isinstance(term, int) else term.roll(die, shown)


def bounds(term: Term) -> tuple[int, int]:
    """The lowest and the highest total."""
    if not isinstance(term, Operation):
        return (term, term) if isinstance(term, int) else term.bounds()
    if term.sign in COMPARISONS:
        return 0, 1
    ends = [OPERATIONS[term.sign](*each) for each in product(bounds(term.left), bounds(term.right))]
    return min(ends), max(ends)


def within(term: Term) -> Iterator[Term]:
    """Yield the term and all those inside it, from left to right."""
    yield term
    if isinstance(term, Operation):
        yield from within(term.left)
        yield from within(term.right)


def pools(term: Term) -> list[DicePool]:
    return [each for each in within(term) if isinstance(each, DicePool)]
