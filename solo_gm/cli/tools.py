"""Commands that need no campaign: dice, oracles and the checker."""

import json
import secrets
from pathlib import Path
from typing import Annotated

import typer

from solo_gm.cli.campaigns import Seed
from solo_gm.core import dice
from solo_gm.core.errors import SoloGmError
from solo_gm.core.streams import Streams
from solo_gm.core.text import counted, one_line
from solo_gm.oracle.odds import Odds

oracle = typer.Typer(help="Ask the oracle, or roll on its tables.", rich_markup_mode=None)


def _streams(seed: int | None) -> Streams:
    return Streams(secrets.randbits(64) if seed is None else seed)


def roll(
    expression: Annotated[list[str], typer.Argument(help="Such as 2d6+4, 3d6kh2 or 2d3 x 10.")],
    seed: Seed = None,
) -> None:
    """Roll dice."""
    text = one_line(" ".join(expression))
    rolled = dice.roll(text, _streams(seed))
    print(f"{text}: {' '.join(map(str, rolled.faces))} = {rolled.total}")


@oracle.command("list")
def list_tables() -> None:
    """List the tables."""
    from solo_gm.cli.output import print_table
    from solo_gm.oracle.tables import built_in_tables

    print_table([[key, table.dice, table.name] for key, table in built_in_tables().items()])


@oracle.command()
def ask(
    question: list[str],
    odds: Annotated[Odds, typer.Option(case_sensitive=False, help="Of a yes.")] = Odds.EVEN,
    seed: Seed = None,
) -> None:
    """Ask a question that has a yes or a no for an answer."""
    from solo_gm.cli.output import print_lines
    from solo_gm.narration.lines import Kind
    from solo_gm.narration.narrator import Narrator
    from solo_gm.oracle import yes_no
    from solo_gm.oracle.tables import built_in_rows
    from solo_gm.oracle.wording import built_in_wording

    streams = _streams(seed)
    answer = yes_no.ask(one_line(" ".join(question)), odds, streams, built_in_rows())
    lines = Narrator(built_in_wording("common"), streams.seed, {}, "").narrate([answer.facts()])
    print_lines([line for line in lines if line.kind in (Kind.SUMS, Kind.STORY)])


@oracle.command("roll")
def roll_table(
    table_id: Annotated[str, typer.Argument(metavar="ID")],
    value: Annotated[int | None, typer.Option(help="Read the row for this roll.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    seed: Seed = None,
) -> None:
    """Roll on a table."""
    from solo_gm.oracle.tables import find_table

    table = find_table(table_id)
    rolled = _streams(seed).die(len(table.rows)) if value is None else value
    text = table.row(rolled)
    print(json.dumps({"roll": rolled, "text": text}) if as_json else f"{rolled}: {text}")


def check(files: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Check adventures and oracle tables."""
    from solo_gm.campaign.checking import check_file

    problems = []
    for path in files:
        try:
            print(one_line(f"{path}: {check_file(path)}"))
        except SoloGmError as error:
            problems += str(error).splitlines()
    if problems:
        raise SoloGmError("\n".join([*problems, f"Found {counted(len(problems), 'problem')}."]))
