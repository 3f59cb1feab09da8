"""The simulate command: many fights, to see how they go."""

import json
import sys
from collections.abc import Collection, Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.cli.campaigns import set_up
from solo_gm.cli.options import System
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, slug
from solo_gm.rulebooks.options import MAX_FOES, MAX_HEROES, Difficulty

if TYPE_CHECKING:
    from solo_gm.simulation.tally import Bout

MAX_RUNS = 10_000_000
BAR = 50

simulate = typer.Typer(help="Measure the rules by playing them many times.", rich_markup_mode=None)


class Side(StrEnum):
    HEROES = auto()
    FOES = auto()


def _known(option: str, typed: list[str], known: Collection[str]) -> list[str]:
    for name in typed:
        if slug(name) not in known:
            message = f"there is no {excerpt(name)}. {did_you_mean(name, known)}"
            raise typer.BadParameter(message, param_hint=option)
    return [slug(name) for name in typed]


@simulate.command()
def fight(
    system: System,
    hero: Annotated[
        list[str] | None,
        typer.Option(help="Once for each hero: a class, or in Fable skill=7,stamina=17."),
    ] = None,
    heroes: Annotated[
        int | None, typer.Option(min=1, max=MAX_HEROES, help="Heroes of random classes (3).")
    ] = None,
    level: Annotated[int, typer.Option(min=1, max=30, help="Of the heroes and drawn foes.")] = 1,
    foe: Annotated[list[str] | None, typer.Option(help="A foe's id; once for each foe.")] = None,
    grade: Annotated[
        str | None, typer.Option(help="Let the builder make the fight: ordinary or boss.")
    ] = None,
    difficulty: Annotated[Difficulty, typer.Option(case_sensitive=False)] = Difficulty.FAIR,
    first: Annotated[
        Side | None, typer.Option(case_sensitive=False, help="Who has the initiative, in Fable.")
    ] = None,
    policy: Annotated[str | None, typer.Option(help="How the heroes play.")] = None,
    runs: Annotated[int, typer.Option(min=1, max=MAX_RUNS)] = 1000,
    seed: int = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fight to the end, many times: nobody flees or breaks."""
    from solo_gm.simulation.tally import tally

    if (hero and heroes) or (foe and grade):
        raise typer.BadParameter("give --hero or --heroes, and --foe or --grade, but not both.")
    if len(hero or []) > MAX_HEROES or len(foe or []) > MAX_FOES:
        raise typer.BadParameter(f"a fight has at most {MAX_HEROES} heroes and {MAX_FOES} foes.")
    hero, foe = hero or [], foe or []
    if system == "fable":
        if grade or level != 1 or difficulty is not Difficulty.FAIR:
            raise typer.BadParameter("--grade, --level and --difficulty are only for Querulents.")
        bouts = _fable(hero or [""] * (heroes or 1), foe, first, policy, runs, seed)
    elif first:
        raise typer.BadParameter("Querulents has no initiative. Leave out --first.")
    else:
        bouts = _querulents(hero, heroes, level, foe, grade, difficulty, policy, runs, seed)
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
    policy: Annotated[str, typer.Option(help="careful, reckless or random.")] = "careful",
    heroes: Annotated[int | None, typer.Option(min=1, max=MAX_HEROES)] = None,
    scenario: Annotated[str | None, typer.Option(help="The first adventure.")] = None,
    seed: int = 0,
    save: Annotated[str | None, typer.Option(metavar="NAME", help="Keep the campaign.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a campaign, check each adventure, and count how often the prose repeats."""
    from solo_gm.campaign import home
    from solo_gm.simulation import campaigns
    from solo_gm.simulation.players import PLAYERS

    player = PLAYERS[_known("--policy", [policy], PLAYERS)[0]]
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


def _fable(
    heroes: list[str], foes: list[str], first: Side | None, policy: str | None, runs: int, seed: int
) -> Iterator["Bout"]:
    from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
    from solo_gm.simulation.fable import Scores, bouts

    _known("--policy", [policy or "attack"], ["attack"])
    if not foes:
        raise typer.BadParameter("name at least one, such as gnoll.", param_hint="--foe")
    try:
        scores = [Scores.read(hero) for hero in heroes]
    except ValueError as fault:
        raise typer.BadParameter(str(fault), param_hint="--hero") from None
    heroes_first = first is Side.HEROES if first else None
    return bouts(scores, _known("--foe", foes, BESTIARY), heroes_first, runs, seed)


def _querulents(
    classes: list[str],
    heroes: int | None,
    level: int,
    foes: list[str],
    grade: str | None,
    difficulty: Difficulty,
    policy: str | None,
    runs: int,
    seed: int,
) -> Iterator["Bout"]:
    from solo_gm.rulebooks.querulents.classes import CLASSES
    from solo_gm.rulebooks.querulents.combat.encounters import Grade
    from solo_gm.rulebooks.querulents.dmcs import SAMPLES
    from solo_gm.simulation.querulents import POLICIES, Match, bouts

    match = Match(
        heroes=heroes or 3,
        classes=_known("--hero", classes, CLASSES),
        level=level,
        foes=_known("--foe", foes, SAMPLES),
        grade=Grade(_known("--grade", [grade], list(Grade))[0]) if grade else None,
        difficulty=difficulty,
        policy=_known("--policy", [policy or "companion"], POLICIES)[0],
    )
    return bouts(match, runs, seed)
