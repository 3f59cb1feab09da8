"""Keeping a desktop assistant's own prose beside the latest turn."""

from dataclasses import replace

from solo_gm.assist.prose import cleaned_paragraphs
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import Refusal
from solo_gm.journal.journal import Retold

LONGEST, MOST_TO_A_TURN = 5000, 20_000  # characters


def keep(campaign: Campaign, text: str) -> None:
    """Store prose after the latest turn's lines and any earlier prose, so that it hides none."""
    if len(text) > LONGEST:
        raise Refusal(f"That is over {LONGEST:,} characters, and was not kept. Send it in parts.")
    if not (paragraphs := cleaned_paragraphs(text)):
        raise Refusal("There is no prose in that. Give the words that you told the player.")
    turn = campaign.head
    kept = turn.retold or Retold(len(turn.lines), len(turn.lines), [])
    if kept.paragraphs[-len(paragraphs) :] == paragraphs:
        return  # a client has sent it twice
    paragraphs = kept.paragraphs + paragraphs
    if sum(map(len, paragraphs)) > MOST_TO_A_TURN:
        raise Refusal(f"A turn holds {MOST_TO_A_TURN:,} characters of prose. Play a move first.")
    campaign.head = campaign.journal.retell(turn, replace(kept, paragraphs=paragraphs))
