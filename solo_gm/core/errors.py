"""Errors whose message is meant for the player: it names the cause and the fix."""


class SoloGmError(Exception):
    """An error that the player can put right. It is shown without a traceback."""


class Refusal(SoloGmError):
    """A command that cannot be played now. Nothing has changed."""

    def __init__(self, reason: str, understood: str | None = None) -> None:
        super().__init__(reason)
        self.understood = understood
