"""The journal's size, and the cost of a turn, an undo, resuming and verifying.

    python tests/benchmarks/journal.py [--turns 10000] [--long 100000] [--folder DIR]

The long campaign is 100 turns of real play, then cheap turns appended through the real journal, so
that it differs from the short one in nothing but the length of its journal.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from solo_gm.campaign import documents
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.verifying import verify
from solo_gm.cli.campaigns import set_up
from solo_gm.commands.replies import answer, greeting
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.simulation.players import careful
from support.games import move

SHORT = 100
ROUNDS = 60
FORK_EVERY = 50  # turns of the long campaign


def timed(work, *arguments):
    """Milliseconds on the clock, and of processor time."""
    wall, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def play(path, system, turns):
    whim, times = Streams(1), []
    with Campaign.create(path, *set_up(system, seed=1, quick=True)) as campaign:
        for _ in range(turns):
            offer = careful(campaign.now.stage, campaign.now.question, whim)
            times.append(timed(campaign.play, offer))
    return times


def real_play(folder, system, turns):
    path = folder / f"{system}.sqlite"
    play(folder / f"{system}-new.sqlite", system, 0)
    times = play(path, system, turns)
    size, new = path.stat().st_size, (folder / f"{system}-new.sqlite").stat().st_size
    print(f"{system}, {turns:,} turns")
    print(f"  size: {size / turns:,.0f} bytes a turn, with the {new // 1000} kB of a new campaign")
    for name, each in zip(("clock", "processor"), zip(*times, strict=True), strict=True):
        worst = quantiles(each, n=100)[-1]
        print(f"  a turn, {name}: median {median(each):.1f} ms, 99th percentile {worst:.1f} ms")
    command = [sys.executable, "-m", "solo_gm", "replay", path, "--verify"]
    whole = median(timed(subprocess.check_output, command)[0] for _ in range(3))
    print(f"  replay --verify, start-up and all: {1000 * turns / whole:.0f} turns a second")
    with Campaign.read(path) as campaign:
        print(f"  by processor time: {1000 * turns / timed(verify, campaign)[1]:.0f}")
        peaks = {}

        def note_peak(done, total):
            peaks[4 * done // (total + 1)] = tracemalloc.get_traced_memory()[1] / 1e6

        tracemalloc.start()
        verify(campaign, progress=note_peak)
        tracemalloc.stop()
        print("  its peak MB after each quarter:", *(f"{peak:.1f}" for peak in peaks.values()))


def older_rules(folder):
    """The recorded campaigns, whose turns are upgraded and read but not played again."""
    for recorded in sorted((Path(__file__).parents[1] / "journals").glob("*.sqlite")):
        with Campaign.read(Path(shutil.copy(recorded, folder))) as campaign:
            if (turns := verify(campaign).older) > SHORT:
                rate = 1000 * turns / timed(verify, campaign)[1]
                print(f"{recorded.stem}: verifies {rate:.0f} older turns a second")


def lengthen(path, turns):
    with Campaign.open(path) as campaign:
        journal, head = campaign.journal, campaign.head
        cheap = replace(head, state=b"{}")
        # Only the last snapshots need be of a real state, and only the last commit durable.
        journal.move_head(head)
        journal._database.connection.execute("PRAGMA synchronous = OFF")
        while head.number < turns:
            entry = cheap if head.number < turns - 200 else campaign.head
            if head.number % FORK_EVERY == 0:
                journal.append(head, campaign.head)
                journal.move_head(head)
            head, _ = journal.append(head, entry)


def resume(path):
    documents.scenario_of.cache_clear()
    with Campaign.open(path) as campaign:
        greeting(campaign)


def short_and_long(folder, turns):
    paths = folder / "short.sqlite", folder / "long.sqlite"
    play(paths[0], "querulents", SHORT)
    with Campaign.open(paths[0]) as campaign:
        # As many branches as the list shows.
        for count in range(12):
            campaign.undo()
            campaign.play(move(campaign.now, f"note the ferryman {count}"))
    lengthen(shutil.copy(*paths), turns)
    times = {"resume": [[timed(resume, path) for path in paths] for _ in range(ROUNDS)]}
    with Campaign.open(paths[0]) as short, Campaign.open(paths[1]) as long:
        for _ in range(ROUNDS):
            for line in ("note a turn", "undo", "redo", "recap", "branch", "find ferryman"):
                pair = [timed(answer, each, line) for each in (short, long)]
                times.setdefault(line, []).append(pair)
    print(f"Median ms on the clock (and processor) at {SHORT} turns, at {turns:,}, and the ratio")
    for name, pairs in times.items():
        (a, c), (b, d) = (map(median, zip(*side, strict=True)) for side in zip(*pairs, strict=True))
        print(f"  {name:14}{a:6.2f} ({c:5.2f}) {b:6.2f} ({d:5.2f}) {b / a:5.2f} ({d / c:.2f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--turns", type=int, default=10_000, help="of real play; 0 skips it")
    parser.add_argument("--long", type=int, default=100_000, help="0 skips it")
    parser.add_argument("--folder", help="on the disk to be measured")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        for system in RULEBOOKS if options.turns else ():
            real_play(Path(name), system, options.turns)
        older_rules(Path(name))
        if options.long:
            short_and_long(Path(name), options.long)
