"""A command about the game: its names, its line of help, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.campaign.campaign import Campaign
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Line
from solo_gm.rulebooks.terms import Page


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]
    run: Callable[[Campaign, str], list[Line]]
    takes_words: bool = False
    page: Page | None = None  # if it shows one of a rulebook's own

    @property
    def help(self) -> str:
        return self.page.help() if self.page else say(f"help.about_{self.names[0]}")
