"""Printing from a command."""

from solo_gm.narration import layout
from solo_gm.narration.lines import Line
from solo_gm.repl.screen import screen_width, show


def print_lines(lines: list[Line]) -> None:
    show(lines)


def print_table(rows: list[list[str]]) -> None:
    """Prints rows in columns, even off a terminal."""
    print(layout.columns(rows, screen_width()), flush=True)
