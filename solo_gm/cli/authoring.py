"""Commands for those who write adventures."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from solo_gm.cli import campaigns
from solo_gm.cli.options import Heroes, Seed, System, SystemId, on_a_terminal
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import counted, for_a_shell, one_line

commands = typer.Typer()
scenario = typer.Typer(
    help="Write an adventure, draw it and try it.", rich_markup_mode=None, no_args_is_help=True
)
commands.add_typer(scenario, name="scenario")

MOST_RUNS = 10_000

Adventure = Annotated[str, typer.Argument(metavar="ID_OR_FILE", help="Yours, or a built-in one.")]
_FIRST_SYSTEM = next(iter(SystemId))


@commands.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    runs: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=MOST_RUNS,
            help="Plays by each of three simulated players: a few seconds' worth unless set.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same plays.")] = 1,
    heroes: Heroes = None,
) -> None:
    """Check adventures and oracle tables, and play each adventure many times."""
    from solo_gm.campaign.checking import check_file, file_named

    sound, problems = [], []
    for path in map(file_named, files):
        try:
            sound.append((path, check_file(path)))
        except SoloGmError as error:
            problems += str(error).splitlines()
    adventures = sum(checked.scenario is not None for _, checked in sound)
    for path, checked in sound:
        print(one_line(f"{path}: {checked.summary}"), flush=True)
        if checked.scenario and runs != 0:
            from solo_gm.repl.screen import screen_width
            from solo_gm.simulation import findings
            from solo_gm.simulation.playtest import USUAL_EFFORT, playtest

            test = playtest(checked.scenario, runs, seed, heroes, USUAL_EFFORT // adventures)
            report = findings.in_full if runs or adventures == 1 else findings.in_brief
            print(report(test, screen_width()), flush=True)
    if adventures > 1 and runs is None:
        print("For a full report, check one adventure at a time, or set --runs.")
    if problems:
        raise SoloGmError("\n".join([*problems, f"Found {counted(len(problems), 'problem')}."]))


@scenario.command()
def new(
    name: Annotated[str, typer.Argument(metavar="FILE_OR_NAME", help="A file, or a title.")],
    system: System = _FIRST_SYSTEM,
) -> None:
    """Write a small adventure, with comments, to make your own."""
    from solo_gm.scenario.starters import write_starter

    path = one_line(str(write_starter(name, system.value)))
    typed = for_a_shell(path)
    print(f"Wrote {path}.\nIt plays as it stands, and its comments say how to change it.\n")
    for command, does in (
        ("scenario play", "to play it"),
        ("check", "after each change"),
        ("scenario map", "to see what leads where"),
    ):
        print(f"  {f'solo-gm {command} {typed}':{len(typed) + 24}}{does}")


@scenario.command("map")
def draw_map(adventure: Adventure) -> None:
    """Draw an adventure: its scenes, ways, fights and endings."""
    from solo_gm.campaign.checking import find_scenario
    from solo_gm.repl.screen import screen_width
    from solo_gm.scenario.diagram import draw_adventure

    checked = find_scenario(adventure)
    if not checked.scenario.scenes:
        checked.sound()
    print("\n".join(draw_adventure(checked.scenario, screen_width() or 79)), flush=True)
    if checked.problems:
        found = counted(len(checked.problems.problems), "problem")
        print(f"\nIt has {found}, so the map may be wrong. Run solo-gm check.", file=sys.stderr)


@scenario.command()
def play(adventure: Adventure, seed: Seed = None, heroes: Heroes = None) -> None:
    """Play an adventure as it now stands, in a new campaign with ready-made heroes."""
    from solo_gm.campaign import home
    from solo_gm.campaign.checking import file_named, find_scenario

    found = find_scenario(adventure).sound()
    path, name = file_named(adventure), home.unused_name(found.id[:30])
    wanted = str(path.absolute()) if path.is_file() else found.id
    campaigns.new(
        name, SystemId(found.system), quick=True, scenario=wanted, seed=seed, heroes=heroes
    )
    if not on_a_terminal():
        campaigns.play(name)
