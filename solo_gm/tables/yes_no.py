"""The oracle's dice: a d100 for yes or no, a choice between alternatives, or a spark."""

from dataclasses import dataclass

from solo_gm.core.actions import OracleQuery
from solo_gm.core.events import Event, Tables
from solo_gm.core.streams import Stream, Streams
from solo_gm.tables.odds import Odds

TWISTS = (33, 66, 99)


class OracleAnswered(Event, type="oracle_answered"):
    question: str
    odds: Odds
    chance: int
    roll: int
    yes: bool
    shade: str  # "and", "but" or nothing
    twist: str
    repeated: bool = False
    opposite_of: str = ""  # the earlier question that was rolled, if this one is its negation


class OracleChose(Event, type="oracle_chose"):
    question: str
    chosen: str
    among: int


class OracleHinted(Event, type="oracle_hinted"):
    """The answer to an open question, for the player to read as they like."""

    question: str
    spark: str


@dataclass(frozen=True)
class OracleRoll:
    """What the dice said to a question."""

    question: str
    about: str = ""  # whom its "he" or "she" meant
    place: str = ""  # where it was asked; empty in town
    chance: int = 0
    roll: int = 0  # of the d100; 0 for a choice or a spark
    words: str = ""  # the twist, the alternative or the spark

    @property
    def yes(self) -> bool:
        return self.roll <= self.chance

    def answered(self) -> OracleAnswered:
        chance, roll = self.chance, self.roll
        odds = Odds.of(chance)
        return OracleAnswered(self.question, odds, chance, roll, *read(roll, chance), self.words)


def read(roll: int, chance: int) -> tuple[bool, str]:
    """Turn a d100 roll into yes or no, and "and", "but" or "".

    The fifth of each answer that lies next to the other is "but"; the far fifth is "and".
    """
    yes = roll <= chance
    span, distance = (chance, chance - roll) if yes else (100 - chance, roll - chance - 1)
    if 5 * distance < span:
        return yes, "but"
    return yes, "and" if 5 * (span - 1 - distance) < span else ""


def ask(
    question: str, query: OracleQuery, streams: Streams, tables: Tables
) -> tuple[OracleRoll, Event]:
    """Rolls for the question. Returns what there is to remember, and the event that tells it."""
    if query.alternatives:
        chosen = streams.pick(Stream.PLAYER, query.alternatives)
        event = OracleChose(question, chosen, len(query.alternatives))
        return OracleRoll(question, words=chosen), event
    if query.spark:
        spark = streams.pick(Stream.PLAYER, tables[f"spark-{query.spark}"])
        return OracleRoll(question, words=spark), OracleHinted(question, spark)
    roll = streams.die(100, Stream.PLAYER)
    twist = streams.pick(Stream.PLAYER, tables["twists"]) if roll in TWISTS else ""
    rolled = OracleRoll(question, chance=query.chance, roll=roll, words=twist)
    return rolled, rolled.answered()
