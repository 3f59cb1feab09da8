"""Showing long text a screen at a time."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from itertools import chain, islice

from solo_gm.cli.options import on_a_terminal
from solo_gm.core.text import excerpt

_NOT_FOUND = 9009 if sys.platform == "win32" else 127  # the shell's status for a missing program


def page(rows: Iterable[str]) -> None:
    """Print rows, through a pager if they overflow a terminal's screen."""
    rows, height = iter(rows), shutil.get_terminal_size().lines
    start = list(islice(rows, height if on_a_terminal() else 0))
    command = os.environ.get("PAGER", "less" if shutil.which("less") else None)
    if len(start) < max(height, 1) or command == "":
        for row in chain(start, rows):
            print(row)
    elif command is None:
        _page_here([*start, *rows], height)
    else:
        _page_with(command, [*start, *rows], height)


def _page_with(command: str, rows: list[str], height: int) -> None:
    environment = {"LESS": "-R", "LESSCHARSET": "utf-8", **os.environ}
    with subprocess.Popen(command, shell=True, stdin=subprocess.PIPE, env=environment) as pager:
        text: bytes | None = "\n".join([*rows, ""]).encode(errors="replace")
        while pager.returncode is None:
            try:
                pager.communicate(text)
            except KeyboardInterrupt:  # Ctrl-C is the pager's, which has the terminal
                text = None
    if pager.returncode == _NOT_FOUND:
        print(f"PAGER names {excerpt(command)}, which was not found.", file=sys.stderr)
        _page_here(rows, height)


def _page_here(rows: list[str], height: int) -> None:
    """Page without another program. Windows has only `more`, which garbles Unicode."""
    screenful = max(height - 1, 1)
    for start in range(0, len(rows), screenful):
        if start:
            print("-- Enter for more, q to stop -- ", end="", flush=True)
            if sys.stdin.readline().lower()[:1] in ("q", ""):
                return
        print("\n".join(rows[start : start + screenful]))
