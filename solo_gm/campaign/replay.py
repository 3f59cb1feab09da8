"""Telling a campaign again from its journal, and checking the journal against the rules."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from pydantic_core import to_jsonable_python

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replies import told
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.narration.layout import echo
from solo_gm.narration.lines import Line
from solo_gm.scene import driver


@dataclass(frozen=True)
class Difference:
    turn: int
    command: str
    what: str


def retell(campaign: Campaign, first: int = 0, last: int | None = None) -> Iterator[list[Line]]:
    """Each turn as it was told at the time."""
    if first > campaign.head.number:
        raise SoloGmError(f"The campaign has only {campaign.head.number} turns. Start earlier.")
    for turn in campaign.journal.turns(campaign.head):
        if last is not None and turn.number > last:
            return
        if turn.number >= first:
            yield (echo(turn.command) if turn.number else []) + told(turn)


def verify(campaign: Campaign) -> Difference | None:
    """Run every command again from the seed, and compare events and state. Wording is ignored."""
    content = campaign.content
    game, events = driver.begin(content)
    for number, turn in enumerate(campaign.journal.turns(campaign.head)):
        try:
            if number:
                game, events = driver.step(game, turn.command, content)
        except Refusal as refusal:
            return Difference(number, turn.command, f"the rules refuse it: {refusal}")
        stored = campaign.position(turn).game
        what = (
            _difference("number", turn.number, number)
            or _difference("events", turn.events, [event.facts() for event in events])
            or (stored != game and _difference("state", *to_jsonable_python([stored, game])))
        )
        if what:
            return Difference(number, turn.command, what)
    return None


def _difference(path: str, stored: object, replayed: object) -> str:
    if stored == replayed:
        return ""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        key = next(k for k in {**stored, **replayed} if stored.get(k, ...) != replayed.get(k, ...))
        return (
            _difference(f"{path}.{key}", stored.get(key, "nothing"), replayed.get(key, "nothing"))
            or path
        )
    if isinstance(stored, list) and isinstance(replayed, list):
        pairs = enumerate(zip_longest(stored, replayed, fillvalue="nothing"))
        return next((_difference(f"{path}[{at}]", a, b) for at, (a, b) in pairs if a != b), path)
    was, now = (json.dumps(value)[:200] for value in (stored, replayed))
    return f"{path} is {was} in the journal, and {now} when played again"
