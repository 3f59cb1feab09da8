"""How the time to check and draw an adventure grows with its size, sound and full of faults."""

import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.datafiles.problems import FileProblems
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.diagram import draw_adventure
from solo_gm.scenario.reader import read_checked
from solo_gm.simulation.playtest import playtest
from support.games import WELL

ROOM = """
[scenes.room-{0}]
name = "Room {0}"
text = "It is much like the last."
exits = [{{ to = "room-{1}", way = "on" }}, {{ to = "room-{2}", way = "aside" }}]
deeds = [{{ do = "search it", set = "searched-{0}" }}, {{ do = "go home", go = "green" }}]
"""


def warren(size):
    rooms = "".join(ROOM.format(at, (at + 1) % size, at * 7 % size) for at in range(size))
    return WELL.replace("exits = [", 'exits = [{ to = "room-0", way = "in" }, ', 1) + rooms


def seconds(job):
    start = time.process_time()
    with suppress(FileProblems):
        job()
    return f"{time.process_time() - start:6.2f}"


if __name__ == "__main__":
    print("scenes  sound  1 slip   keys  names cut off   map  plays (seconds of CPU)")
    for size in (1250, 2500, 5000):
        text = warren(size)
        scenario = read_checked(text, "warren", LEXICONS)
        texts = [
            text,
            text.replace("blurb", "blurp"),
            text.replace("deeds", "deads"),
            text.replace('to = "room', 'to = "rom'),
            text.replace('"room-', '"green", aka = "'),
        ]
        jobs = [partial(read_checked, each, "warren", LEXICONS) for each in texts]
        jobs += [partial(draw_adventure, scenario, 79), partial(playtest, scenario)]
        print(f"{size:6}", *map(seconds, jobs))
