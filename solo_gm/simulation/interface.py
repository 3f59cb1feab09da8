"""What a rulebook supplies for simulated play: the `SIMULATION` of its `simulation.py`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Streams
from solo_gm.core.text import excerpt, slug
from solo_gm.rulebooks import registry
from solo_gm.rulebooks.options import Difficulty
from solo_gm.simulation.tally import Bout

if TYPE_CHECKING:  # many fights need none of the engine
    from solo_gm.engine.stage import Stage


@dataclass(frozen=True)
class FightOptions:
    """The options of `simulate fight`. Each rulebook reads them in its own way."""

    hero: Sequence[str] = ()
    heroes: int | None = None
    level: int = 1
    foe: Sequence[str] = ()
    grade: str | None = None
    difficulty: Difficulty = Difficulty.FAIR
    first: str | None = None  # heroes or foes
    policy: str | None = None


@dataclass(frozen=True)
class Simulation:
    # Takes the number of runs and the seed. It raises BadOption when called, before any fight.
    fights: Callable[[FightOptions, int, int], Iterator[Bout]] | None = None
    fight_options: Collection[str] = ()  # those that it reads; any other is refused
    # The careful player's move where the rules call for one, such as to eat. None leaves it be.
    careful_move: Callable[["Stage", Question], Offer | None] = lambda stage, asked: None
    # The improviser's move in place of an attack, if the rules have one now and it takes a fancy.
    improvised_move: Callable[["Stage", Question, Offer, Streams], Offer | None] = lambda *_: None
    advice_effort: int = 1  # how many turns' work it is to follow the rules' advice once
    # The share of the clock for which the careful player goes out of its way to see places.
    browsing: Callable[["Stage"], Fraction] = lambda stage: Fraction(1, 2)


def simulation_of(system: str) -> Simulation:
    module = registry.optional_part(system, "simulation")
    return module.SIMULATION if module else Simulation()


class BadOption(SoloGmError):
    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


def known_ids(option: str, typed: Sequence[str], known: Collection[str]) -> list[str]:
    """The ids of the names typed for an option. Raises BadOption for one that is not known."""
    for name in typed:
        if slug(name) not in known:
            message = f"there is no {excerpt(name)}. {did_you_mean(name[:80], known)}"
            raise BadOption(option, message)
    return [slug(name) for name in typed]
