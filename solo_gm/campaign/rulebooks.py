"""The rulebooks that can be played. A new one is a folder under rules/ and an entry here."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from solo_gm.rulebooks.protocol import Ruleset

T = TypeVar("T")


def _fable() -> Ruleset[Any]:
    from solo_gm.rulebooks.fable.rulebook import Fable

    return Fable()


def _querulents() -> Ruleset[Any]:
    from solo_gm.rulebooks.querulents.bidder.bidder import bidders
    from solo_gm.rulebooks.querulents.rulebook import Querulents

    return Querulents(bidders)


_LOADERS = {"fable": _fable, "querulents": _querulents}
FIRST_ADVENTURES = {"fable": "the-salt-stair", "querulents": "the-goblin-toll"}


class _BySystem(Mapping[str, T]):
    """A game starts sooner for loading only its own rulebook."""

    def __init__(self, load: Callable[[str], T]) -> None:
        self._load = cache(load)

    def __getitem__(self, system: str) -> T:
        return self._load(system)

    def __iter__(self) -> Iterator[str]:
        return iter(_LOADERS)

    def __len__(self) -> int:
        return len(_LOADERS)


RULEBOOKS = _BySystem(lambda system: _LOADERS[system]())
LEXICONS = _BySystem(lambda system: RULEBOOKS[system].lexicon)
