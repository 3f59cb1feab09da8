"""Arguments that several commands share."""

import secrets
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import MAX_HEROES
from solo_gm.rulebooks.registry import ABOUT

if TYPE_CHECKING:
    SystemId = StrEnum
else:
    SystemId = StrEnum("SystemId", {system: system for system in ABOUT})  # typer wants an enum

_USUAL = ", ".join(f"{about.usual_heroes} in {system}" for system, about in ABOUT.items())

Name = Annotated[str, typer.Argument(help="A campaign's name, or a path ending in .sqlite.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
System = Annotated[SystemId, typer.Option(case_sensitive=False, help="The rulebook.")]
Heroes = Annotated[int | None, typer.Option(min=1, max=MAX_HEROES, help=f"Usually {_USUAL}.")]


def streams_for(seed: int | None) -> Streams:
    return Streams(secrets.randbits(64) if seed is None else seed)


def on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
