"""Every feature through every front end, on a new campaign and a long one.

    python tests/benchmarks/features.py FOLDER [--system S] [--turns 10000] [--only PART...]

The long campaign is played once, and kept in FOLDER. Figures are processor time, as multiples of
the floor: the time to import the four libraries that the game is built on. Each front end starts in
a fresh process, so a figure includes whatever the feature loads when it is first used.
"""

import argparse
import asyncio
import compileall
import io
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

from speed import FLOOR, PROGRAM, seconds_of

import solo_gm
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.sharing import SharedCampaign
from solo_gm.cli.campaigns import set_up
from solo_gm.cli.opening import opened
from solo_gm.commands.replies import answer, greeting
from solo_gm.commands.warming import warm_up
from solo_gm.core.collector import collect_seldom
from solo_gm.core.streams import Streams
from solo_gm.export.formats import Format
from solo_gm.parser.own_story.vows import MAX_TEXT
from solo_gm.repl import piped
from solo_gm.repl.screen import styled
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.simulation.players import careful

LONGEST, TURNS, LISTED = 500, 200, 200  # characters of a line; ordinary turns; campaigns
TURN, LONG_LINE, CAREFULLY, FIRST_OFFERED = "a turn", "500 characters", "...", "the first offered"
TAVERN = "A fence called Sly Pete sits by the fire with a locked chest and a sleeping mastiff"
# In the order played. The dots let the careful player settle what the line before has opened.
SCRIPT = [
    *((view, view) for view in ("look", "sheet", "map", "world", "recap", "help", "hint")),
    ("odds", "odds 2d6 against 9"),
    ("rules", "rules combat"),
    ("note", "note the ferryman knew my name"),
    ("undo", "undo"),
    ("redo", "redo"),
    ("undo", "undo"),
    ("note", "note he did not"),
    ("branch", "branch"),
    ("branch", "branch old-1"),
    ("find", "find the"),
    ("find", "find ferryman"),
    ("roll", "roll 4d6dl1"),
    ("tables", "tables names"),
    ("tables", "roll on twists"),
    ("add", "add person Orla Quince (she), my sister, as kin"),
    ("vow", "vow avenge my father on Captain Rook"),
    ("", CAREFULLY),
    ("quests", "quests"),
    ("visit", "visit Orla Quince"),
    ("visit", "go home"),
    ("asking back", "explore"),
    ("travel", FIRST_OFFERED),
    ("", CAREFULLY),
    ("travel", "go home"),
    ("", CAREFULLY),
    ("scene", f"scene Night at the Drowned Bell tavern. {TAVERN}"),
    ("oracle", "is the harbourmaster's seal in the chest?"),
    ("oracle", "ask who lives upstairs?"),
    ("talk", "Pete, what do you know about the harbour?"),
    ("plan", "I sneak past the mastiff"),
    ("plan", "yes"),
    ("", CAREFULLY),
    ("why", "why"),
    ("scene", "there is a wax seal and a bottle of brandy"),
    ("things", "I take the bottle"),
    ("meet", "meet a ferrywoman"),
    ("talk", "what do you want?"),
    ("", LONG_LINE),
    ("fight", "fight skirmish"),
    ("", LONG_LINE),
    ("fight", CAREFULLY),
    ("scene", "end scene"),
    ("", LONG_LINE),
]
STORY = (
    "I pull my hood down, edge along the wall behind the barrels while the dog snores, and try "
    "not to think about my mother's last letter. When the old man turns to poke the embers I mean "
    "to hook the key off his belt with a bent nail, but if he notices I will say that the landlord "
    "sent me up for candles. Failing that there is always the window, the gutter and a long drop "
    "into the river, which I have done before and did not enjoy. My boots are wet and my hands "
    "will not keep still, so I count to ten."
)
# Each is how a line starts, and what fills the rest of it.
LONG_LINES = {
    "a story": ("", STORY),
    "clauses": ("", "take the seal and open the chest then attack Pete, "),
    "one word": ("", "attack "),
    "names": ("I give ", "Pete the bottle the mastiff the chest Orla the seal "),
    "misspelt": ("", "snaek psat teh mastif adn opne teh chset wiht teh bottel qiuetly "),
    "no spaces": ("", "abcdefghijklmnopqrstuvwxyz"),
    "numbers": ("", "1 2 3 on 4, "),
    "speech": ('"Pete, ', STORY),
    "a question": ("is it true that ", STORY),
    "alternatives": ("is the flag ", "red or green or blue with a gold lion, "),
    "a plan": ("plan sneak ", STORY),
    "a scene": ("scene ", STORY),
    "a crowded scene": ("scene ", f"{TAVERN}, two guards, a cook named Bettany, a rope. "),
    "there is": ("there is ", "a rope, a lantern, an old priest and "),
    "a vow": ("vow ", STORY),  # refused for its length; the next two are as long as a vow may be
    "the longest vow": ("vow ", STORY),
    "the longest vow, with names": ("vow find ", "Ilse and avenge my father on Captain Rook and "),
    "a note": ("note ", STORY),
    "dice": ("roll ", "2d6+"),
}
MCP_TOOLS = ("scene", "sheet", "story", "rules", "adventure_guide")
COMMANDS = [
    *("play c --json", "find c the", "replay c", "replay c --sessions", "replay c --branches"),
    *(f"export c --format {kind}" for kind in Format),
    *("backup c", "list"),
]


def unsettled(now):
    return now.game.adventure.battle or now.stage.rules.heroes.pending_question(now.game.party)


