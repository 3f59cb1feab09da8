"""Loading the parser and the wording, which the first line would otherwise have to wait for."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Timer

from solo_gm.core.collector import take_as_old
from solo_gm.narration.wording import built_in_wording
from solo_gm.parser.vocabulary import vocabulary

PAUSE = 0.1  # seconds, in which the prompt is drawn, or a script's first line arrives


def warm_up(system: str) -> None:
    import_module("solo_gm.parser.reader")
    vocabulary()
    built_in_wording(system)
    take_as_old()


@contextmanager
def warming_up(system: str) -> Iterator[None]:
    """Warms up on another thread, if the block waits for longer than a pause."""
    timer = Timer(PAUSE, warm_up, [system])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
