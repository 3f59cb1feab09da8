"""What the GM has ready for an open scene or a visit. docs/pieces.md describes the keys."""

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
    """What a visit adds to somebody."""

    doors: list[str]
    topics: list[Raw]
    fights: dict[str, Raw] = {}


class Stock(Strict):
    outline: Raw  # of the adventure, but for its one scene
    obstacle: Raw
    harm: dict[str, Amount]  # of failing at something dangerous
    chapter: Outcome  # of ending one well
    trades: list[str]
    expected: list[Raw]
    altered: list[Raw]
    interrupted: list[Raw]
    arrivals: dict[Tie, list[str]]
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
