"""How simulated players fare in an adventure, with new heroes."""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from solo_gm.simulation.players import PLAYERS
from support.games import content, play_out


def measure(job):
    options, name = job
    scenario = read_scenario(built_in_scenarios()[options.scenario], options.scenario)
    base = content(scenario.system, heroes=options.heroes, scenario=options.scenario)
    games = [play_out(base, seed, PLAYERS[name]) for seed in range(options.runs)]
    alive = sum(bool(base.rules.heroes.living(game.party)) for game in games) / options.runs
    won = sum(scenario.endings[game.adventure.ending].success for game in games) / options.runs
    endings = Counter(game.adventure.ending for game in games).most_common()
    return f"{name:9} survives {alive:.1%}, succeeds {won:.1%}: {dict(endings)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="the-salt-stair")
    parser.add_argument("--heroes", type=int)
    parser.add_argument("--runs", type=int, default=1000)
    with Pool() as workers:
        print(*workers.map(measure, [(parser.parse_args(), name) for name in PLAYERS]), sep="\n")
