"""Errors whose message is meant for the player: it names the cause and the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class SoloGmError(Exception):
    """An error that the player can put right. It is shown without a traceback."""


class Refusal(SoloGmError):
    """A command that cannot be played now. Nothing has changed."""

    def __init__(self, reason: str, understood: str | None = None, show_menu: bool = False) -> None:
        super().__init__(reason)
        self.understood = understood
        self.show_menu = show_menu  # the reason leads into the list of choices


@contextmanager
def understood_as(command: str) -> Iterator[None]:
    """Marks a refusal with the command that the line was taken for."""
    try:
        yield
    except Refusal as refusal:
        refusal.understood = command
        raise
