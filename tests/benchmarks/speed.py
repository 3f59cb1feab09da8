"""Starting up, a turn, and simulated fights, each against its target.

    python tests/benchmarks/speed.py [--runs 9] [--turns 1500]

The floor is the time that it takes to import the four libraries that the game is built on. It
needs Linux, for the peak of memory.
"""

import argparse
import compileall
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import pexpect

import solo_gm
from solo_gm.campaign.campaign import Campaign
from solo_gm.cli.campaigns import set_up
from solo_gm.commands.replies import answer
from solo_gm.core.streams import Streams
from solo_gm.repl.screen import styled
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.simulation.players import careful

PROGRAM = [str(Path(sys.executable).with_name("solo-gm"))]
FLOOR = [sys.executable, "-c", "import sqlmodel, prompt_toolkit, typer, transitions"]
FIGHTS = 1000


def whole(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def seconds_of(command):
    """Processor time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def to_first_prompt(path):
    """Seconds until the prompt is drawn on a real terminal, and MiB at the peak."""
    start = time.perf_counter()
    game = pexpect.spawn(*PROGRAM, ["play", str(path)], env={**os.environ, "TERM": "xterm"})
    game.expect(r"\x1b\[6n")  # the prompt asks where the cursor is
    game.expect(">")
    seconds = time.perf_counter() - start
    time.sleep(1)
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{game.pid}/status").read_text())[1]
    game.sendeof()
    game.expect(pexpect.EOF)
    return seconds, int(peak) / 1024


def turns(path, system, count):
    """From the typed line to the styled reply, with the turn on disk."""
    whim, seconds = Streams(1), []
    with Campaign.create(path, *set_up(system, seed=1, quick=True)) as campaign:
        for _ in range(count):
            line = careful(campaign.now.stage, campaign.now.question, whim).command
            start = time.perf_counter()
            styled(answer(campaign, line).lines, 79)
            seconds.append(time.perf_counter() - start)
    return seconds


def report(what, figure, unit, target, at_least=False):
    met = figure >= target if at_least else figure <= target
    print(f"{what:46}{figure:9.3f} {unit:9} target {target:<6g} {'met' if met else 'MISSED'}")


def main(folder, runs, count):
    compileall.compile_dir(Path(solo_gm.__file__).parent, quiet=1)  # as an install does
    os.environ["SOLO_GM_HOME"] = str(folder)
    played = {system: turns(folder / f"{system}.sqlite", system, count) for system in RULEBOOKS}
    times = {}
    for _ in range(runs):  # in turn, so that a busy moment slows the floor as much as the rest
        for name, command in {"floor": FLOOR, "--help": ["--help"], "roll": ["roll", "d6"]}.items():
            times.setdefault(name, []).append(whole(PROGRAM * (name != "floor") + command))
        for system in RULEBOOKS:
            times.setdefault(system, []).append(to_first_prompt(folder / f"{system}.sqlite"))
            piped = seconds_of([*PROGRAM, "play", folder / f"{system}.sqlite", "--json"])
            times.setdefault(f"{system} piped", []).append(piped / seconds_of(FLOOR))
    floor = median(times["floor"])
    print(f"The floor is {floor:.3f} s")
    for name in ("--help", "roll"):
        report(name, median(times[name]) / floor, "x floor", 0.5)
    for system, seconds in played.items():
        starts, sizes = zip(*times[system], strict=True)
        report(f"{system}: to the first prompt", median(starts) / floor, "x floor", 1.3)
        report(f"{system}: --json, no input", median(times[f"{system} piped"]), "x floor", 1.3)
        report(f"{system}: memory", max(sizes), "MiB", 90)
        report(f"{system}: a turn, median", median(seconds) / floor, "x floor", 1 / 50)
        worst = quantiles(seconds, n=100)[-1]
        report(f"{system}: a turn, 99th percentile", worst / floor, "x floor", 1 / 10)
    fights = {
        "fable": ["--hero", "skill=7,stamina=17"] * 3 + ["--foe", "gnoll"] * 3,
        "querulents": ["--heroes", "3"],
    }
    for system, sides in fights.items():
        command = [*PROGRAM, "simulate", "fight", "--system", system, *sides, "--runs", str(FIGHTS)]
        report(f"{system}: three against three", FIGHTS / whole(command), "a second", 200, True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=9, help="of each start")
    parser.add_argument("--turns", type=int, default=1500)
    parser.add_argument("--folder", help="on the disk to be measured")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        main(Path(name), options.runs, options.turns)
