"""Checking a journal against the rules, by playing every command again. Wording is ignored."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from solo_gm.campaign.campaign import UNREADABLE, Campaign
from solo_gm.campaign.documents import as_document
from solo_gm.campaign.position import holds_game
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.text import counted, excerpt
from solo_gm.engine import step
from solo_gm.engine.state import Game, codec
from solo_gm.journal.errors import Damaged
from solo_gm.journal.journal import GENERATED, Stored
from solo_gm.rulebooks.revision import REVISION

_NOTHING = object()


@dataclass(frozen=True)
class Difference:
    turn: int
    command: str
    what: str
    revision: int
    branch: str  # empty if it is the one being played, or the one that was asked for


@dataclass
class Verdict:
    turns: int = 0  # that play out the same, not counting the opening
    older: int = 0  # of those, how many were played under an older revision of the rules
    newer: int = 0
    difference: Difference | None = None

    def add(self, later: "Verdict") -> None:
        self.turns += later.turns
        self.older += later.older
        self.newer += later.newer
        self.difference = later.difference

    def __str__(self) -> str:
        if found := self.difference:
            command = excerpt(found.command, 80) if found.turn else "the opening"
            where = f" on branch {found.branch}" * bool(found.branch)
            said = f"Turn {found.turn}{where} ({command}) differs: {found.what}."
            if found.revision == REVISION:
                return said
            age = "an older" if found.revision < REVISION else "a newer"
            return (
                f"{said}\nIt was played under {age} revision of the rules ({found.revision}; this "
                f"is {REVISION}), which is the likely cause. The campaign can still be played."
            )
        said = f"Verified: all {counted(self.turns, 'turn')} play out the same again."
        for count, age in ((self.older, "an older"), (self.newer, "a newer")):
            said += f"\nPlayed under {age} revision of the rules: {count} of them." * bool(count)
        return said


def length(campaign: Campaign, branch: str | None) -> int:
    """How many turns there are to verify, with the opening."""
    journal = campaign.journal
    if branch is None:
        return journal.last_id()
    return journal.number_of(journal.find_branch(branch).tip_id) + 1


def verify(
    campaign: Campaign,
    branch: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    stretch: range | None = None,
) -> Verdict:
    """Every turn of every branch once, undone ones too; or of the branch named."""
    journal, verdict = campaign.journal, Verdict()
    stretch = stretch or range(length(campaign, branch))
    if branch is None:
        turns = journal.every_turn(stretch.stop, after=stretch.start or None)
    else:
        turns = journal.line(journal.find_branch(branch).tip_id, stretch.start, stretch.stop - 1)
    last: tuple[Stored, Game[Any]] | None = None
    for turn in turns:
        if turn.parent_id != last[0].id if last else stretch.start:
            # A fork, or a stretch. The parent is checked first, so its state can be trusted.
            if (parent := journal.parent(turn)) is None:
                raise Damaged(journal.path, turn.number)
            last = parent, campaign.position(parent).game
        game, what = _again(campaign, turn, last)
        if what or game is None:
            here = branch is not None or journal.leads_to(turn.id, journal.branch.tip_id)
            name = "" if here else journal.branch_holding(turn.id).name
            number = last[0].number + 1 if last else 0
            verdict.difference = Difference(number, turn.command, what, turn.revision, name)
            break
        last = turn, game
        if turn.number:
            verdict.turns += 1
            verdict.older += turn.revision < REVISION
            verdict.newer += turn.revision > REVISION
        progress(verdict.turns + 1, stretch.stop)
    return verdict


def _again(
    campaign: Campaign, turn: Stored, last: tuple[Stored, Game[Any]] | None
) -> tuple[Game[Any] | None, str]:
    """The game after the turn, and how it differs from what was stored."""
    content, script = campaign.content, last and last[1].script
    try:
        game, events = (
            step.step(last[1], turn.command, content, spend=True) if last else step.begin(content)
        )
    except Refusal as refusal:
        return (
            None,
            f"the journal has it played, and the rules refuse it: {str(refusal).rstrip('.')}",
        )
    except UNREADABLE as error:
        return None, f"the journal has it played, and the rules fail on it: {error!r:.200}"
    is_new = game.script is not script
    return game, (
        _difference("number", turn.number, last[0].number + 1 if last else 0)
        or _events_differ(turn, events)
        or _state_differs(campaign, turn, game)
        or (_adventure_differs(campaign, game) if is_new else "")
    )


def _events_differ(turn: Stored, events: list[Event]) -> str:
    return _difference("events", turn.events, [event.facts() for event in events])


def _state_differs(campaign: Campaign, turn: Stored, game: Game[Any]) -> str:
    adapter = codec(campaign.content.rules.party_type)
    made = adapter.dump_json(game)
    if holds_game(turn.state, made):
        return ""
    try:
        # Read as play would read it, so that a field added since counts as no difference.
        stored = adapter.dump_python(campaign.position(turn).game, mode="json")
    except Damaged as damaged:
        with suppress(*UNREADABLE):
            if found := _difference("state", json.loads(turn.state)["game"], json.loads(made)):
                return found
        raise damaged from None
    return _difference("state", stored, json.loads(made))


def _adventure_differs(campaign: Campaign, game: Game[Any]) -> str:
    """It is made again from the campaign's own pieces, and must be the one that was stored."""
    if game.script is None:
        return ""
    stored, made = campaign.journal.document(GENERATED + game.script.id), as_document(game.script)
    return "" if stored == made else _difference("adventure", json.loads(stored), json.loads(made))


def _difference(path: str, stored: object, replayed: object) -> str:
    if stored == replayed:
        return ""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        pairs = (
            (f"{path}.{key}", stored.get(key, _NOTHING), replayed.get(key, _NOTHING))
            for key in {**stored, **replayed}
        )
    elif isinstance(stored, list) and isinstance(replayed, list):
        both = enumerate(zip_longest(stored, replayed, fillvalue=_NOTHING))
        pairs = ((f"{path}[{at}]", was, now) for at, (was, now) in both)
    else:
        was, now = (
            "missing" if value is _NOTHING else json.dumps(value, ensure_ascii=False)[:200]
            for value in (stored, replayed)
        )
        return f"{path} is {was} in the journal, and {now} when played again"
    return next(filter(None, (_difference(*pair) for pair in pairs)), path)
