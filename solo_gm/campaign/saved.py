"""A turn's saved state, into bytes and back."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic

from pydantic import TypeAdapter, ValidationError

from solo_gm.campaign.bulk import KnownBulk
from solo_gm.campaign.chronicle import Chronicle
from solo_gm.campaign.migrations.upgrade import Upgrader
from solo_gm.campaign.strictness import exactly
from solo_gm.engine.state import Game, codec
from solo_gm.journal.records import with_version
from solo_gm.narration.narrator import Decks
from solo_gm.rulebooks.protocol import Party


@dataclass
class Saved(Generic[Party]):
    game: Game[Party]
    decks: Decks
    chronicle: Chronicle = field(default_factory=Chronicle)


# Each field has a codec of its own, so that the game's, which is slow to build, is the engine's.
_DECKS, _CHRONICLE = TypeAdapter(Decks), TypeAdapter(Chronicle)
_GAME_KEY, _DECKS_KEY, _CHRONICLE_KEY = with_version(b'{"game":'), b',"decks":', b',"chronicle":'


def written(saved: Saved[Any], party_type: Any) -> bytes:
    parts = (
        *(_GAME_KEY, codec(party_type).dump_json(saved.game)),
        *(_DECKS_KEY, _DECKS.dump_json(saved.decks)),
        *(_CHRONICLE_KEY, _CHRONICLE.dump_json(saved.chronicle), b"}"),
    )
    return b"".join(parts)


class StateReader:
    """Reads one campaign's states. Each must have just the keys and values that would be saved."""

    def __init__(self, upgrader: Upgrader, party_type: Any) -> None:
        self._upgrader, self._party_type = upgrader, party_type
        self._bulk = KnownBulk()

    def read(self, state: bytes) -> Saved[Any]:
        if state.startswith(_GAME_KEY):
            lean, cut = self._bulk.cut_from(state)
            if saved := self._as_written(lean):
                self._bulk.complete(saved.game, cut, codec(self._party_type))
                return saved
        return exactly(_whole(self._party_type), self._upgrader.state(state))

    def _as_written(self, state: bytes) -> Saved[Any] | None:
        """The state, if it would be written as the same bytes. Any other needs a closer look."""
        rest, _, chronicle = state[len(_GAME_KEY) : -1].rpartition(_CHRONICLE_KEY)
        game, _, decks = rest.rpartition(_DECKS_KEY)
        with suppress(ValidationError):
            saved = Saved(
                codec(self._party_type).validate_json(game),
                _DECKS.validate_json(decks),
                _CHRONICLE.validate_json(chronicle),
            )
            if written(saved, self._party_type) == state:
                return saved
        return None


@cache
def _whole(party_type: Any) -> TypeAdapter[Saved[Any]]:
    return TypeAdapter(Saved[party_type])
