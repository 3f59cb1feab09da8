"""Building a fight to suit a party: the book's budget, corrected by measurement."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto
from fractions import Fraction

from pydantic import BaseModel, ConfigDict, Field

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.core.text import bare, slug
from solo_gm.rulebooks.querulents.combat import foe_levels
from solo_gm.rulebooks.querulents.dmcs import (
    MAX_LEVEL,
    SAMPLES,
    SUGGESTED,
    Dmc,
    Rank,
    Role,
    power_count,
)
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.traits import Power

MONSTERS_PER_HERO = {-1: Fraction(3, 2), 0: Fraction(1), 1: Fraction(2, 3), 2: Fraction(1, 2)}
LEADER = "leader"  # the kind of a named foe at the head of a built fight
MOB = 4  # minions to one regular


class Grade(StrEnum):
    SKIRMISH = auto()
    ORDINARY = auto()
    BOSS = auto()
    SHOWDOWN = auto()  # a boss who has been caught at a disadvantage


class LeadingDmc(BaseModel):
    """A named foe, whose level is made to match the heroes'."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1)


def budget(heroes: int, gap: int) -> int:
    """The book's count of regular monsters, `gap` levels above the party."""
    return math.ceil(heroes * MONSTERS_PER_HERO[gap])


def build(
    heroes: Sequence[QuerulentsHero],
    grade: Grade,
    turn: Turn,
    aim: str = "",
    has_ground: bool = False,
    shift: int = 0,
) -> list[tuple[str, Dmc]]:
    """Choose a fight's foes, at the level that suits the heroes' classes, the grade and the aim.

    `shift` makes them so many tenths of a level stronger.
    """
    tenths = (
        foe_levels.in_tenths(len(heroes), foe_levels.terms(heroes, grade, aim, has_ground)) + shift
    )
    ranks = _ranks(len(heroes), grade, turn)
    # The odd tenths go to the first foes, and what is left of them to chance.
    levels = (
        max(0, min(tenths, 10 * MAX_LEVEL)) * len(ranks) + turn.streams.below(Stream.ORACLE, 10)
    ) // 10
    foes = []
    for place, rank in enumerate(ranks):
        dmc = _pick(levels // len(ranks) + (place < levels % len(ranks)), rank, turn)
        foes += [(slug(bare(dmc.name)), dmc)] * (MOB if rank is Rank.MINION else 1)
    return foes


def with_names(
    foes: list[tuple[str, Dmc]], leader: str, band: Sequence[str], turn: Turn
) -> list[tuple[str, Dmc]]:
    """Give the foes an adventure's own names. Their numbers do not change."""
    names = turn.streams.sample(Stream.ORACLE, band, len(band))
    named = []
    for place, (kind, dmc) in enumerate(foes):
        if leader and not place:
            kind, name = LEADER, leader
        elif names:
            name = names[(len(foes) - 1 if dmc.rank is Rank.MINION else place) % len(names)]
            kind, name = slug(name), _titled(name, dmc.rank)
        else:
            name = dmc.name
        named.append((kind, dmc.model_copy(update={"name": name})))
    return named


def _titled(name: str, rank: Rank) -> str:
    return f"the dire {name}" if rank is Rank.ELITE else f"the {name}"


def _ranks(size: int, grade: Grade, turn: Turn) -> list[Rank]:
    """Choose the foes' ranks. HOUSE: a boss fight has an elite, and a lone hero meets two foes."""
    ranks = [Rank.REGULAR] * max(2, budget(size, 0))
    if grade in (Grade.BOSS, Grade.SHOWDOWN):
        ranks[0] = Rank.ELITE
    if size > 2 and turn.streams.die(3, Stream.ORACLE) == 1:
        ranks[-1] = Rank.MINION
    return ranks


def _pick(level: int, rank: Rank, turn: Turn) -> Dmc:
    """Choose a DMC: half the time one of the book's samples, if one fits, or else a random one."""
    samples = [dmc for dmc in SAMPLES.values() if (dmc.level, dmc.rank) == (level, rank)]
    if samples and turn.streams.die(2, Stream.ORACLE) == 1:
        return turn.streams.pick(Stream.ORACLE, samples)
    return random_dmc(level, rank, turn)


def random_dmc(level: int, rank: Rank, turn: Turn) -> Dmc:
    """Make a DMC by the book's formula, taking its role's suggested powers first."""
    streams = turn.streams
    role = streams.pick(Stream.ORACLE, list(Role))
    others = [power for power in Power if power not in SUGGESTED[role]]
    powers = [
        *streams.sample(Stream.ORACLE, SUGGESTED[role], 2),
        *streams.sample(Stream.ORACLE, others, 2),
    ]
    name = streams.pick(Stream.ORACLE, turn.tables[f"querulents-{role}-foes"])
    chosen = tuple(powers[: power_count(level, rank)])
    return Dmc(name=_titled(name, rank), level=level, role=role, rank=rank, powers=chosen)
