"""Searching all that has been played."""

from collections.abc import Iterator

from solo_gm.campaign.campaign import Campaign
from solo_gm.datafiles.messages import say


def hits(campaign: Campaign, words: str) -> Iterator[list[str]]:
    """A row of turn number and excerpt for each turn that has the words, newest first."""
    journal = campaign.journal
    for turn, excerpt in journal.search(words):
        if journal.leads_to(turn.id, campaign.head.id):
            where = ""
        elif journal.leads_to(turn.id, journal.branch.tip_id):
            where = say("commands.undone_turn")
        else:
            where = say("commands.on_branch", branch=journal.branch_holding(turn.id).name)
        yield [f"Turn {turn.number}", f"{where} {excerpt}" if where else excerpt]
