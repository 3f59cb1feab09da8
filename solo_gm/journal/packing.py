"""Making things small: compression, and a state as its differences from an earlier one."""

import json
import zlib
from itertools import accumulate

from pydantic_core import from_json

from solo_gm.journal.errors import Unreadable

MAX_BYTES = 8_000_000  # of any one thing, once unpacked
_LARGE = 500_000  # bytes, from which a turn would be kept waiting for the best compression
_PROBE = 200  # bytes, by which the middle of a state is found in its base
_STRIDES = (16, 1)  # parts compared at once, since most of a state is unchanged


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


def _alike(one: bytes, other: bytes) -> int:
    """How many bytes the two start with in common."""
    view, count, most = memoryview(other), 0, min(len(one), len(other))
    stride = most
    while stride:
        if count + stride <= most and one.startswith(view[count : count + stride], count):
            count += stride
        else:
            stride //= 2
    return count


def _in_parts(state: bytes, base: bytes) -> tuple[list[bytes], list[bytes]]:
    """Both, cut at their commas. A stretch that they share around the middle stays in one part.

    That stretch is most of a long campaign's state, which then need not be compared part by part.
    """
    middle = len(state) // 2
    if (found := base.find(state[middle : middle + _PROBE])) >= 0:
        start = state.find(b",", middle - _alike(state[:middle][::-1], base[:found][::-1]))
        stop = state.rfind(b",", 0, middle + _alike(state[middle:], base[found:]))
        if 0 <= start < stop:
            shared, shift = state[start + 1 : stop], found - middle
            return (
                [*state[:start].split(b","), shared, *state[stop + 1 :].split(b",")],
                [*base[: start + shift].split(b","), shared, *base[stop + shift + 1 :].split(b",")],
            )
    return state.split(b","), base.split(b",")


class Base:
    """A state from which any other is rebuilt exactly, in one step."""

    def __init__(self, state: bytes) -> None:
        self.state = state

    def changes_to(self, state: bytes) -> bytes:
        parts, known = _in_parts(state, self.state)
        places = dict(zip(reversed(known), reversed(range(len(known))), strict=True))
        offsets = list(accumulate(map(len, known), initial=0))  # less the commas before each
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
            first, past = offsets[start] + start, offsets[start + count] + start + count
            changes.append((first, past - first - 1) if count else parts[at].decode())
            at, expected = at + (count or 1), start + count if count else expected + 1
        return pack(json.dumps(changes, separators=(",", ":")).encode())

    def with_changes(self, packed: bytes) -> bytes:
        changes, runs, size = from_json(unpack(packed), cache_strings=False), [], 0
        if not isinstance(changes, list):
            raise Unreadable
        try:
            for change in changes:
                if isinstance(change, str):  # text to put in
                    run = change.encode()
                else:  # or a run of the base's bytes to copy
                    start, count = change
                    if start < 0 or count < 0:
                        raise Unreadable
                    run = self.state[start : start + count]
                if (size := size + len(run) + 1) > MAX_BYTES:
                    raise Unreadable
                runs.append(run)
        except TypeError:
            raise Unreadable from None
        return b",".join(runs)
