"""What the GM has ready for an open scene or a visit.

People have the slots <who> and <who:short>, with <trade> for a stranger, or <deed> for somebody
who remembers one.
"""

from enum import StrEnum, auto
from functools import cache

from solo_gm.core.errors import Refusal
from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.datafiles.messages import say
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.data import rulebook_files
from solo_gm.scenario.generator.pieces import Raw
from solo_gm.scenario.model import Amount, Outcome


class Tie(StrEnum):
    """How somebody stands to the heroes, which decides what they say."""

    STRANGER = auto()
    ACQUAINTANCE = auto()
    FRIEND = auto()
    RIVAL = auto()
    ENEMY = auto()


class Call(Strict):
    """What a visit adds to somebody.

    The flag `asked` stays set for three adventures, and `briefed` gives the board's rumours.
    """

    doors: list[str]  # the lines that open it
    topics: list[Raw]
    fights: dict[str, Raw] = {}


class Stock(Strict):
    outline: Raw  # of the adventure, but for its one scene
    obstacle: Raw  # the challenge for <what> the player has put in the way
    harm: dict[str, Amount]  # of failing at something dangerous
    chapter: Outcome  # of ending one well
    trades: list[str]  # what a stranger may be
    # Happenings. They may bring things, challenges, fights or, with `stranger`, somebody new.
    expected: list[Raw]
    altered: list[Raw]
    interrupted: list[Raw]
    arrivals: dict[Tie, list[str]]  # how somebody interrupts
    people: dict[Tie, list[Raw]]
    visits: dict[Tie, Call]


@cache
def _stock(system: str) -> Stock | None:
    for name, text in rulebook_files(system, "scenes").items():
        return validate(Stock, parse(text, name), name)
    return None


def stock_for(stage: Stage) -> Stock:
    if (stock := _stock(stage.rules.system)) is None:
        raise Refusal(say("table.none"))
    return stock
