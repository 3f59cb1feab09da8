"""The few facts by which a campaign is listed, read without loading its whole position."""

from dataclasses import dataclass
from datetime import datetime

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import place_of
from solo_gm.engine.state import codec

_WANTED = ("streams", "party", "adventure", "phase")  # of a game. The world is most of the rest


@dataclass(frozen=True)
class Summary:
    system: str
    hero: str
    turns: int
    last_played: datetime
    place: str


def summary_of(campaign: Campaign) -> Summary:
    """Unpacks the head's state and its adventure, so damage to either is still found."""
    journal, rules = campaign.journal, campaign.content.rules
    with journal.at_once():
        head, last = campaign.head, journal.last_id()
        with campaign.reading(head):
            stored = campaign.upgrader.state(head.state)["game"]
            game = codec(rules.party_type).validate_python({key: stored[key] for key in _WANTED})
            name = campaign.editions.document_of(game.adventure)
            scenes = campaign.upgrader.content(name)["scenes"]
            place = place_of(game, rules, lambda scene: str(scenes[scene]["name"]))
            hero = rules.heroes.text_values(game.party)["hero"]
        latest = head if head.id == last else journal.turn(last)
    return Summary(rules.system, hero, head.number, latest.played_at, place)
