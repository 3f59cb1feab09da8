"""Leaving in good order when the window is closed (SIGHUP) or the program is told to stop."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from solo_gm.datafiles.interrupts import ENDINGS

GRACE = 5  # seconds to clear up in


@contextmanager
def orderly_shutdown() -> Iterator[None]:
    """Turns either signal into SystemExit, so that drafts and locks go, and then dies of it."""
    received: list[int] = []

    def leave(number: int, _: object) -> None:
        if received:  # a closed window often sends two
            return
        received.append(number)
        if number != signal.SIGTERM:  # writing to a terminal that has gone would raise errors
            nowhere = os.open(os.devnull, os.O_WRONLY)
            for descriptor in (1, 2):
                os.dup2(nowhere, descriptor)
        if hasattr(signal, "alarm"):
            signal.alarm(GRACE)
        raise SystemExit(128 + number)

    for number in ENDINGS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, leave)
    try:
        yield
    finally:
        stop_at_once()
        if received:
            signal.raise_signal(received[0])


def stop_at_once() -> None:
    """Lets either signal end the program on the spot again, for when nothing needs clearing up."""
    for number in ENDINGS:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