def build(path, system, turns):
    """Plays that many turns as the careful player, and then on to the next return to town."""
    whim, draft = Streams(1), path.with_name(f"draft-{path.name}")
    draft.unlink(missing_ok=True)
    setup = set_up(system, None if turns else "open-table", seed=1, quick=True)
    with Campaign.create(draft, *setup) as game:
        while game.head.number < turns or unsettled(game.now) or not game.now.game.at_leisure:
            game.play(careful(game.now.stage, game.now.question, whim))
    draft.rename(path)


def lines(holder, times):
    """Yields each line to type, and times whoever answers it before asking for the next."""
    whim = Streams(1)

    def timed(feature, line):
        start = time.process_time()
        yield line
        spent = time.process_time() - start
        if holder.campaign.context.refused and not feature.startswith((LONG_LINE, "asking")):
            feature += " (refused)"
        times[feature].append(spent)

    def careful_line():
        return careful(holder.campaign.now.stage, holder.campaign.now.question, whim).command

    for feature, line in SCRIPT:
        if line == CAREFULLY:
            while unsettled(holder.campaign.now):
                yield from timed(feature or TURN, careful_line())
        elif line == LONG_LINE:
            for name, (start, filling) in LONG_LINES.items():
                before = holder.campaign.head.number
                length = MAX_TEXT if "longest vow" in name else LONGEST
                text = start + "".join(islice(cycle(filling), length - len(start)))
                yield from timed(f"{LONG_LINE}: {name}", text)
                if taken := holder.campaign.head.number - before:
                    yield from timed("undo", f"undo {taken}")
        elif line == FIRST_OFFERED:
            yield from timed(feature, holder.campaign.context.readings[0])
        else:
            yield from timed(feature, line)
    for _ in range(TURNS):
        yield from timed(TURN, careful_line())


def terminal(path, times):
    with opened(path, to_play=True) as campaign:
        styled(greeting(campaign).lines, 79)
        warm_up(campaign.content.rules.system)  # as the terminal does while the player reads
        for line in lines(SimpleNamespace(campaign=campaign), times):
            styled(answer(campaign, line).lines, 79)


def as_json(path, times):
    with opened(path, to_play=True) as campaign, redirect_stdout(io.StringIO()):
        typed = (f"{line}\n" for line in lines(SimpleNamespace(campaign=campaign), times))
        sys.stdin = SimpleNamespace(readline=lambda _: next(typed, ""))
        piped.play_json(campaign)


def over_mcp(path, times):
    """The client is in the same process, so its own time is counted too."""
    from mcp import Client

    from solo_gm.assist.server import server

    async def play(shared):
        async with Client(server(shared)) as client:
            await client.list_tools()
            for tool in MCP_TOOLS:
                start = time.process_time()
                assert not (await client.call_tool(tool, {})).is_error
                times[f"the tool {tool}"].append(time.process_time() - start)
            for line in lines(shared, times):
                assert not (await client.call_tool("play", {"command": line})).is_error

    asyncio.run(play(SharedCampaign(path)))


FRONT_ENDS = {"terminal": terminal, "json": as_json, "mcp": over_mcp}


def through(front_end, path):
    """The slowest time for each feature, and the spread of ordinary turns."""
    collect_seldom()  # as the program does
    FRONT_ENDS[front_end](path, times := defaultdict(list))
    turns = times.pop(TURN)
    spread = {"median": median(turns), "99th percentile": quantiles(turns, n=100)[-1]}
    slowest = {feature: max(each) for feature, each in times.items()}
    return slowest | {f"{TURN}, {name}": each for name, each in spread.items()}


def from_the_shell(path):
    times = {}
    for command in COMMANDS:
        for number in range(1, LISTED if command == "list" else 0):
            os.link(path, path.with_stem(f"c{number}"))  # nothing is kept from one file to the next
        times[command] = seconds_of([*PROGRAM, *command.split()])
    return times


def measure(part, campaign):
    """Times one front end on a copy of the campaign, in a home of its own."""
    with tempfile.TemporaryDirectory(dir=campaign.parent) as home:
        os.environ["SOLO_GM_HOME"] = home
        (folder := Path(home, "campaigns")).mkdir()
        path = shutil.copy(campaign, folder / "c.sqlite")
        if part not in FRONT_ENDS:
            return from_the_shell(path)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            return fresh.submit(through, part, path).result()


def show(columns, floor):
    print(f"{'':44}", *(f"{name:>14}" for name in columns))
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        cells = (f"{each[row] / floor:.3f}" if row in each else "" for each in columns.values())
        print(f"{row:44}", *(f"{cell:>14}" for cell in cells))


def main(folder, systems, turns, parts):
    compileall.compile_dir(Path(solo_gm.__file__).parent, quiet=1)  # as an install does
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["SOLO_GM_HOME"] = str(folder)
    floor = median(seconds_of(FLOOR) for _ in range(3))
    print(f"The floor is {floor:.3f} s")
    for system in systems:
        paths = {count: folder / f"{system}-{count}.sqlite" for count in (0, turns)}
        for count, path in paths.items():
            if not count or not path.exists():
                build(path, system, count)
        print(f"\n{system}")
        for group in ([each for each in parts if each in FRONT_ENDS], {"shell"} & {*parts}):
            runs = [(part, count) for part in group for count in paths]
            if runs:
                show({f"{part} {n or 'new'}": measure(part, paths[n]) for part, n in runs}, floor)


if __name__ == "__main__":
    parser, every_part = argparse.ArgumentParser(), [*FRONT_ENDS, "shell"]
    parser.add_argument("folder", type=Path, help="where the long campaign is kept")
    parser.add_argument("--system", choices=list(RULEBOOKS))
    parser.add_argument("--turns", type=int, default=10_000, help="of the long campaign")
    parser.add_argument("--only", nargs="+", choices=every_part, default=every_part)
    options = parser.parse_args()
    chosen = [options.system] if options.system else list(RULEBOOKS)
    main(options.folder.resolve(), chosen, options.turns, options.only)
