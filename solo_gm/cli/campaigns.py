"""Commands that make and play campaigns."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.cli.options import Heroes, Name, Seed, System, on_a_terminal
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.registry import ABOUT

if TYPE_CHECKING:
    from solo_gm.campaign.campaign import Campaign
    from solo_gm.engine.state import Setup
    from solo_gm.journal.journal import StoredTurn

commands = typer.Typer()


_DIFFICULTY = " ".join(
    f"{about.difficulty}, in {system}." for system, about in ABOUT.items() if about.difficulty
)


def resume() -> None:
    from solo_gm.campaign import home

    if path := home.last_played():
        _play(path)
        return
    from solo_gm.repl.welcome import first_run

    if chosen := first_run():
        path = home.path_for(home.unused_name(chosen.system))
        _create(path, *set_up(chosen.system, heroes=chosen.heroes, difficulty=chosen.difficulty))
        _play(path)


@commands.command()
def new(
    name: Name,
    system: System,
    quick: Annotated[bool, typer.Option("--quick", help="Make the heroes unasked.")] = False,
    scenario: Annotated[
        str | None,
        typer.Option(help="An adventure's id or file, a shape such as heist, or open-table."),
    ] = None,
    seed: Seed = None,
    heroes: Heroes = None,
    difficulty: Annotated[
        Difficulty, typer.Option(case_sensitive=False, help=_DIFFICULTY)
    ] = Difficulty.FAIR,
    ironman: Annotated[bool, typer.Option("--ironman", help="Allow no undo.")] = False,
) -> None:
    """Start a campaign, and on a terminal play it."""
    from solo_gm.campaign import home

    path = home.path_for(name)
    _create(path, *set_up(system.value, scenario, seed, heroes, difficulty, quick, ironman))
    if on_a_terminal():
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
    from solo_gm.engine.state import Setup

    first, scenarios = gather_scenarios(system, scenario)
    seed = secrets.randbits(32) if seed is None else seed
    heroes = heroes or ABOUT[system].usual_heroes
    return Setup(system, first, seed, heroes, difficulty, quick, ironman), scenarios


def _create(path: Path, setup: "Setup", scenarios: dict[str, str]) -> None:
    from solo_gm.campaign import home, input_history
    from solo_gm.campaign.campaign import Campaign

    with Campaign.create(path, setup, scenarios):
        home.remember(path)
        input_history.remove(path)  # that of a campaign which had the name, and was deleted by hand


@commands.command()
def play(
    name: Name,
    plain: Annotated[
        bool, typer.Option("--plain", help="Linear text, for a screen reader.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """Play a campaign. Piped input is read a command a line."""
    from solo_gm.campaign import home

    _play(home.find(name), plain, as_json)


def play_from(path: Path, turn: "StoredTurn") -> None:
    from solo_gm.cli.opening import opened

    with opened(path, to_play=True) as campaign:
        left = campaign.journal.branch
        if not turn.id == left.head_id == left.tip_id:
            campaign.fork(turn)
            new = campaign.journal.branch.name
            print(f"Now on a new branch, {new}. branch {left.name} goes back.", end="\n\n")
        _run(campaign)


def _play(path: Path, plain: bool = False, as_json: bool = False) -> None:
    from solo_gm.cli.opening import opened

    with opened(path, to_play=True) as campaign:
        _run(campaign, plain, as_json)


def _run(campaign: "Campaign", plain: bool = False, as_json: bool = False) -> None:
    from solo_gm.campaign import home, input_history
    from solo_gm.repl import piped, screen

    home.remember(campaign.journal.path)
    input_history.protect_shared_file()
    if as_json:
        piped.play_json(campaign)
    elif plain or not (on_a_terminal() and screen.can_draw()):
        piped.play_plain(campaign)
    else:
        from solo_gm.repl import terminal

        terminal.play(campaign)
