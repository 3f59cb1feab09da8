"""Blocking calls to a model. Requests run on a thread, so that a wait can always be given up."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from solo_gm.assist.client import Client
from solo_gm.assist.errors import Skipped, Unusable
from solo_gm.assist.settings import Settings
from solo_gm.datafiles.prompts import Messages

T = TypeVar("T")

_POLL_INTERVAL = 0.05  # seconds between looks at whether the player has had enough
_PING = [{"role": "user", "content": "Reply with the word: ready"}]


class Model:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._client = settings, Client(settings)
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def ask(
        self, messages: Messages, options: dict[str, Any], skipped: Callable[[], bool] = bool
    ) -> str:
        reply = _wait_for(self._start(self._client.chat(messages, options)), skipped)
        if self.settings.gives_key_away(reply):
            raise Unusable("had the key in it")
        return reply

    def names(self) -> list[str]:
        """The names of the models that the server lists."""
        listed = _wait_for(self._start(self._client.models()), bool)
        return [name for name in listed if not self.settings.gives_key_away(name)]

    def ping(self) -> Future[str]:
        """Start a tiny request, without waiting for it."""
        return self._start(self._client.chat(_PING, {"max_tokens": 8}))

    def _start(self, request: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(request, self._loop)


def _wait_for(future: Future[T], skipped: Callable[[], bool]) -> T:
    try:
        while not skipped():
            if wait([future], _POLL_INTERVAL).done:
                return future.result()
        raise Skipped
    finally:
        future.cancel()  # which hangs up, so that the server stops writing
