"""Calling the model during play, and backing off from one that fails."""

import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from solo_gm.assist.errors import Loading, ServerError, Skipped, Unusable
from solo_gm.assist.settings import Settings
from solo_gm.datafiles.prompts import Messages

if TYPE_CHECKING:
    from solo_gm.assist.model import Model

T = TypeVar("T")
# Entered for each wait. It gives a way to tell whether the player has given up.
Waiting = Callable[[], AbstractContextManager[Callable[[], bool]]]
Ask = Callable[[Messages, dict[str, Any]], str]

FIRST_PAUSE, LONGEST_PAUSE = 60, 900  # seconds
MOST_UNUSABLE = 3  # unusable replies in a row, before a job is rested


def unskippable_wait() -> AbstractContextManager[Callable[[], bool]]:
    """A wait that shows nothing and cannot be skipped."""
    return nullcontext(bool)


class Backoff:
    """A pause that starts after `after` failures in a row, and doubles with each one more."""

    def __init__(self, after: int) -> None:
        self.after, self.failures, self.until = after, 0, 0.0

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self.until

    def fail(self) -> None:
        self.failures += 1
        if (beyond := self.failures - self.after) >= 0:
            self.until = time.monotonic() + min(FIRST_PAUSE * 2**beyond, LONGEST_PAUSE)


class ModelLink:
    """Runs jobs on the model. A failure is reported once, and the model is then rested."""

    def __init__(self, settings: Settings, notices: list[str]) -> None:
        self.settings, self.notices = settings, notices
        self.waiting: Waiting = unskippable_wait
        self._server = Backoff(after=1)
        self._jobs: dict[str, Backoff] = defaultdict(lambda: Backoff(after=MOST_UNUSABLE))
        self._ping: Future[Any] | None = None
        self._down = self._told_of_a_drop = False

    @cached_property
    def _model(self) -> "Model":
        from solo_gm.assist.model import Model

        return Model(self.settings)

    def is_ready(self, job: str) -> bool:
        return self._jobs[job].is_over and (not self._down or self._is_back())

    def do(self, job: str, work: Callable[[Ask], T]) -> T | None:
        """Run a job. Returns None if the model is resting, fails or is skipped."""
        if not self.is_ready(job):
            return None
        try:
            with self.waiting() as skipped:
                result = work(partial(self._model.ask, skipped=skipped))
        except Skipped:
            return None
        except ServerError as error:
            self._mark_down(error)
            return None
        except Unusable as fault:
            if not self._told_of_a_drop:
                self.notices.append(f"The model's {job} {fault}, so it was dropped.")
            self._server.failures, self._told_of_a_drop = 0, True
            self._jobs[job].fail()
            return None
        self._server.failures = self._jobs[job].failures = 0
        return result

    def _mark_down(self, error: ServerError) -> None:
        """Mark the server as down, and say so the first time.

        A model that may be loading is back as soon as it answers, unless it fails again.
        """
        first = not self._server.failures
        self._server.fail()
        self._down = True
        if isinstance(error, Loading) and first:
            self._ping = error.ready
            self.notices.append(f"The model's server {error.cause}. Playing on while it loads.")
        elif first:
            self.notices.append(f"The model's server {error.cause}. Playing on without it.")
        elif isinstance(error, Loading):
            error.ready.cancel()

    def _is_back(self) -> bool:
        """Whether a failed server answers again. It is pinged in the background."""
        if self._ping is None:
            # With no client made, no request could be sent at all.
            if self._server.is_over and "_model" in vars(self):
                self._ping = self._model.ping()
        elif self._ping.done():
            self._down, self._ping = isinstance(self._ping.exception(), ServerError), None
            if self._down:
                self._server.fail()
        return not self._down
