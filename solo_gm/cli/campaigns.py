"""Commands that make, play and replay campaigns."""

import secrets
import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.core.errors import SoloGmError
from solo_gm.rules.options import MAX_HEROES, Difficulty

if TYPE_CHECKING:
    from solo_gm.scene.game import Setup


class System(StrEnum):
    FABLE = auto()
    QUERULENTS = auto()


Name = Annotated[str, typer.Argument(help="A campaign's name, or a path ending in .sqlite.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def resume() -> None:
    from solo_gm.campaign import home

    if path := home.last_played():
        _play(path)
        return
    from solo_gm.repl.welcome import choose_rulebook

    if system := choose_rulebook():
        path = home.path_for(home.unused_name(system))
        _create(path, *set_up(system))
        _play(path)


def new(
    name: Name,
    system: Annotated[System, typer.Option(case_sensitive=False, help="The rulebook.")],
    quick: Annotated[bool, typer.Option("--quick", help="Make the heroes unasked.")] = False,
    scenario: Annotated[
        str | None, typer.Option(help="An adventure's id or file, or a shape such as heist.")
    ] = None,
    seed: Seed = None,
    heroes: Annotated[
        int | None, typer.Option(min=1, max=MAX_HEROES, help="Usually 1 in fable, 3 in querulents.")
    ] = None,
    difficulty: Annotated[
        Difficulty, typer.Option(case_sensitive=False, help="How well the DM bids, in querulents.")
    ] = Difficulty.FAIR,
    ironman: Annotated[bool, typer.Option("--ironman", help="Allow no undo.")] = False,
) -> None:
    """Start a campaign, and on a terminal play it."""
    from solo_gm.campaign import home

    path = home.path_for(name)
    _create(path, *set_up(system.value, scenario, seed, heroes, difficulty, quick, ironman))
    if _on_a_terminal():
        _play(path)
    else:
        print(f"Made {path}")


def set_up(
    system: str,
    scenario: str | None = None,
    seed: int | None = None,
    heroes: int | None = None,
    difficulty: Difficulty = Difficulty.FAIR,
    quick: bool = False,
    ironman: bool = False,
) -> tuple["Setup", dict[str, str]]:
    """A campaign's setup, and the text of its adventures."""
    from solo_gm.campaign.documents import gather_scenarios
    from solo_gm.campaign.rulebooks import RULEBOOKS
    from solo_gm.scene.game import Setup

    first, scenarios = gather_scenarios(system, scenario)
    seed = secrets.randbits(32) if seed is None else seed
    heroes = heroes or RULEBOOKS[system].usual_heroes
    return Setup(system, first, seed, heroes, difficulty, quick, ironman), scenarios


def _create(path: Path, setup: "Setup", scenarios: dict[str, str]) -> None:
    from solo_gm.campaign import home
    from solo_gm.campaign.campaign import Campaign

    with Campaign.create(path, setup, scenarios):
        home.remember(path)


def play(
    name: Name,
    plain: Annotated[bool, typer.Option("--plain", help="No colour or status bar.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """Play a campaign. Piped input is read a command a line."""
    from solo_gm.campaign import home

    _play(home.find(name), plain, as_json)


def _play(path: Path, plain: bool = False, as_json: bool = False) -> None:
    from solo_gm.campaign import home
    from solo_gm.campaign.campaign import Campaign
    from solo_gm.repl import piped

    with Campaign.open(path) as campaign:
        home.remember(path)
        if as_json:
            piped.play_json(campaign)
        elif plain or not _on_a_terminal():
            piped.play_plain(campaign)
        else:
            from solo_gm.repl import terminal

            terminal.play(campaign)


def list_campaigns() -> None:
    """List your campaigns."""
    from solo_gm.campaign import home
    from solo_gm.campaign.campaign import Campaign
    from solo_gm.cli.output import print_table

    rows = []
    for path in home.campaigns():
        try:
            with Campaign.open(path) as campaign:
                now, head = campaign.now, campaign.head
                hero = now.content.rules.slots(now.game.party)["hero"]
                date = f"{head.played_at.astimezone():%Y-%m-%d}"
                system = campaign.content.setup.system
                rows.append([path.stem, system, hero, str(head.number), date, now.place])
        except SoloGmError as error:
            rows.append([path.stem, str(error).removeprefix(f"{path} ")])
    if rows:
        print_table([["Campaign", "Rulebook", "Hero", "Turns", "Last played", "Place"], *rows])
    else:
        print("No campaigns yet. Run solo-gm to start one.")


def replay(
    name: Name,
    verify: Annotated[
        bool, typer.Option("--verify", help="Run the commands again and compare.")
    ] = False,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each turn.")] = False,
    first: Annotated[int, typer.Option("--from", min=0, metavar="TURN", help="Start here.")] = 0,
    last: Annotated[
        int | None, typer.Option("--to", min=0, metavar="TURN", help="End here.")
    ] = None,
) -> None:
    """Tell a campaign's story again."""
    from solo_gm.campaign import home
    from solo_gm.campaign import replay as replaying
    from solo_gm.campaign.campaign import Campaign
    from solo_gm.cli.output import print_lines

    if last is not None and last < first:
        raise typer.BadParameter("--to cannot come before --from.")
    with Campaign.open(home.find(name)) as campaign:
        if verify:
            if found := replaying.verify(campaign):
                turn = f"Turn {found.turn} ({found.command or 'the opening'})"
                raise SoloGmError(f"{turn} differs: {found.what}.")
            print(f"Verified: all {campaign.head.number} turns play out the same again.")
            return
        if step:
            print("Enter shows the next turn; q stops.\n")
        for lines in replaying.retell(campaign, first, last):
            print_lines(lines)
            if not step:
                print()
            elif sys.stdin.readline().strip().lower().startswith("q"):
                return
