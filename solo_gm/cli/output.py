"""Printing from a command."""

from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import screen_width


def print_lines(lines: list[Line]) -> None:
    print(layout.text(lines, screen_width()), flush=True)


def print_table(rows: list[list[str]]) -> None:
    print_lines([Line(Kind.ROW, "\t".join(row)) for row in rows])
