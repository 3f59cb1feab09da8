"""The yes/no oracle: one d100 against stated odds."""

from dataclasses import dataclass

from solo_gm.core.events import Event, Tables
from solo_gm.core.streams import Stream, Streams
from solo_gm.tables.odds import Odds

TWISTS = (33, 66, 99)


@dataclass
class OracleAnswered(Event, type="oracle_answered"):
    question: str
    odds: Odds
    chance: int
    roll: int
    yes: bool
    shade: str  # "and", "but" or nothing
    twist: str
    repeated: bool = False


def read(roll: int, chance: int) -> tuple[bool, str]:
    """Turn a d100 roll into yes or no, and "and", "but" or "".

    The fifth of each answer that lies next to the other is "but"; the far fifth is "and".
    """
    yes = roll <= chance
    span, distance = (chance, chance - roll) if yes else (100 - chance, roll - chance - 1)
    if 5 * distance < span:
        return yes, "but"
    return yes, "and" if 5 * (span - 1 - distance) < span else ""


def ask(question: str, odds: Odds, streams: Streams, tables: Tables) -> OracleAnswered:
    roll = streams.die(100, Stream.PLAYER)
    twist = streams.pick(Stream.PLAYER, tables["twists"]) if roll in TWISTS else ""
    return OracleAnswered(question, odds, odds.chance, roll, *read(roll, odds.chance), twist)
