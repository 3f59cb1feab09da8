"""Showing a reply that may have to wait, part of the way through, for a model's prose."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from solo_gm.datafiles.messages import say
from solo_gm.narration import layout
from solo_gm.narration.lines import Line


def show_in_parts(parts: Iterable[list[Line]], show: Callable[[list[Line]], None]) -> None:
    """Print a reply's parts as they come, spaced as if they had come all at once."""
    last = None
    for part in filter(None, parts):
        if last and layout.gap_between(last, part[0]):
            print()
        show(part)
        sys.stdout.flush()
        last = part[-1]
    print(flush=True)


@contextmanager
def skippable() -> Iterator[Callable[[], bool]]:
    """Catch Ctrl-C during a wait, and yield a function that says if it was pressed.

    It raises nothing, so it cannot break into the saving or showing of a turn.
    """
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield lambda: bool(pressed)
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def skippable_with_a_sign() -> Iterator[Callable[[], bool]]:
    """Like `skippable`, and show "thinking..." while it lasts."""
    with skippable() as skipped:
        sign = "  " + say("terminal.thinking")
        print(sign, end="", flush=True)
        try:
            yield skipped
        finally:
            print("\r" + " " * len(f"{say('terminal.thinking')}^C") + "\r", end="", flush=True)
