"""How built fights go as a player meets them: one hero by a policy, and companions left free.

Each fight has a ground and, six times in ten, an aim, as in a generated job. The hero has no
knacks and spends no Ability.
"""

import argparse
import random
from itertools import product
from math import log
from statistics import mean, median

import numpy

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat import foe_levels
from solo_gm.rulebooks.querulents.combat.encounters import Grade
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.simulation import Matchup, fight_once
from solo_gm.rulebooks.querulents.stakes.model import AimKind, AimState, GroundKind
from solo_gm.rulebooks.querulents.traits import Special
from solo_gm.tables.table import built_in_rows

TARGETS = {Grade.ORDINARY: 0.86, Grade.BOSS: 0.72}  # for `hint` at `fair`
AIMS = [None] * 8 + list(AimKind) * 3
FIXED = ("all-attack", "all-defense", "even", "random", "reader")
LEVELS = (1, 5, 9)
SPREAD = 8  # tenths of a level, either way, over which calibration tries fights
TABLES = built_in_rows()


def drawn(chance, size, role=None, **settled):
    first = chance.choice([name for name, each in CLASSES.items() if role in (None, each.role)])
    classes = [first, *chance.choices(list(CLASSES), k=size - 1)]
    by_chance = {"aim": chance.choice(AIMS), "ground": chance.choice(list(GroundKind))}
    usual = {"policy": "hint", "grade": Grade.ORDINARY, "level": chance.choice(LEVELS)}
    return Matchup(classes=classes, as_played=True, **usual | by_chance | settled)


def fought(match, chance):
    return fight_once(match, Turn(Streams(chance.getrandbits(32)), TABLES)).field


def fields(runs, size, **settled):
    """Every policy meets the same parties and the same foes."""
    chance = random.Random(size)
    return [fought(drawn(chance, size, **settled), chance) for _ in range(runs)]


def won(ends):
    return f"{mean(bool(each.side(True)) for each in ends):.0%}"


def with_rounds(ends):
    return f"{won(ends)} in {median(each.round for each in ends):g}"


def by_policy(runs):
    for size, grade, skill in product((1, 3), TARGETS, (Difficulty.FAIR, Difficulty.HARD)):
        ends = {
            policy: fields(runs, size, grade=grade, difficulty=skill, policy=policy)
            for policy in ("hint", "heedless", "companion", *FIXED)
        }
        rates = ", ".join(f"{policy} {won(each)}" for policy, each in ends.items())
        print(f"{size} {grade} {skill}: {rates}", flush=True)


def by_role(runs):
    for role in Special:
        ends = {level: fields(runs, 1, role=role, level=level) for level in LEVELS}
        rates = ", ".join(f"level {level} {with_rounds(each)}" for level, each in ends.items())
        best = max((won(fields(runs, 1, role=role, policy=each)).zfill(4), each) for each in FIXED)
        print(f"lone {role}: {rates}; best fixed {best[1]} {best[0].lstrip('0')}", flush=True)


def by_size(runs):
    for size in (2, 3, 4):
        rates = [f"level {e} {with_rounds(fields(runs, size, level=e))}" for e in LEVELS]
        print(f"{size} heroes: {', '.join(rates)}", flush=True)


def by_aim(runs):
    for size, aim in product((1, 3), (None, *AimKind)):
        ends = fields(runs, size, aim=aim)
        states = [each.aim.state for each in ends if each.aim]
        how = ", ".join(
            f"{e} {states.count(e) / runs:.0%}" for e in (AimState.MET, AimState.FAILED)
        )
        print(f"{size} {aim}: {with_rounds(ends)}; {how}", flush=True)


def calibrate(size, runs, seed):
    """Each term, corrected by a logistic fit of wins to the terms and to a random shift."""
    chance, rows, wins, aimed = random.Random(seed), [], [], []
    for _ in range(runs):
        settled = {"level": chance.choice([1, 1, 2, *range(1, 11)])}
        settled |= {"grade": chance.choice(list(TARGETS))}
        settled |= {"ground": None} if chance.random() < 0.2 else {}
        match = drawn(chance, size, shift=chance.randint(-SPREAD, SPREAD), **settled)
        heroes = [QuerulentsHero("", name, {}, level=match.level) for name in match.classes]
        counts = foe_levels.terms(heroes, match.grade, match.aim or "", bool(match.ground))
        rows.append(dict(counts) | {"shift": match.shift, Grade.ORDINARY: 0})
        wins.append(bool(fought(match, chance).side(True)))
        aimed.append(log(TARGETS[match.grade] / (1 - TARGETS[match.grade])))
    names = sorted({name for row in rows for name in row} - {Grade.ORDINARY})
    x = numpy.array([[row.get(name, 0) for name in names] for row in rows])
    fit, ridge = numpy.zeros(len(names)), 3 * numpy.eye(len(names))
    for _ in range(12):
        p = 1 / (1 + numpy.exp(-x @ fit - aimed))
        fit += numpy.linalg.solve((x.T * p * (1 - p)) @ x + ridge, x.T @ (wins - p) - ridge @ fit)
    per_hundredth = -fit[names.index("shift")] / 10
    return {name: round(each / per_hundredth) for name, each in zip(names, fit, strict=True)}


def print_terms(runs, seed, sizes):
    changes = [calibrate(size, runs, seed) if size in sizes else {} for size in (1, 2, 3, 4)]
    for name in dict.fromkeys([*foe_levels.TERMS, *changes[0]]):
        old = foe_levels.TERMS.get(name, (0, 0, 0, 0))
        new = tuple(was + change.get(name, 0) for was, change in zip(old, changes, strict=True))
        print(*[f'    "{name}": {new},'] if name != "shift" else [])


if __name__ == "__main__":
    tables = {"policy": by_policy, "role": by_role, "size": by_size, "aim": by_aim}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--by", choices=tables, action="append", help="all four unless set")
    parser.add_argument("--runs", type=int, default=300, help="for each figure")
    parser.add_argument("--calibrate", type=int, metavar="SEED", help="print new rows for TERMS")
    parser.add_argument("--heroes", type=int, action="append", help="calibrate only this size")
    options = parser.parse_args()
    if options.calibrate is not None:
        print_terms(options.runs, options.calibrate, options.heroes or (1, 2, 3, 4))
    for name in () if options.calibrate is not None else options.by or tables:
        tables[name](options.runs)
