"""How often each thing in the rulebooks turns up in honest play. Exits 1 if any never does."""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.core.streams import Streams
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.simulation.campaigns import MOST_TURNS
from solo_gm.simulation.players import careful
from support.curious import curious
from support.games import SYSTEMS, content
from support.inventory import INVENTORIES, sightings

CAMPAIGNS = {"fable": 150, "querulents": 60}


def play(system, seed, adventures, seen):
    """One campaign in eleven is the careful player's. Returns the number of turns."""
    player = careful if seed % 11 == 10 else curious
    played = content(system, seed, heroes=1 + seed % 4, quick=False)
    (game, _), whim = step.begin(played), Streams(seed)
    for turn in range(adventures * MOST_TURNS):
        if game.adventures_ended >= adventures:
            return turn
        action = player(Stage(game, played), step.question(game, played), whim).action
        after, events = step.step(game, action, played)
        seen.update(sightings(system, game.party, after.party, events))
        game = after
    sys.exit(f"A dead end in {game.adventure.scenario}, with seed {seed}.")


def report(system, options):
    """Returns the entries that never turned up."""
    seen, count = Counter(), options.campaigns or CAMPAIGNS[system]
    seeds = range(options.seed, options.seed + count)
    turns = sum(play(system, seed, options.adventures, seen) for seed in seeds)
    print(f"{system}: {count} campaigns of {options.adventures} adventures, {turns:,} turns")
    entries = [(kind, name) for kind, names in INVENTORIES[system].items() for name in names]
    for kind, name in entries:
        print(f"  {kind:16}{name:44}{seen[kind, name]:>8,}")
    rarest = sorted(entries, key=seen.__getitem__)[:8]
    print(f"Rarest of {len(entries)}:", "; ".join(f"{k} {n} ({seen[k, n]})" for k, n in rarest))
    return [f"{kind} {name}" for kind, name in entries if not seen[kind, name]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS)
    parser.add_argument("--campaigns", type=int)
    parser.add_argument("--adventures", type=int, default=14)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    systems = [options.system] if options.system else SYSTEMS
    missing = [entry for system in systems for entry in report(system, options)]
    sys.exit(f"Never turned up: {'; '.join(missing)}" if missing else 0)
