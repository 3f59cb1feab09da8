"""Whether people's answers are sound: python tests/benchmarks/answers.py [ADVENTURES]"""

import sys
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.scenario.generator.pieces import built_in_pieces
from support.games import SYSTEMS, content
from support.questioning import questioned

RUN = 300

for system in SYSTEMS:
    bases = [content(system, scenario=plot) for plot in built_in_pieces(system).plots]
    count, found, repeats = 0, [], []
    for seed, base in enumerate(islice(cycle(bases), int(sys.argv[1]) if sys.argv[1:] else 200)):
        answers = list(questioned(base, seed))
        count += len(answers)
        found += [fault for _, faults in answers for fault in faults]
        if len(answers) >= RUN:
            repeats.append(1 - len({text for text, _ in answers[:RUN]}) / RUN)
    worst = f"{max(repeats):.0%} at worst in {len(repeats)} runs" if repeats else "no run"
    print(f"{system}: {count:,} answers, {len(found)} faults; of {RUN} running, repeats: {worst}")
    print(*found[:20], sep="\n")
