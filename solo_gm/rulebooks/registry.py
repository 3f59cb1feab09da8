"""Finds the rulebooks, which are the sub-packages of this package, and loads their modules.

A module is imported only when it is asked for, so a game loads no rulebook but its own.
"""

import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from solo_gm import rulebooks
from solo_gm.rulebooks.about import About

if TYPE_CHECKING:
    from solo_gm.rulebooks.protocol import Ruleset
    from solo_gm.rulebooks.terms import Lexicon

T = TypeVar("T")


@cache
def _found() -> dict[str, About]:
    names = [each.name for each in pkgutil.iter_modules(rulebooks.__path__) if each.ispkg]
    found = {name: import_module(f"{rulebooks.__name__}.{name}").ABOUT for name in names}
    return dict(sorted(found.items(), key=lambda each: (each[1].order, each[0])))


def part(system: str, name: str) -> ModuleType:
    """The module of this name in a rulebook's folder."""
    return import_module(f"{rulebooks.__name__}.{system}.{name}")


@cache
def optional_part(system: str, name: str) -> ModuleType | None:
    """The module of this name in a rulebook's folder, or None if it has none."""
    return part(system, name) if find_spec(f"{rulebooks.__name__}.{system}.{name}") else None


class _BySystem(Mapping[str, T]):
    """One value for each rulebook, loaded when it is first looked up."""

    def __init__(self, load: Callable[[str], T]) -> None:
        self._load = cache(load)

    def __getitem__(self, system: str) -> T:
        if system not in _found():
            raise KeyError(system)
        return self._load(system)

    def __contains__(self, system: object) -> bool:
        return system in _found()

    def __iter__(self) -> Iterator[str]:
        return iter(_found())

    def __len__(self) -> int:
        return len(_found())


ABOUT: Mapping[str, About] = _BySystem(lambda system: _found()[system])
RULEBOOKS: Mapping[str, "Ruleset[Any]"] = _BySystem(lambda system: part(system, "rulebook").RULES)
LEXICONS: Mapping[str, "Lexicon"] = _BySystem(lambda system: RULEBOOKS[system].lexicon)
