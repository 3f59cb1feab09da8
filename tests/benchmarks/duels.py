"""How much the best reply to the hard DM wins, over what it would against perfect play.

Duels with no specials or powers are solved exactly by backward induction, from the rules written
afresh here. Everything is bid each round, since holding points back never helps. The player sees
no tell. Surge of Power and Distraction are left out: they add a move and a score to every state.
"""

import argparse
import sys
from functools import cache
from multiprocessing import Pool
from statistics import mean

import numpy as np
from scipy.optimize import linprog

from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.bidder.bidder import bidders
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import rounds
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.traits import Feature

MOST_MOMENTUM = 30  # three times any price, so that more would buy nothing
LEFT_OUT = (Feature.SURGE_OF_POWER, Feature.DISTRACTION)


def fighters(class_name, level, role):
    dmc = dmcs.Dmc.model_construct(name="foe", level=level, role=role, powers=())
    return QuerulentsHero("hero", class_name, {}).fighter(0), dmcs.make_fighters([("foe", dmc)])[0]


def value(duel, dm_mix=None):
    """The hero's chance with best play, against perfect play or against the given mix of bids."""
    hero, foe = fighters(*duel)
    threat, whole = min(10, foe.pool), hero.pool
    meat = foe.meat - 2 * hero.has(Feature.WRATH_OF_GODS)

    def after(round_, held, dm, pool, attacks):
        escalation = max(0, round_ - 5)
        blow = hero.attack + escalation + attacks - foe.defense - threat
        reply = foe.attack + escalation + attacks - hero.defense - pool
        guarded = max(0, -reply)
        held += max(0, blow) + (guarded if hero.has(Feature.BONES_OF_EARTH) else -(-guarded // 2))
        dm += max(0, reply) + -(min(0, blow) // 2)
        if held >= meat and (blow > 0 or (guarded and hero.has(Feature.DANCE_OF_BLADES))):
            return 1.0

        def then(held, dm, pool):
            return state(round_ + 1, min(held, MOST_MOMENTUM), min(dm, MOST_MOMENTUM), pool)

        if reply <= 0 or dm < pool:
            return then(held, dm, pool)
        mixes = range(whole - pool, min(whole, held) + 1)
        tried = max((then(held - k, dm - pool, pool - whole + k) for k in mixes), default=0.0)
        # The bidder always tries a Take Out. Perfect play may save its Momentum.
        return tried if dm_mix or not tried else min(tried, then(held, dm, pool))

    @cache
    def state(round_, held, dm, pool):
        if dm_mix:
            mix = dm_mix(hero, foe, round_, held, dm, pool)
            sums = {h + bid for h in range(pool + 1) for bid in mix}
            chance = {total: after(round_, held, dm, pool, total) for total in sums}
            return max(sum(p * chance[h + bid] for bid, p in mix.items()) for h in range(pool + 1))
        chance = [after(round_, held, dm, pool, total) for total in range(pool + threat + 1)]
        return solve(np.array([chance[h : h + threat + 1] for h in range(pool + 1)]))

    return state(1, 0, 0, whole)


def solve(matrix):
    """The value of a matrix game to the player who picks the row."""
    if (low := matrix.min(1).max()) > matrix.max(0).min() - 1e-9:
        return float(low)
    rows, columns = matrix.shape
    bounds = np.c_[matrix, -np.ones(rows)]
    return linprog([0] * columns + [1], bounds, np.zeros(rows), [[1] * columns + [0]], [1]).fun


def hard(hero, foe, round_, held, dm, pool):
    field = rounds.start([hero], [foe]).field
    hero.momentum, hero.pool, field.dm_momentum, field.round = held, pool, dm, round_
    field.targets = {hero.id: [foe.id], foe.id: [hero.id]}
    plans = bidders(Difficulty.HARD).dm.splits(field, foe, field.points(foe))
    return {plan.value: plan.weight / sum(each.weight for each in plans) for plan in plans}


def even(hero, foe, *_):
    return {min(10, foe.pool) // 2: 1.0}


def measure(duel):
    sys.setrecursionlimit(10_000)
    perfect = value(duel)
    if not 0.1 <= perfect <= 0.9:
        return duel, perfect, None
    return duel, perfect, [value(duel, mix) - perfect for mix in (hard, even)]


def duels():
    """Each level-1 class against each role at levels 1 to 3, less those with the same numbers."""
    distinct = {}
    for name, chosen in CLASSES.items():
        for level in (1, 2, 3):
            for role in dmcs.Role:
                _, foe = fighters(name, level, role)
                numbers = (chosen.attack - foe.defense, chosen.defense - foe.attack)
                if chosen.feature not in LEFT_OUT:
                    key = (*numbers, chosen.feature, min(10, foe.pool), foe.meat)
                    distinct.setdefault(key, (name, level, role))
    return list(distinct.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth duel")
    chosen = duels()[:: parser.parse_args().every]
    excesses = []
    with Pool() as workers:
        for (name, level, role), perfect, excess in workers.imap(measure, chosen):
            if excess:
                excesses.append(excess)
                print(f"{name} v level {level} {role}: {perfect:.0%}, {excess[0]:+.1%}", flush=True)
    against_hard, against_even = zip(*excesses, strict=True)
    print(f"{len(excesses)} of {len(chosen)} duels lie between 10% and 90%.")
    print(
        f"hard gives away {mean(against_hard):.1%} on average, and at most {max(against_hard):.1%}."
    )
    print(f"An even split gives away {mean(against_even):.1%}.")
