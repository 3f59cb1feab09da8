"""Rolling dice from the shell."""

from typing import Annotated

import typer

from solo_gm.cli.options import Seed, streams_for
from solo_gm.core import dice
from solo_gm.core.text import one_line

commands = typer.Typer()


@commands.command(context_settings={"ignore_unknown_options": True})
def roll(
    expression: Annotated[list[str], typer.Argument(help="Such as 2d6+4, 4d6dl1, 4dF or 3#d6.")],
    seed: Seed = None,
) -> None:
    """Roll dice."""
    for each in dice.read_line(one_line(" ".join(expression)), streams_for(seed).die):
        label = f"{each.label}, " if each.label else ""
        remark = f" ({each.remark})" if each.remark else ""
        print(f"{label}{each.expression}: {' '.join(map(str, each.faces))} = {each.total}{remark}")
