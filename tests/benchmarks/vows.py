"""How vows end: python tests/benchmarks/vows.py [VOWS OF EACH KIND] [SYSTEM...]"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.games import SYSTEMS
from support.vows import OATHS, play_vow

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    for system in sys.argv[2:] or SYSTEMS:
        for at, kind in enumerate(OATHS):
            played = [play_vow(system, kind, 1000 * at + seed) for seed in range(count)]
            lengths = dict(sorted(Counter(each.adventures for each in played).items()))
            ends = dict(Counter(str(each.status) for each in played))
            faults = [fault for each in played for fault in each.faults]
            no_finale = sum(not each.finales for each in played)
            print(system, kind, ends, f"adventures {lengths}", end="; ")
            print(f"{no_finale} with no finale; miscast or absent: {faults}", flush=True)
