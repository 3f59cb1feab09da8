"""The improviser and the careful player on the same generated adventures: dead ends and wins.

It exits 1 if either meets a dead end, or the improviser wins more often.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.simulation.campaigns import CAMPAIGN_PLAYERS
from support.games import SYSTEMS
from support.improvising import play_generated

COUNTED = ("won", "died", "out_of_time", "out_of_plans")


def report(system, seeds, show_events):
    """Prints the figures, and says whether they meet the target."""
    plays = {}
    for name in ("careful", "improviser"):
        plays[name] = runs = [play_generated(system, s, CAMPAIGN_PLAYERS[name]) for s in seeds]
        counts = [f"{key} {sum(getattr(each, key) for each in runs)}" for key in COUNTED]
        stuck = {seed: run for seed, run in zip(seeds, runs, strict=True) if run.dead_end}
        turns = sum(each.turns for each in runs)
        print(f"{system} {name}: dead ends {len(stuck)}", *counts, f"turns {turns}", sep=", ")
        for seed, run in stuck.items():
            print(f"  seed {seed}, {run.plot}: {run.dead_end}")
        if show_events:
            print(" ", dict(sorted(sum((each.events for each in runs), Counter()).items())))
    pairs = Counter((one.won, other.won) for one, other in zip(*plays.values(), strict=True))
    careful, improviser = pairs[True, False], pairs[False, True]
    print(f"  won by only one: careful {careful}, improviser {improviser}", flush=True)
    return improviser <= careful and not any(r.dead_end for runs in plays.values() for r in runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adventures", type=int, default=1000)
    parser.add_argument("--system", choices=SYSTEMS, action="append")
    parser.add_argument("--events", action="store_true", help="count each sort of event too")
    options = parser.parse_args()
    seeds = range(options.adventures)
    met = [report(each, seeds, options.events) for each in options.system or SYSTEMS]
    sys.exit(0 if all(met) else 1)
