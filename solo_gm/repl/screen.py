"""Printing lines: in colour and columns where the terminal has them, and else as plain text."""

import os
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line

if TYPE_CHECKING:  # piped play starts sooner without them
    from rich.console import Console
    from rich.text import Text

NARROWEST, WIDEST = 30, 100

# The terminal's own colours, and of those only the ones that read on light and dark alike.
_STYLES = {
    Kind.HEADING: "bold",
    Kind.TITLE: "bold",
    Kind.PROMPT: "bold",
    Kind.COMMAND: "bold",
    Kind.READING: "dim",
    Kind.COLUMNS: "dim",
    Kind.SUMS: "cyan",
    Kind.TIP: "green",
    Kind.NOTICE: "magenta",
}
_ASIDE = "not bold cyan"
# A bar turns red at about a quarter.
_BARS = {"■+": "green", "(?<![■□])(■(?=□{3})|■{2,3}(?=□{7}))": "red", "□+": "dim"}
_MARKS = {
    Kind.HEADING: {"─+": "not bold dim", "●+": "red"},
    Kind.SUMS: {r"\bsuccess$": "bold green", r"\bfailure$": "bold red"},
    Kind.DRAWING: {"◆.*?(?=  |$)": "bold", "○.*": "dim"},
    Kind.ROW: _BARS,
    Kind.POOLS: _BARS,
}


def screen_width() -> int | None:
    """The width to wrap to, or None when the output is not a terminal."""
    if not sys.stdout.isatty():
        return None
    return max(NARROWEST, min(shutil.get_terminal_size().columns - 1, WIDEST))


def can_draw() -> bool:
    """Whether the output is a terminal that wants colours and drawings."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return sys.stdout.isatty() and not plain


def styled(lines: Iterable[Line], width: int) -> "Text":
    """Lay lines out with colours. Their text is never read as markup."""
    from rich.text import Text

    rows = []
    for kind, (text, *aside) in layout.rows(lines, width):
        row = Text(text)
        row.stylize(_STYLES.get(kind, ""))
        if kind is Kind.MENU:
            row.highlight_regex(r"(?<=  )\d+(?= [^\W\d])", "bold")
        row.append("".join(aside), _ASIDE)
        for pattern, style in _MARKS.get(kind, {}).items():
            row.highlight_regex(pattern, style)
        rows.append(row)
    return Text("\n").join(rows)


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(highlight=False, soft_wrap=True)


def show(lines: Iterable[Line], plain: bool = False) -> None:
    width = screen_width()
    if width and can_draw() and not plain:
        _console().print(styled(lines, width))
    else:
        print(layout.text(lines, width), flush=True)
