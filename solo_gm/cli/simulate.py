"""The simulate command: many fights, to see how they go."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.cli.campaigns import set_up
from solo_gm.cli.options import System
from solo_gm.rulebooks.options import MAX_FOES, MAX_HEROES, Difficulty
from solo_gm.rulebooks.registry import ABOUT

if TYPE_CHECKING:
    from solo_gm.simulation.interface import FightOptions
    from solo_gm.simulation.tally import Bout

MAX_RUNS = 10_000_000
BAR = 50
_HERO = "; ".join(
    f"in {key}, {about.hero_option}" for key, about in ABOUT.items() if about.hero_option
)

simulate = typer.Typer(help="Measure the rules by playing them many times.", rich_markup_mode=None)


class Side(StrEnum):
    HEROES = auto()
    FOES = auto()


@contextmanager
def _checking_options() -> Iterator[None]:
    """Report a BadOption as typer reports its own."""
    from solo_gm.simulation.interface import BadOption

    try:
        yield
    except BadOption as fault:
        raise typer.BadParameter(str(fault), param_hint=fault.option) from None


@simulate.command()
def fight(
    system: System,
    hero: Annotated[
        list[str] | None,
        typer.Option(help=f"Once for each hero: {_HERO}."),
    ] = None,
    heroes: Annotated[
        int | None, typer.Option(min=1, max=MAX_HEROES, help="How many, with no --hero.")
    ] = None,
    level: Annotated[int, typer.Option(min=1, max=30, help="Of the heroes and drawn foes.")] = 1,
    foe: Annotated[list[str] | None, typer.Option(help="A foe's id; once for each foe.")] = None,
    grade: Annotated[
        str | None, typer.Option(help="Let the builder make the fight: ordinary or boss.")
    ] = None,
    difficulty: Annotated[Difficulty, typer.Option(case_sensitive=False)] = Difficulty.FAIR,
    first: Annotated[
        Side | None,
        typer.Option(case_sensitive=False, help="Who has the initiative, if the rules have any."),
    ] = None,
    policy: Annotated[str | None, typer.Option(help="How the heroes play.")] = None,
    runs: Annotated[int, typer.Option(min=1, max=MAX_RUNS)] = 1000,
    seed: int = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fight to the end, many times: nobody flees or breaks."""
    from solo_gm.simulation.interface import FightOptions
    from solo_gm.simulation.tally import tally

    if (hero and heroes) or (foe and grade):
        raise typer.BadParameter("give --hero or --heroes, and --foe or --grade, but not both.")
    if len(hero or []) > MAX_HEROES or len(foe or []) > MAX_FOES:
        raise typer.BadParameter(f"a fight has at most {MAX_HEROES} heroes and {MAX_FOES} foes.")
    options = FightOptions(hero or (), heroes, level, foe or (), grade, difficulty, first, policy)
    with _checking_options():
        bouts = _fights(system.value, options, runs, seed)
    hidden = not sys.stderr.isatty()
    with typer.progressbar(bouts, runs, file=sys.stderr, hidden=hidden) as counted:
        result = tally(counted)
    if as_json:
        print(json.dumps(result))
        return
    print(f"The heroes won {result['hero_wins']:.1%} of {result['runs']:,} fights.")
    print(f"Rounds: median {result['median_rounds']:g}, most {result['max_rounds']}.\n")
    commonest = max(result["rounds"].values())
    for rounds, count in result["rounds"].items():
        print(f"{rounds:>4} {'█' * max(1, BAR * count // commonest)} {count}")


@simulate.command()
def campaign(
    system: System,
    turns: Annotated[int | None, typer.Option(min=1, max=MAX_RUNS, help="How many (500).")] = None,
    adventures: Annotated[
        int | None, typer.Option(min=1, max=MAX_RUNS, help="Or stop when so many have ended.")
    ] = None,
    policy: Annotated[
        str, typer.Option(help="careful, reckless, random or improviser.")
    ] = "careful",
    heroes: Annotated[int | None, typer.Option(min=1, max=MAX_HEROES)] = None,
    scenario: Annotated[str | None, typer.Option(help="The first adventure.")] = None,
    vow: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Swear it, and take its jobs first.")
    ] = None,
    seed: int = 0,
    save: Annotated[str | None, typer.Option(metavar="NAME", help="Keep the campaign.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a campaign, check each adventure, and count how often the prose repeats."""
    from solo_gm.campaign import home
    from solo_gm.core.text import one_line
    from solo_gm.parser.own_story.words import BRACKETS
    from solo_gm.simulation import campaigns
    from solo_gm.simulation.campaigns import CAMPAIGN_PLAYERS
    from solo_gm.simulation.interface import known_ids

    with _checking_options():
        player = CAMPAIGN_PLAYERS[known_ids("--policy", [policy], CAMPAIGN_PLAYERS)[0]]
    player = (
        campaigns.sworn(player, one_line(vow).translate(BRACKETS)) if vow is not None else player
    )
    setup, scenarios = set_up(system.value, scenario, seed, heroes, quick=True)
    turns = turns or (None if adventures else 500)
    report = campaigns.CampaignReport()
    path, hidden = home.path_for(save) if save else None, not sys.stderr.isatty()
    with (
        campaigns.play(setup, scenarios, player, path) as played,
        typer.progressbar(range(turns or adventures or 0), file=sys.stderr, hidden=hidden) as bar,
    ):
        while report.turns != turns and report.ended != adventures:
            report.add(*next(played))
            bar.update((report.turns if turns else report.ended) - bar.pos)
    result = report.facts()
    print(json.dumps(result) if as_json else report.summary())
    if result["problems"]:
        raise typer.Exit(1)


def _fights(system: str, options: "FightOptions", runs: int, seed: int) -> Iterator["Bout"]:
    from solo_gm.simulation.interface import BadOption, simulation_of

    simulation, title = simulation_of(system), ABOUT[system].title
    if simulation.fights is None:
        raise BadOption("--system", f"{title} has no simulated fights. Try simulate campaign.")
    for each in fields(options):
        is_set = getattr(options, each.name) != each.default
        if is_set and each.name not in simulation.fight_options:
            raise BadOption(f"--{each.name}", f"{title} has no use for it. Leave it out.")
    return simulation.fights(options, runs, seed)
