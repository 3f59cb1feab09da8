"""Loading one state after another without reading again the large parts that they share."""

from typing import Any

from pydantic_core import to_json

from solo_gm.core.events import Facts
from solo_gm.engine.state import BULK
from solo_gm.engine.world.model import World
from solo_gm.journal.records import with_version

_PRESENT_FORMAT = with_version(b"{")
_LEAST = 500  # bytes. A shorter text saves nothing, and might stand elsewhere in a state too


class KnownBulk:
    """The world's large fields as they were last loaded, with the text that each was stored as."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[bytes, Any]] = {}

    def cut_from(self, state: bytes) -> tuple[bytes, list[str]]:
        """The state with each field emptied that is byte for byte as known, and their names."""
        cut = []
        if state.startswith(_PRESENT_FORMAT):  # a migration needs the whole
            for name, (text, _) in self._known.items():
                key = _key(name)
                at = state.find(key, state.find(_key("world"))) + len(key)
                if at >= len(key) and state.startswith(text, at):
                    state = state[: at + 1] + state[at + len(text) - 1 :]  # the brackets stay
                    cut.append(name)
        return state, cut

    def complete(self, world: World, cut: list[str], stored: Facts) -> None:
        """Puts back the fields that were cut, and learns the others from the world as stored."""
        for name, copy in BULK.items():
            if name in cut:
                setattr(world, name, copy(self._known[name][1]))
            elif len(text := to_json(stored[name])) >= _LEAST:
                self._known[name] = text, copy(getattr(world, name))


def _key(name: str) -> bytes:
    return f'"{name}":'.encode()
