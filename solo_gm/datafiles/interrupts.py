"""Keeping Ctrl-C, a closed window and SIGTERM from breaking into work that must be finished."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A closed window sends SIGHUP, which Windows lacks.
ENDINGS = tuple(getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name))


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Delays Ctrl-C, SIGHUP and SIGTERM until the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python runs handlers in the main thread alone
        return
    arrived: list[int] = []
    handlers = {}
    try:
        for number in (*ENDINGS, signal.SIGINT):
            handlers[number] = signal.signal(number, lambda number, _: arrived.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(arrived):
            signal.raise_signal(number)


@contextmanager
def ctrl_c_ignored() -> Iterator[None]:
    """Ignores Ctrl-C, for play at a keyboard: a turn that is saved must also be shown."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
