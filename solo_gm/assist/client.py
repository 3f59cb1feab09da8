"""Requests to an OpenAI-compatible server. Nothing else imports openai or opens a socket."""

import os
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import httpx2
from pydantic import BaseModel, Field

from solo_gm.assist.errors import ServerError, Unusable, for_status, not_a_chat_reply
from solo_gm.assist.settings import Settings
from solo_gm.datafiles.prompts import Messages

if TYPE_CHECKING:
    from openai import AsyncOpenAI

T = TypeVar("T")

MAX_BYTES = 200_000  # of a reply
MAX_LISTING = 5_000_000  # a gateway may list a thousand models, with their prices
CONNECTING = 5  # seconds
_PING = [{"role": "user", "content": "Reply with the word: ready"}]


class _Chunk(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Chunk | str] | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None

    @property
    def cut_off(self) -> bool:
        return self.finish_reason == "length"

    @property
    def text(self) -> str:
        """The answer, without the reasoning that some servers leave in it."""
        content = (self.message and self.message.content) or ""
        chunks = [content] if isinstance(content, str) else content
        texts = (c if isinstance(c, str) else c.text if c.type == "text" else "" for c in chunks)
        return "".join(texts).rpartition("</think>")[2].strip()


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Model(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Model]


class Client:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._left_out: set[str] = set()  # the options that this model has done better without
        key = settings.key
        with _without_openai_variables():
            import openai

            self._api = _connect(settings, key)
        self._headers = {} if key else {"Authorization": openai.omit}

    async def chat(self, messages: Messages, options: dict[str, Any]) -> str:
        return await _explaining(self._whole_reply(messages, options))

    async def ping(self) -> None:
        """Send a tiny request. Any chat reply will do."""
        options = {} if self._left_out else {"max_tokens": 8}
        await _explaining(self._complete(_PING, options))

    async def models(self) -> list[str]:
        async def listed() -> list[str]:
            reply = await self._api.models.with_raw_response.list(extra_headers=self._headers)
            return [each.id for each in _Listing.model_validate_json(reply.content).data]

        return await _explaining(listed())

    async def _whole_reply(self, messages: Messages, options: dict[str, Any]) -> str:
        """Send a request, and once more if its options were refused or the reply was cut off.

        Some models refuse a temperature, and some spend all their tokens on reasoning.
        """
        options = {key: each for key, each in options.items() if key not in self._left_out}
        try:
            choice = await self._complete(messages, options)
            if not choice.cut_off:
                return choice.text
            blamed = {"max_tokens"}
        except ServerError as error:
            if error.status not in (400, 422) or not options:
                raise
            blamed = set(options)
        choice = await self._complete(messages, {k: options[k] for k in options.keys() - blamed})
        if choice.cut_off:
            raise Unusable("ran on too long")
        self._left_out |= blamed
        return choice.text

    async def _complete(self, messages: Any, options: dict[str, Any]) -> _Choice:
        reply = await self._api.chat.completions.with_raw_response.create(
            model=self.settings.model, messages=messages, extra_headers=self._headers, **options
        )
        return _Completion.model_validate_json(reply.content).choices[0]


async def _explaining(request: Awaitable[T]) -> T:
    """Await a request, turning its failures into ServerError."""
    import openai

    try:
        return await request
    except (openai.OpenAIError, httpx2.HTTPError, OSError) as error:
        raise _explained(error.__cause__ or error) from None
    except ValueError:
        raise not_a_chat_reply() from None


def _explained(error: BaseException) -> ServerError:
    if isinstance(error, ServerError):
        return error
    if isinstance(error, httpx2.ReadError | httpx2.RemoteProtocolError):
        return ServerError("broke off its reply", "Look at its log, and check http against https.")
    if "SSL" in str(error):
        return ServerError("has no secure connection to be trusted", "Check http against https.")
    return ServerError("cannot be reached", "Start it, or check the address.")


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """Hide the OPENAI_* environment variables.

    The library reads a dozen, on import too, and no argument turns them all off.
    """
    names = [name for name in os.environ if name.upper().startswith("OPENAI_")]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _connect(settings: Settings, key: str) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    try:
        http = httpx2.AsyncClient(
            follow_redirects=False,
            trust_env=not settings.is_nearby,  # a proxy has no business with a local server
            limits=httpx2.Limits(max_keepalive_connections=0),  # a stale one would need a retry
            event_hooks={"response": [_limit_response]},
        )
        return AsyncOpenAI(
            base_url=settings.url,
            api_key=key or "none",
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECTING),
            default_headers={"Accept-Encoding": "identity"},
            http_client=http,
        )
    except (ValueError, ImportError, OSError, httpx2.InvalidURL):
        fix = "Check the address, and any proxy or certificate variables."
        raise ServerError("cannot be reached", fix) from None


async def _limit_response(response: httpx2.Response) -> None:
    """Limit a response's size, and refuse an error or a compressed one unread.

    An error's body may echo the key, and a compressed body could unpack to any size.
    """
    if not response.is_success:
        raise for_status(response.status_code)
    if response.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise not_a_chat_reply()
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    most = MAX_LISTING if response.request.method == "GET" else MAX_BYTES
    response.stream = _Capped(response.stream, most)


class _Capped(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, most: int) -> None:
        self._stream, self._left = stream, most

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._left -= len(chunk)
            if self._left < 0:
                raise ServerError("sent far too much", "Check the address and the model.")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
