"""Weighing the guesses at a line against each other, by the clues that each has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp

from solo_gm.datafiles.loading import built_in, parse
from solo_gm.parser.readings import Parsed

FILE = "weights.toml"
Clues = dict[str, float]  # how far each holds: mostly True or False, and else a share or a count
# How likely a guess must be to be taken without asking, by what it would cost if it were wrong.
TO_SHOW = 0.25  # a view, a ruling or a reason why not
IF_PLAIN = TO_ANSWER = 0.55  # a question to a person costs nothing
TO_MOVE = 0.7
TO_SAY = 0.75  # talk and colour, which go in the book
TO_SPEND = 0.8
TO_BE_SURE = 0.9
NEVER = 2.0


@dataclass(frozen=True, eq=False)
class Guess:
    """One thing that a line may mean."""

    kinds: tuple[str, ...]  # the tables of weights that apply, the most general first
    clues: Clues
    read: Callable[[], Parsed]  # it may refuse, or ask for what the line leaves out
    needs: float
    offered: Callable[[], Parsed] | None = None  # how it is put in a question, if not as read
    proposed: Callable[[], Parsed | None] = lambda: None  # a ruling, to state rather than ask
    plain: bool = False  # the line is this and no more, so only the like are weighed against it
    clear: bool = False  # it is played below what it needs, if only colour and remarks rival it
    only_talk: bool = False  # it gets an answer, and costs nothing
    choice: str = ""  # the stem of the offer, if it is one
    question: str = ""  # why it must be asked about, however likely it is


Ranking = Sequence[tuple[float, Guess]]


@cache
def weights() -> Mapping[str, Mapping[str, float]]:
    return parse(built_in("solo_gm.oracles.words", prefix="weights")[FILE], FILE)


def ranked(guesses: Sequence[Guess], shared: Clues) -> list[tuple[float, Guess]]:
    """Each guess with its chance of being meant, the likeliest first.

    A score is the sum of the weights of a guess's own clues and of the line's, which are `shared`.
    """

    guesses = [each for each in guesses if each.plain] or guesses

    def worth(kind: str, clues: Clues) -> float:
        table = weights().get(kind, {})
        return sum(table.get(name, 0) * holds for name, holds in clues.items() if holds)

    scores = [sum(worth(k, shared) + worth(k, each.clues) for k in each.kinds) for each in guesses]
    most = max(scores)
    odds = [exp(score - most) for score in scores]
    total = sum(odds)
    chances = [each / total for each in odds]
    return sorted(zip(chances, guesses, strict=True), key=lambda pair: -pair[0])
