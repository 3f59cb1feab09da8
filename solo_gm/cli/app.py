"""The solo-gm program: its commands, and the one place where errors become messages."""

import atexit
import gc
import io
import sys

import typer

from solo_gm.cli import ai, authoring, campaigns, dice, export, files, journals, oracle, simulate
from solo_gm.cli.shutdown import orderly_shutdown
from solo_gm.core.collector import collect_seldom
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import one_line

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """A game master for one player. With no command, it resumes or starts a campaign."""
    if context.invoked_subcommand is None:
        campaigns.resume()


for group in (campaigns, journals, files, export, dice, authoring, ai):
    app.add_typer(group.commands)
app.add_typer(ai.ai, name="ai")
app.add_typer(oracle.oracle, name="oracle")
app.add_typer(simulate.simulate, name="simulate")


def main() -> None:
    collect_seldom()
    atexit.register(gc.freeze)  # or Python would look for garbage on the way out
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with orderly_shutdown():
            app(prog_name="solo-gm")
    except SoloGmError as error:
        sys.exit("\n".join(map(one_line, str(error).splitlines())))
    except OSError as error:
        sys.exit(
            one_line(f"{error.filename or 'Output'}: {error.strerror}. Check it and try again.")
        )
