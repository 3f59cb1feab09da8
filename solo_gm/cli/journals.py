"""Commands that read campaigns without playing them."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.cli.options import Name
from solo_gm.core.collector import collect_new, take_as_old
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt

if TYPE_CHECKING:
    from solo_gm.campaign.campaign import Campaign
    from solo_gm.narration.lines import Line

commands = typer.Typer()


@commands.command("list")
def list_campaigns() -> None:
    """List your campaigns."""
    from solo_gm.campaign import home
    from solo_gm.campaign.summary import summary_of
    from solo_gm.cli.output import print_table

    rows = []
    take_as_old()
    for path in home.campaigns():
        collect_new()  # the last campaign, whose memory this one can use
        try:
            each = summary_of(path)
            date = f"{each.last_played.astimezone():%Y-%m-%d}"
            rows.append([path.stem, each.system, each.hero, str(each.turns), date, each.place])
        except SoloGmError as error:
            rows.append([path.stem, str(error).removeprefix(f"{path} ")])
    if rows:
        print_table([["Campaign", "Rulebook", "Hero", "Turns", "Last played", "Place"], *rows])
    else:
        print("No campaigns yet. Run solo-gm to start one.")


@commands.command()
def replay(
    name: Name,
    first: Annotated[int, typer.Option("--from", min=0, metavar="TURN", help="Start here.")] = 0,
    last: Annotated[
        int | None, typer.Option("--to", min=0, metavar="TURN", help="End here.")
    ] = None,
    session: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this session of play.")
    ] = None,
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="Not the branch being played, but this.")
    ] = None,
    step: Annotated[
        bool, typer.Option("--step", help="A turn at a time; you can play on from any.")
    ] = False,
    sessions: Annotated[bool, typer.Option("--sessions", help="List the sessions.")] = False,
    branches: Annotated[bool, typer.Option("--branches", help="List the branches.")] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Run the commands again and compare.")
    ] = False,
) -> None:
    """Tell a campaign's story again."""
    from solo_gm.campaign import home
    from solo_gm.campaign import replay as replaying
    from solo_gm.cli.campaigns import play_from
    from solo_gm.cli.opening import opened
    from solo_gm.cli.output import print_table
    from solo_gm.commands import branching
    from solo_gm.repl.replay_stepper import step_through

    if last is not None and last < first:
        raise typer.BadParameter("--to cannot come before --from.")
    if step + sessions + branches + verify > 1:
        raise typer.BadParameter("Choose one of --step, --sessions, --branches and --verify.")
    if (sessions or branches or verify) and (first or last is not None or session):
        raise typer.BadParameter("--from, --to and --session go only with a replay or --step.")
    path, chosen = home.find(name), None
    with opened(path) as campaign:
        if verify:
            _verify(campaign, branch)
        elif sessions:
            print_table(replaying.sessions(campaign, branch))
        elif branches:
            print_table(branching.rows(campaign, dated=True))
        else:
            line = replaying.Replay(campaign, branch)
            span = line.span(first, last, session)
            if step:
                chosen = step_through(line, span)
            else:
                _page(line.retell(span), gap="\n")
    if chosen:
        play_from(path, chosen)


def _verify(campaign: "Campaign", branch: str | None) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from solo_gm.campaign.verifying import verify

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("Verifying")
        verdict = verify(campaign, branch, lambda n, of: bar.update(task, completed=n, total=of))
    if verdict.difference:
        raise SoloGmError(str(verdict))
    print(verdict)


def _page(blocks: Iterator[list["Line"]], gap: str = "") -> None:
    """Prints the blocks, through the user's pager if they overflow a terminal's screen."""
    from solo_gm.cli import pager
    from solo_gm.narration import layout
    from solo_gm.repl.screen import can_draw, screen_width

    width = screen_width()
    texts = (
        layout.drawn(b, width) if width and can_draw() else layout.text(b, width) for b in blocks
    )
    pager.page(row for text in texts for row in (text + gap).split("\n"))


@commands.command(context_settings={"ignore_unknown_options": True})
def find(
    name: Name, words: Annotated[list[str], typer.Argument(help="All must be in one turn.")]
) -> None:
    """Search a campaign's commands, story and notes."""
    from solo_gm.campaign import home
    from solo_gm.cli.opening import opened
    from solo_gm.commands import search
    from solo_gm.narration.lines import Kind, Line

    # The shell has taken the quotes off a phrase.
    typed = " ".join(f'"{each}"' if " " in each and '"' not in each else each for each in words)
    with opened(home.find(name)) as campaign:
        hits = search.hits(campaign, typed)
        if (first := next(hits, None)) is None:
            print(f"The journal has no turn with {excerpt(' '.join(words))}.")
            return
        _page([Line(Kind.ROW, ": ".join(hit))] for hit in chain([first], hits))
