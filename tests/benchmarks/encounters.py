"""How the encounter builder's fights go for `companion` at `fair`, by size of party and level."""

import argparse
from itertools import product
from multiprocessing import Pool
from statistics import mean

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.querulents.combat.encounters import Grade, measured_gap
from solo_gm.rulebooks.querulents.simulation import Matchup, bouts, fight_once
from solo_gm.simulation.tally import tally
from solo_gm.tables.table import built_in_rows

TARGETS = {Grade.ORDINARY: (0.75, 0.95), Grade.BOSS: (0.50, 0.75)}
LEVELS = range(1, 11)
CELLS = list(product(TARGETS, (1, 2, 3, 4), LEVELS))
RUNS = 500


def measure(cell):
    grade, size, level = cell
    return tally(bouts(Matchup(heroes=size, level=level, grade=grade), RUNS, seed=1))


def calibrate(cell):
    """Nudge the gap up after each win and down after each loss, until it settles on the target."""
    grade, size, level = cell
    streams, tables, aim = Streams(2), built_in_rows(), mean(TARGETS[grade])
    gaps = [measured_gap(size, level, grade)]
    for run in range(RUNS):
        match = Matchup(heroes=size, level=level, grade=grade, gap=round(gaps[-1]))
        won = bool(fight_once(match, Turn(streams, tables)).field.side(True))
        gaps.append(gaps[-1] + (won - aim) * (3 if run < RUNS // 5 else 0.8))
    return round(mean(gaps[RUNS // 5 :]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calibrate", action="store_true", help="print new rows for GAPS")
    calibrating = parser.parse_args().calibrate
    with Pool() as workers:
        results = workers.imap(calibrate if calibrating else measure, CELLS)
        for grade, size, _ in CELLS[:: len(LEVELS)]:
            row = [next(results) for _ in LEVELS]
            if calibrating:
                print(f"{tuple(row)},  # {grade}, {size}", flush=True)
                continue
            low, high = TARGETS[grade]
            wins = [each["hero_wins"] for each in row]
            medians = [each["median_rounds"] for each in row]
            print(
                f"{grade:8} {size}:",
                *(f"{won:4.0%}{' ' if low <= won <= high else '!'}" for won in wins),
                f"median rounds {min(medians):g}-{max(medians):g},",
                f"most {max(each['max_rounds'] for each in row)}",
                flush=True,
            )
