"""Finds a rulebook's data files: in its own folder, or at the top level if its `ABOUT` says so."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Literal

from solo_gm import rulebooks
from solo_gm.datafiles.help import Topic, read_topics
from solo_gm.datafiles.loading import built_in, toml_files
from solo_gm.datafiles.messages import Catalogue
from solo_gm.rulebooks.registry import ABOUT

DataKind = Literal["wording", "help", "tables", "scenarios"]
FileKind = Literal["wording", "help", "people", "companions", "world", "scenes"]

_ORACLES = "solo_gm.oracles"


def own_folder(system: str) -> Traversable:
    return resources.files(f"{rulebooks.__name__}.{system}")


def pieces_folder(system: str) -> Traversable:
    """The folder of the generator's pieces, which need not exist."""
    if ABOUT[system].top_level_data:
        return resources.files(f"{_ORACLES}.pieces") / system
    return own_folder(system) / "pieces"


@cache
def messages(system: str) -> Catalogue:
    """The sentences that the GM says under this rulebook alone."""

    def folder() -> Traversable:
        if ABOUT[system].top_level_data:
            return resources.files(f"{_ORACLES}.messages") / system
        return own_folder(system) / "messages"

    return Catalogue(folder)


def common_files(kind: FileKind) -> dict[str, str]:
    """The text of each file that serves every rulebook, by name."""
    return built_in(f"{_ORACLES}.{kind}", prefix="common")


def rulebook_files(system: str, kind: FileKind) -> dict[str, str]:
    """The text of each file that serves this rulebook alone, by name."""
    if ABOUT[system].top_level_data:
        return built_in(f"{_ORACLES}.{kind}", prefix=system)
    return toml_files(own_folder(system) / kind)


def all_files(kind: DataKind) -> list[tuple[str, str]]:
    """The name and text of every file of this kind, whichever rulebook it serves."""
    files = [
        *built_in("solo_gm.scenarios" if kind == "scenarios" else f"{_ORACLES}.{kind}").items()
    ]
    for system, about in ABOUT.items():
        if not about.top_level_data:
            files += toml_files(own_folder(system) / kind).items()
    return files


@cache
def topics(system: str) -> dict[str, Topic]:
    """The topics of the `rules` command: the rulebook's own, and then the common ones."""
    return read_topics(rulebook_files(system, "help")) | read_topics(common_files("help"))
