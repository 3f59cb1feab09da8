"""A campaign's documents, each read from its file when it is wanted."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager

from sqlalchemy import Connection, bindparam, insert
from sqlmodel import col, select

from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.journal.errors import Unreadable
from solo_gm.journal.packing import MAX_BYTES, pack, unpack
from solo_gm.journal.schema import Document

GENERATED = "generated/"
_PAST_GENERATED = "generated0"  # the first name to sort after them all

_NAME = col(Document.name)
_BODY = select(Document.body).where(bindparam("name") == _NAME)
_LISTED = [
    select(_NAME).where(span).order_by(_NAME)
    for span in (_NAME < GENERATED, _NAME >= _PAST_GENERATED)
]


class Documents(Mapping[str, str]):
    """The documents by name.

    Generated adventures can be read but are not listed, since a long campaign has thousands.
    """

    def __init__(self, reading: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._reading = reading

    def __getitem__(self, name: str) -> str:
        with self._reading() as connection:
            if (text := _text(connection, name)) is None:
                raise KeyError(name)
            return text

    def __iter__(self) -> Iterator[str]:
        with self._reading() as connection:
            found = [name for span in _LISTED for name in connection.scalars(span).all()]
        return map(str, found)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _text(connection: Connection, name: str) -> str | None:
    body = connection.scalar(_BODY, {"name": name})
    try:
        return None if body is None else unpack(body).decode()
    except ValueError:
        raise Unreadable from None


def keep(connection: Connection, documents: Mapping[str, str]) -> None:
    """Stores documents. A name keeps one text for good, since other turns may rely on it."""
    for name, text in documents.items():
        kept, data = _text(connection, name), text.encode()
        if len(data) >= MAX_BYTES:
            raise Refusal(f"{excerpt(name)} is over {MAX_BYTES:,} bytes. Split it up.")
        if kept is None:
            connection.execute(insert(Document), {"name": name, "body": pack(data)})
        elif kept != text:
            raise Refusal(f"This campaign has a different {excerpt(name)}. Use another name.")
