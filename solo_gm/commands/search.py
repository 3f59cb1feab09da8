"""Searching all that has been played."""

from collections.abc import Iterator

from solo_gm.campaign.campaign import Campaign
from solo_gm.datafiles.messages import say


def hits(campaign: Campaign, words: str) -> Iterator[list[str]]:
    """A row of turn number and excerpt for each turn that has the words, newest first."""
    for hit in campaign.journal.search(words):
        where = say("commands.on_branch", branch=hit.branch) if hit.branch else ""
        where = say("commands.undone_turn") if hit.undone else where
        yield [f"Turn {hit.number}", f"{where} {hit.excerpt}" if where else hit.excerpt]
