"""A turn's record (its action, events and lines) and its retelling, into bytes and back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ConfigDict, NonNegativeInt, TypeAdapter
from pydantic_core import from_json

from solo_gm.core.actions import Action
from solo_gm.core.events import Facts
from solo_gm.journal.formats import FORMAT, take_version
from solo_gm.journal.packing import pack, unpack
from solo_gm.narration.lines import Kind, Line

# Given a turn as plain JSON and the format that it is in, it brings the turn up to date in place.
Upgrade = Callable[[dict[str, Any], int], None]


@dataclass(frozen=True)
class Caption:
    """A turn's move, as a reader is shown it."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    text: str
    own: bool = False  # they are the player's own words


@dataclass(frozen=True)
class TurnRecord:
    __pydantic_config__ = ConfigDict(extra="forbid")

    events: list[Facts]
    lines: list[Line]
    action: Action | None  # the opening has none
    typed: str | None  # the line as the player wrote it
    reworded: Caption | None = None  # what is shown in place of the command


@dataclass(frozen=True)
class Retold:
    """Paragraphs that were shown in place of the turn's lines from `start` up to `stop`."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    start: NonNegativeInt
    stop: NonNegativeInt
    paragraphs: list[str]

    @property
    def lines(self) -> list[Line]:
        return [Line(Kind.RETOLD, each) for each in self.paragraphs]


_RECORD, _RETOLD = TypeAdapter(TurnRecord), TypeAdapter(Retold)


def with_version(stored: bytes) -> bytes:
    """A JSON object, with the present format as its first key."""
    return b'{"version":%d,%b' % (FORMAT, stored.removeprefix(b"{"))


def pack_record(record: TurnRecord) -> bytes:
    return pack(with_version(_RECORD.dump_json(record, exclude_defaults=True)))


def unpack_record(packed: bytes, command: str, upgrade: Upgrade) -> TurnRecord:
    data = from_json(unpack(packed))
    if isinstance(data, list):  # format 1 stored a pair
        data = dict(zip(("events", "lines"), data, strict=True))
    version = take_version(data)
    if "command" in data:
        raise ValueError("the command is not kept in the record")
    data["command"] = command
    upgrade(data, version)
    del data["command"]
    return _RECORD.validate_python(data)


def pack_retold(retold: Retold) -> bytes:
    return pack(with_version(_RETOLD.dump_json(retold)))


def unpack_retold(packed: bytes, upgrade: Upgrade) -> Retold:
    data = from_json(unpack(packed))
    upgrade(data, take_version(data))
    return _RETOLD.validate_python(data)
