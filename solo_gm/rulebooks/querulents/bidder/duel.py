"""The rule for one against one.

With everything bid, both margins turn on one number: the sum of the two attack bids. The rule
looks two rounds ahead from each sum, then mixes its bids so that no one reply does well.
"""

from collections import Counter
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from solo_gm.rulebooks.querulents.bidder.bid_context import BidContext, least_attack
from solo_gm.rulebooks.querulents.combat.field import (
    Field,
    escalation,
    momentum_from_defense,
    take_out_cost,
)
from solo_gm.rulebooks.querulents.traits import Feature, Power

CERTAIN = 1000
PATIENCE = 12  # rounds; longer than in a melee, since Escalation soon settles a duel anyway


class Duel(NamedTuple):
    """The figures of a duel that stay the same from round to round."""

    blow: int  # the hero's Attack less the foe's Defense
    reply: int  # the foe's Attack less the hero's Defense
    threat: int
    meat: int
    original_pool: int
    deadly: bool
    bones: bool
    dance: bool


class DuelScore(NamedTuple):
    """The figures of a duel that change from round to round."""

    round: int
    held: int  # the hero's Momentum
    dm: int
    pool: int


def is_duel(field: Field) -> bool:
    heroes, foes = field.side(True), field.side(False)
    return len(heroes) == len(foes) == 1 and not foes[0].mob


def _estimate(duel: Duel, score: DuelScore) -> int:
    """Estimate the hero's chance in 1,000, chiefly from how near each side is to a Take Out.

    The weights are a least-squares fit to exactly solved duels.
    """
    short = duel.meat - score.held
    reach = duel.blow + escalation(score.round) + score.pool - duel.threat
    if reach >= max(1, short):
        return CERTAIN
    lead = (
        205
        - (36 if short > 0 else 5) * short
        + 14 * max(0, score.pool - score.dm)
        - 40 * (duel.original_pool - score.pool)
        + 23 * (duel.blow - duel.reply + score.pool - duel.threat)
        + 17 * reach
        + 3 * score.round
    )
    return CERTAIN // 2 + CERTAIN // 2 * lead // isqrt(10_000 + lead * lead)


def _after(duel: Duel, score: DuelScore, attacks: int) -> DuelScore | bool:
    """The next round's score once the attack bids have come to `attacks`, or who has won."""
    pool, bonus = score.pool, escalation(score.round) + attacks
    blow, reply = duel.blow + bonus - duel.threat, duel.reply + bonus - pool
    held = score.held + max(0, blow) + momentum_from_defense(max(0, -reply), full=duel.bones)
    dm = score.dm + max(0, reply) + momentum_from_defense(max(0, -blow), full=False)
    if held >= duel.meat and (blow > 0 or (reply < 0 and duel.dance)):
        return True
    cost = max(0, pool - 2) if duel.deadly else pool
    if reply > 0 and dm >= cost:
        if held + pool < duel.original_pool:
            return False
        paid = min(held, duel.original_pool)
        held, dm, pool = held - paid, dm - cost, pool - duel.original_pool + paid
    return DuelScore(score.round + 1, held, dm, pool)


def _chances(duel: Duel, score: DuelScore, look_ahead: bool) -> list[int]:
    """The hero's chance after each sum of the attack bids."""
    judge = _look_ahead if look_ahead else _estimate
    ends = (_after(duel, score, attacks) for attacks in range(score.pool + duel.threat + 1))
    return [(CERTAIN if end else 0) if isinstance(end, bool) else judge(duel, end) for end in ends]


@lru_cache(maxsize=1 << 17)
def _look_ahead(duel: Duel, score: DuelScore) -> int:
    """The hero's chance in 1,000, looking one round ahead with both sides bidding well."""
    chances = _chances(duel, score, look_ahead=False)
    return _mixed_strategy(chances, range(score.pool + 1), duel.threat, passes=24)[1]


def _mixed_strategy(
    worth: list[int], mine: range, their_points: int, passes: int
) -> tuple[Counter[int], int]:
    """Find a mixed strategy by fictitious play. Returns the weights of my bids, and their worth."""
    my_totals = [min(worth[bid : bid + their_points + 1]) for bid in mine]
    their_totals = [0] * (their_points + 1)
    played: Counter[int] = Counter()
    # Later passes know more, and count for more.
    for weight in range(1, passes + 1):
        bid = mine[my_totals.index(max(my_totals))]
        played[bid] += weight
        their_totals = [t + weight * w for t, w in zip(their_totals, worth[bid:], strict=False)]
        reply = their_totals.index(min(their_totals)) + mine[0]
        my_totals = [t + weight * w for t, w in zip(my_totals, worth[reply:], strict=False)]
    return played, (min(their_totals) + max(my_totals)) // (2 * played.total() + 1)


def keep_them_guessing(now: BidContext) -> Counter[int]:
    """Weight each attack bid in a duel, so that no one reply does well against them."""
    field = now.field
    [hero], [foe] = field.side(True), field.side(False)
    duel = Duel(
        field.base_attack(hero) - field.escalation - field.base_defense(foe),
        field.base_attack(foe) - field.escalation - field.base_defense(hero),
        field.points(foe),
        take_out_cost(hero, foe),
        hero.original_pool,
        foe.has(Power.DEADLY),
        hero.has(Feature.BONES_OF_EARTH),
        hero.has(Feature.DANCE_OF_BLADES),
    )
    score = DuelScore(field.round, hero.momentum, field.dm_momentum, field.points(hero))
    mine = range(least_attack(now.points, field.round - PATIENCE), now.points + 1)
    return _mix(duel, score, mine, now.fighter.is_hero)


@lru_cache(maxsize=1 << 10)
def _mix(duel: Duel, score: DuelScore, mine: range, for_the_hero: bool) -> Counter[int]:
    chances = _chances(duel, score, look_ahead=True)
    if for_the_hero:
        return _mixed_strategy(chances, mine, duel.threat, passes=120)[0]
    return _mixed_strategy([-chance for chance in chances], mine, score.pool, passes=120)[0]
