"""Writing a campaign out as a story."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from solo_gm.cli.options import Name
from solo_gm.core.text import counted, excerpt, one_line
from solo_gm.export.formats import Format, format_of

commands = typer.Typer()


@commands.command()
def export(
    name: Name,
    kind: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="Without it, FILE's suffix decides; with no FILE, it is markdown.",
        ),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="- is standard output.")
    ] = "-",
    sums: Annotated[bool, typer.Option(help="Keep the dice and the arithmetic.")] = True,
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of the one being played.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="In place of the one set in play.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write a campaign out as a story to keep or share."""
    from solo_gm.campaign import home
    from solo_gm.cli.opening import opened
    from solo_gm.engine.player_tools.tools import check_title
    from solo_gm.export import writing
    from solo_gm.export.source import Source

    if title is not None and not one_line(title):
        raise typer.BadParameter('--title is empty. Give it words, as in --title "The Wet Year".')
    check_title(title or "")
    path, file = home.find(name), None if output == "-" else Path(output)
    if file:
        writing.check(file, force)
    kind = kind or (format_of(file.name) if file else Format.MARKDOWN)
    if kind is None:
        raise typer.BadParameter(
            f"{excerpt(output, 200)} does not say which format. "
            "Add --format, or end it in .md, .lonelog.md, .html or .jsonl."
        )
    with opened(path) as campaign:
        source = Source(campaign, path.stem, branch, sums, title or "")
        if file:
            writing.save(writing.render(source, kind), file, force)
            print(one_line(f"Wrote {counted(source.head.number, 'turn')} to {file}."))
        else:
            sys.stdout.writelines(writing.render(source, kind))
            sys.stdout.flush()  # here, where typer takes a closed pipe quietly
