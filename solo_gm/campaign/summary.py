"""The few facts by which a campaign is listed, read without loading its whole position."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import place_of
from solo_gm.core.events import Facts
from solo_gm.core.streams import Streams
from solo_gm.engine.phases import Phase
from solo_gm.engine.state import Adventure, Game
from solo_gm.journal.journal import Journal

_WANTED = ("streams", "party", "adventure", "phase")  # a game's first fields


@dataclass(frozen=True)
class Summary:
    system: str
    hero: str
    turns: int
    last_played: datetime
    place: str


def summary_of(path: Path) -> Summary:
    """Unpacks the head's state and its adventure, so damage to either is still found."""
    journal = Journal(path)
    with journal.at_once(), Campaign(journal, playing=False) as campaign:
        rules, head, last = campaign.content.rules, campaign.head, journal.last_id()
        with campaign.reading(head):
            game = _without_its_world(campaign.upgrader.state(head.state)["game"], rules.party_type)
            name = campaign.editions.document_of(game.adventure)
            scenes = campaign.upgrader.content(name)["scenes"]
            place = place_of(game, rules, lambda scene: str(scenes[scene]["name"]))
            hero = rules.heroes.text_values(game.party)["hero"]
        latest = head if head.id == last else journal.turn(last)
    return Summary(rules.system, hero, head.number, latest.played_at, place)


def _without_its_world(stored: Facts, party_type: Any) -> Game[Any]:
    return Game(*_codec(party_type).validate_python([stored[key] for key in _WANTED]))


@cache
def _codec(party_type: Any) -> TypeAdapter[tuple[Streams, Any, Adventure, Phase]]:
    return TypeAdapter(tuple[Streams, party_type, Adventure, Phase])
