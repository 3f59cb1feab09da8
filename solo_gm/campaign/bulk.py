"""Loading one state after another without reading again the large parts that they share."""

from typing import Any

from pydantic import TypeAdapter

from solo_gm.engine.state import BULK, Game

_WORLD = b'"world":{'
_LEAST = 500  # bytes. A shorter text saves nothing, and might stand elsewhere in a state too


class KnownBulk:
    """The world's large fields as they were last loaded, with the text that each was stored as."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[bytes, Any]] = {}

    def cut_from(self, state: bytes) -> tuple[bytes, list[str]]:
        """The state with each field emptied that is byte for byte as known, and their names."""
        kept, cut, start, searched = [], [], 0, state.find(_WORLD)
        for name in filter(self._known.__contains__, BULK):
            key, text = _key(name), self._known[name][0]
            at = state.find(key, searched) + len(key)
            if at >= len(key) and state.startswith(text, at):
                kept.append(state[start : at + 1])  # the brackets stay
                start = searched = at + len(text) - 1
                cut.append(name)
        return b"".join([*kept, state[start:]]), cut

    def complete(self, game: Game[Any], cut: list[str], codec: TypeAdapter[Game[Any]]) -> None:
        """Puts back the fields that were cut, and learns the others."""
        for name, copy in BULK.items():
            if name in cut:
                setattr(game.world, name, copy(self._known[name][1]))
            elif value := getattr(game.world, name):
                alone = codec.dump_json(game, include={"world": {name}})
                if len(text := alone.partition(_key(name))[2].removesuffix(b"}}")) >= _LEAST:
                    self._known[name] = text, copy(value)


def _key(name: str) -> bytes:
    return f'"{name}":'.encode()
