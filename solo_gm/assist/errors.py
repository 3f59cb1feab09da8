"""Errors in using a model. They never quote the server, whose messages may hold the key."""

from concurrent.futures import Future
from typing import Any

from solo_gm.core.errors import SoloGmError


class ServerError(SoloGmError):
    """The server gave no reply that could be read."""

    def __init__(self, cause: str, fix: str, status: int = 0) -> None:
        super().__init__(f"The model's server {cause}. {fix}")
        self.cause, self.fix, self.status = cause, fix, status


class Loading(ServerError):
    """The server is slow or unavailable, as one is while it loads its model.

    `ready` is done when it has answered after all, or has been given up on.
    """

    def __init__(self, cause: str, fix: str, ready: Future[Any]) -> None:
        super().__init__(cause, fix)
        self.ready = ready


class Unusable(Exception):
    """The model's reply cannot be used. The message completes a sentence: "The reply ..."."""


class Skipped(Exception):
    """The player gave up waiting for the model."""


_KEY = "Check the key, and name its variable with solo-gm ai on URL MODEL --key-env NAME."
_STATUSES = {
    401: ("wants a key, or another one", _KEY),
    402: ("says that your account is out of credit", "Add some, or turn on another model."),
    403: ("does not allow this key or model", _KEY),
    404: ("has no such model or address", "Check both. Most addresses end in /v1."),
    429: ("is busy, or your quota is spent", "Wait a while, or check your account."),
    503: ("is unavailable", "Look at its log, and try again."),
}
_CLASSES = {
    3: ("redirects, which is not followed", "Give the address that it moved to."),
    4: ("refused the request", "Check that the model is one for chat."),
    5: ("has a fault", "Look at its log, and try again."),
}


def for_status(status: int) -> ServerError:
    cause, fix = _STATUSES.get(status) or _CLASSES.get(status // 100, _CLASSES[5])
    return ServerError(f"{cause} ({status})", fix, status)


def not_a_chat_reply() -> ServerError:
    """The error for a response that is not a chat reply."""
    fix = "Check that the address is that of an OpenAI-compatible API. Most end in /v1."
    return ServerError("sent something that is not a chat reply", fix)
