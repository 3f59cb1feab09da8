"""Making things small: compression, and a state as its differences from an earlier one."""

import json
import zlib
from functools import cached_property
from itertools import accumulate

from pydantic_core import from_json

from solo_gm.journal.errors import Unreadable

MAX_BYTES = 8_000_000  # of any one thing, once unpacked
_LARGE = 500_000  # bytes, from which a turn would be kept waiting for the best compression
_STRIDES = (256, 16, 1)  # parts compared at once, since most of a state is unchanged


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1 if len(data) > _LARGE else zlib.Z_DEFAULT_COMPRESSION)


def unpack(packed: object) -> bytes:
    if not isinstance(packed, bytes):
        raise Unreadable
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, MAX_BYTES)
    except zlib.error:
        raise Unreadable from None
    if not unpacker.eof:
        raise Unreadable
    return data


class Base:
    """A state, cut at its commas. Any other is rebuilt from it exactly, in one step."""

    def __init__(self, state: bytes) -> None:
        self.state = state

    @cached_property
    def _parts(self) -> list[bytes]:
        return self.state.split(b",")

    @cached_property
    def _places(self) -> dict[bytes, int]:
        return dict(zip(reversed(self._parts), reversed(range(len(self._parts))), strict=True))

    @cached_property
    def _offsets(self) -> list[int]:
        """Where each part starts, less the commas before it."""
        return list(accumulate(map(len, self._parts), initial=0))

    def changes_to(self, state: bytes) -> bytes:
        parts, known, places = state.split(b","), self._parts, self._places
        changes: list[str | tuple[int, int]] = []
        at = expected = 0
        while at < len(parts):
            in_step = known[expected : expected + 1] == [parts[at]]
            start = expected if in_step else places.get(parts[at], len(known))
            count, most = 0, min(len(parts) - at, len(known) - start)
            for stride in _STRIDES:
                while count + stride <= most and (
                    parts[at + count : at + count + stride]
                    == known[start + count : start + count + stride]
                ):
                    count += stride
            first, past = (self._offsets[each] + each for each in (start, start + count))
            changes.append((first, past - first - 1) if count else parts[at].decode())
            at, expected = at + (count or 1), start + count if count else expected + 1
        return pack(json.dumps(changes, separators=(",", ":")).encode())

    def with_changes(self, packed: bytes) -> bytes:
        changes, runs, size = from_json(unpack(packed), cache_strings=False), [], 0
        for change in changes if isinstance(changes, list) else [None]:
            match change:
                case str():
                    run = change.encode()
                case [int() as start, int() as count] if start >= 0 and count >= 0:
                    run = self.state[start : start + count]
                case _:
                    raise Unreadable
            if (size := size + len(run) + 1) > MAX_BYTES:
                raise Unreadable
            runs.append(run)
        return b",".join(runs)
