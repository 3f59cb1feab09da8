"""Blocking calls to a model. Requests run on a thread, so that a wait can always be given up."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from solo_gm.assist.client import Client
from solo_gm.assist.errors import Loading, ServerError, Skipped, Unusable
from solo_gm.assist.settings import LONGEST_WAIT, Settings
from solo_gm.datafiles.prompts import Messages

T = TypeVar("T")

FIRST_RETRY, LONGEST_RETRY = 1.0, 30.0  # seconds between tries of a server that says it is loading
_POLL_INTERVAL = 0.05  # seconds between looks at whether the player has had enough
_UNAVAILABLE = 503
_TOO_SLOW = "Use a smaller model, or a longer --timeout."


class Model:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._client = settings, Client(settings)
        self._has_answered = False
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def ask(
        self, messages: Messages, options: dict[str, Any], skipped: Callable[[], bool] = bool
    ) -> str:
        reply = self._wait_for(self._start(self._client.chat(messages, options)), skipped)
        self._has_answered = True
        if self.settings.gives_key_away(reply):
            raise Unusable("had the key in it")
        return reply

    def names(self) -> list[str]:
        """The names of the models that the server lists."""
        listed = self._wait_for(self._start(self._client.models()), bool)
        return [name for name in listed if not self.settings.gives_key_away(name)]

    def ping(self) -> Future[None]:
        """Start a tiny request, without waiting for it."""
        return self._start(self._client.ping())

    def _start(self, request: Coroutine[Any, Any, T]) -> Future[T]:
        async def in_time() -> T:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    return await request
            except TimeoutError:
                raise ServerError(f"took more than {LONGEST_WAIT} s", _TOO_SLOW) from None

        return asyncio.run_coroutine_threadsafe(in_time(), self._loop)

    def _wait_for(self, future: Future[T], skipped: Callable[[], bool]) -> T:
        """Wait for a request's result, until it is skipped or times out.

        A slow request is left running, as Ollama stops loading a model if we hang up.
        """
        deadline = time.monotonic() + self.settings.timeout
        while not wait([future], _POLL_INTERVAL).done:
            if skipped():
                if self._has_answered:
                    future.cancel()  # which hangs up, so that the server stops writing
                raise Skipped
            if time.monotonic() >= deadline:
                raise Loading(f"took more than {self.settings.timeout:g} s", _TOO_SLOW, future)
        try:
            return future.result()
        except ServerError as error:
            if error.status != _UNAVAILABLE:
                raise
            raise Loading(error.cause, error.fix, self._start(self._until_loaded())) from None

    async def _until_loaded(self) -> None:
        pause = FIRST_RETRY
        while True:
            await asyncio.sleep(pause)
            try:
                return await self._client.ping()
            except ServerError as error:
                if error.status != _UNAVAILABLE:
                    raise
            pause = min(2 * pause, LONGEST_RETRY)
