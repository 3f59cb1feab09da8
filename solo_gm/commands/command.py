"""A command about the game: its names, its line of help, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.campaign.campaign import Campaign
from solo_gm.narration.lines import Line


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]
    help: str
    run: Callable[[Campaign, str], list[Line]]
    takes_words: bool = False
