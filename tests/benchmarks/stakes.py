"""What is at stake in generated jobs: how often they are won, and how much the rules are used.

Each job is played by a new party that has been raised to the level. With --campaigns, parties play
job after job from level 1 instead, and carry their wounds, purses and enemies with them.
"""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.simulation.campaigns import CAMPAIGN_PLAYERS
from support.games import SYSTEMS
from support.jobs import jobs_in_a_row, play_job, setting_out

IN_A_CAMPAIGN = 12  # jobs
BANDS = ((1, 3), (4, 6), (7, 99))  # of levels, in a campaign
OTHER_TESTS = ("hero_attacked", "flight_tried", "aid_tried", "stunt_tried", "bile_dodged")


def share(part, whole):
    return f"{part / whole:.0%}" if whole else "-"


def rolled(tests):
    return share(sum(bool(each.roll.dice) for each in tests), len(tests))


def deaths(job):
    """For each hero killed, whether the screen that the player last answered had warned of it."""
    for turn, warned in zip(job.turns, job.warned, strict=True):
        yield from (warned for each in turn if each.type == "hero_fell" and each.dead)


def fable(jobs):
    tests = [each for job in jobs for each in job.events("mettle_tested")]
    others = [each for job in jobs for each in job.events(*OTHER_TESTS)]
    killed = [list(deaths(job)) for job in jobs]
    return [
        f"Tests {len(tests) / len(jobs):.1f} a job, rolled {rolled(tests)}",
        f"with fights' {rolled(tests + others)}",
        f"a hero killed in {sum(map(bool, killed)) / len(jobs):.1%}",
        f"unwarned {sum(not warned for each in killed for warned in each)}",
    ]


def querulents(jobs):
    spent = [len(job.events("ability_used")) for job in jobs]
    shares = [used / job.uses for used, job in zip(spent, jobs, strict=True) if job.uses]
    return [
        f"Ability uses {mean(spent):.1f} of {mean(job.uses for job in jobs):.0f}",
        f"in the median job {median(shares):.0%}",
        f"rounds of bidding {mean(len(job.events('bids_revealed')) for job in jobs):.1f}",
    ]


def row(system, jobs):
    count = len(jobs)
    return "; ".join(
        [
            f"{count} jobs, won {share(sum(job.won for job in jobs), count)}",
            f"out of time {share(sum(job.out_of_time for job in jobs), count)}",
            *{"fable": fable, "querulents": querulents}[system](jobs),
            f"fights {mean(len(job.events('fight_began')) for job in jobs):.1f}",
            f"turns {mean(len(job.turns) for job in jobs):.0f}",
            f"dead ends {sum(not job.ending for job in jobs)}",
        ]
    )


def samples(system, options):
    """The jobs played, in groups, each with its heading."""
    player, first = CAMPAIGN_PLAYERS[options.player], options.seed

    def start(seed, level):
        game, played = setting_out(system, seed, level, options.difficulty, options.heroes)
        return game, played, player, Streams(seed)

    if options.campaigns:
        seeds = range(first, first + options.campaigns)
        jobs = [job for s in seeds for job in islice(jobs_in_a_row(*start(s, 1)), IN_A_CAMPAIGN)]
        for low, high in BANDS:
            yield f"levels from {low}", [job for job in jobs if low <= job.level <= high]
        return
    for level in options.level or (1, 5, 9):
        seeds = range(first + 10_000 * level, first + 10_000 * level + options.jobs)
        yield f"level {level}", [play_job(*start(seed, level)) for seed in seeds]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, action="append")
    parser.add_argument("--level", type=int, action="append", help="1, 5 and 9 unless set")
    parser.add_argument("--jobs", type=int, default=320, help="at each level")
    parser.add_argument("--campaigns", type=int, help=f"of {IN_A_CAMPAIGN} jobs each")
    parser.add_argument("--difficulty", type=Difficulty, choices=Difficulty, default="fair")
    parser.add_argument("--player", choices=CAMPAIGN_PLAYERS, default="careful")
    parser.add_argument("--heroes", type=int, help="the rulebook's usual party unless set")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--plots", action="store_true", help="give each plot's wins too")
    options = parser.parse_args()
    for system in options.system or SYSTEMS:
        everything = []
        for heading, jobs in samples(system, options):
            everything += jobs
            if jobs:
                print(f"{system}, {heading}: {row(system, jobs)}", flush=True)
        for plot in sorted({job.plot for job in everything}) if options.plots else ():
            jobs = [job for job in everything if job.plot == plot]
            lost = Counter(job.ending for job in jobs if not job.won)
            print(f"  {plot}: won {share(len(jobs) - lost.total(), len(jobs))} {dict(lost)}")
