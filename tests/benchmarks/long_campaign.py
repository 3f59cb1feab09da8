"""Whether a campaign stays fresh and flat: python tests/benchmarks/long_campaign.py [ADVENTURES]

The careful player swears a new vow every ten adventures. Nothing is saved to disk.
"""

import gc
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.cli.campaigns import set_up
from solo_gm.parser.own_story import vows
from solo_gm.simulation import campaigns
from solo_gm.simulation.players import careful
from support.games import SYSTEMS

WINDOW = 30  # jobs
OATHS = ("find cousin", "avenge uncle", "recover relic", "build tower", "learn art", "win prize")


def swearing():
    oaths, sworn, follow = cycle(OATHS), set(), campaigns.sworn(careful, "")

    def player(stage, asked, whim):
        world, tens = stage.game.world, stage.game.adventures_ended // 10
        if tens not in sworn and not world.open_vows:
            sworn.add(tens)
            return vows.swear(f"{next(oaths)} number {tens}", world)
        return follow(stage, asked, whim)

    return player


def twist_of(game):
    """The plot, and the flags that it drew."""
    drawn = {key.partition("/")[2] for key in game.world.used if "+" in key}
    return game.world.recent_plots[-1], frozenset(drawn.intersection(game.adventure.flags))


def measure(system, adventures):
    quarters, jobs, ended = [[] for _ in range(4)], [], 0
    memory, start = {}, time.process_time()
    with campaigns.play(*set_up(system, seed=1, quick=True), swearing()) as turns:
        for now, entry in turns:
            game, quarter = now.game, min(3, 4 * ended // adventures)
            quarters[quarter].append((time.process_time() - start, len(entry.state)))
            if game.adventures_ended > ended:
                ended = game.adventures_ended
                own = game.adventure.part in ("opening", "finale")
                jobs += [twist_of(game)] if game.script and not own else []
                if ended % (adventures // 4) == 0:
                    gc.collect()
                    memory[quarter] = sys.getallocatedblocks()
            if ended == adventures:
                break
            start = time.process_time()
    for at, turns in enumerate(quarters):
        seconds, sizes = zip(*turns, strict=True)
        print(
            f"{system}, quarter {at + 1}: a turn {1000 * median(seconds):.1f} ms,",
            f"state {median(sizes) / 1000:.0f} kB, {memory[at] // 1000}k blocks of memory",
        )
    again = [job[0] for at, job in enumerate(jobs) if job in jobs[max(0, at - WINDOW + 1) : at]]
    print(f"{system}: of {len(jobs)} jobs, the same twist within {WINDOW}: {again}", flush=True)


if __name__ == "__main__":
    for each in SYSTEMS:
        measure(each, int(sys.argv[1]) if sys.argv[1:] else 200)
