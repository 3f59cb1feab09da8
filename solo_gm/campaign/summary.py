"""The few facts by which a campaign is listed, read without loading its whole position."""

from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Generic

from pydantic import TypeAdapter

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import place_of
from solo_gm.core.streams import Streams
from solo_gm.engine.phases import Phase
from solo_gm.engine.state import Adventure, Game
from solo_gm.journal.journal import Journal
from solo_gm.rulebooks.protocol import Party


@dataclass
class _GameInBrief(Generic[Party]):
    streams: Streams
    party: Party
    adventure: Adventure
    phase: Phase


@dataclass
class _StateInBrief(Generic[Party]):
    game: _GameInBrief[Party]


@dataclass
class _SceneInBrief:
    name: str


@dataclass
class _AdventureInBrief:
    scenes: dict[str, _SceneInBrief]


_ADVENTURE = TypeAdapter(_AdventureInBrief)


@dataclass(frozen=True)
class Summary:
    system: str
    hero: str
    turns: int
    last_played: datetime
    place: str


def summary_of(path: Path) -> Summary:
    """Unpacks the head's state and its adventure, so damage to either is still found."""
    with ExitStack() as held, Campaign(Journal(path, held), playing=False) as campaign:
        journal = campaign.journal
        rules, head, last = campaign.content.rules, campaign.head, journal.last_id()
        with campaign.reading(head):
            state = campaign.upgrader.state_as_text(head.state)
            game = Game(**vars(_codec(rules.party_type).validate_json(state).game))
            document = campaign.documents[campaign.editions.document_of(game.adventure)]
            scenes = _ADVENTURE.validate_json(document).scenes
            place = place_of(game, rules, lambda scene: scenes[scene].name)
            hero = rules.heroes.text_values(game.party)["hero"]
        latest = head if head.id == last else journal.turn(last)
    return Summary(rules.system, hero, head.number, latest.played_at, place)


@cache
def _codec(party_type: Any) -> TypeAdapter[_StateInBrief[Any]]:
    return TypeAdapter(_StateInBrief[party_type])
