"""Searching all that has been played."""

from collections.abc import Iterator

from solo_gm.campaign.campaign import Campaign


def hits(campaign: Campaign, words: str) -> Iterator[list[str]]:
    """The turn and an excerpt, newest first."""
    journal = campaign.journal
    for turn, excerpt in journal.search(words):
        if journal.leads_to(turn.id, campaign.head.id):
            where = ""
        elif journal.leads_to(turn.id, journal.branch.tip_id):
            where = "(undone) "
        else:
            where = f"(on branch {journal.branch_holding(turn.id).name}) "
        yield [f"Turn {turn.number}", where + excerpt]
