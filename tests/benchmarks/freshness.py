"""How often the prose repeats, and the past comes back, in campaigns of 2,000 turns."""

from itertools import islice
from multiprocessing import Pool
from statistics import mean

from solo_gm.cli.campaigns import set_up
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.simulation import campaigns
from solo_gm.simulation.players import careful

TURNS = 2000
SEEDS = range(100, 105)


def measure(job):
    system, seed = job
    report = campaigns.CampaignReport()
    with campaigns.play(*set_up(system, seed=seed, quick=True), careful) as turns:
        for now, entry in islice(turns, TURNS + 1):
            report.add(now, entry)
    return report.facts()


if __name__ == "__main__":
    with Pool() as workers:
        for system in RULEBOOKS:
            runs = workers.map(measure, [(system, seed) for seed in SEEDS])
            column = {key: [run[key] for run in runs] for key in runs[0]}
            print(
                f"{system}: {mean(column['adventures_ended']):.0f} adventures,",
                f"{sum(column['successes']) / sum(column['adventures_ended']):.0%} won;",
                f"repeats {mean(column['repeats']):.1%}, worst {max(column['repeats']):.1%};",
                f"in one adventure {max(column['worst_adventure_repeats']):.1%};",
                f"recalling {mean(column['recalling']):.0%}, worst {min(column['recalling']):.0%};",
                f"flaws {sorted({flaw for each in column['flaws'] for flaw in each})}",
                flush=True,
            )
