"""Checking a journal. Turns played under the present rules are played again and compared, apart
from their wording. Of the others it checks only that they can be read."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from solo_gm.campaign.campaign import UNREADABLE, Campaign
from solo_gm.campaign.documents import as_document
from solo_gm.core.errors import Refusal
from solo_gm.core.text import counted, excerpt
from solo_gm.engine import step
from solo_gm.engine.state import FIRST_EDITION, Game, codec
from solo_gm.journal.errors import Damaged
from solo_gm.journal.journal import StoredTurn
from solo_gm.rulebooks.revision import REVISION

_NOTHING = object()


@dataclass(frozen=True)
class Difference:
    turn: int
    command: str
    what: str
    branch: str  # empty if it is the one being played, or the one that was asked for


@dataclass
class Verdict:
    """What verifying found. The counts leave out the opening."""

    turns: int = 0  # that were played again, and came out the same
    older: int = 0  # that were played under an older revision of the rules, and can be read
    newer: int = 0
    difference: Difference | None = None

    def __str__(self) -> str:
        if found := self.difference:
            command = excerpt(found.command, 80) if found.turn else "the opening"
            where = f" on branch {found.branch}" if found.branch else ""
            return f"Turn {found.turn}{where} ({command}) differs: {found.what}."
        if not self.older and not self.newer:
            return f"Verified: all {counted(self.turns, 'turn')} play out the same again."
        others = "; ".join(
            f"{counted(count, 'turn')} played under {age} revision of the rules can be read"
            for count, age in ((self.older, "an older"), (self.newer, "a newer"))
            if count
        )
        return f"Verified: {counted(self.turns, 'turn')} played out the same again; {others}."


def verify(
    campaign: Campaign,
    branch: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Verdict:
    """Checks every turn of every branch once, undone ones too; or those of the branch named."""
    journal, verdict = campaign.journal, Verdict()
    total, turns = _turns(campaign, branch)
    last: StoredTurn | None = None
    game: Game[Any] | None = None
    for done, turn in enumerate(turns, 1):
        if last and turn.parent_id != last.id:
            # A fork. Its parent has been checked already, so that state can be trusted.
            if (last := journal.parent(turn)) is None:
                raise Damaged(journal.path, turn.number)
            game = campaign.position(last).game
        number = last.number + 1 if last else 0
        what = _difference("number", turn.number, number)
        if not what and turn.revision == REVISION:
            game, what = _play_again(campaign, turn, game)
        elif not what:
            game = campaign.position(turn).game
        if what:
            here = branch is not None or journal.leads_to(turn.id, journal.branch.tip_id)
            name = "" if here else journal.branch_holding(turn.id).name
            verdict.difference = Difference(number, turn.command, what, name)
            break
        last = turn
        if turn.number:
            verdict.turns += turn.revision == REVISION
            verdict.older += turn.revision < REVISION
            verdict.newer += turn.revision > REVISION
        progress(done, total)
    return verdict


def _turns(campaign: Campaign, branch: str | None) -> tuple[int, Iterator[StoredTurn]]:
    """How many turns there are to check, with the opening; and the turns."""
    journal = campaign.journal
    if branch is None:
        return (last := journal.last_id()), journal.every_turn(last)
    tip = journal.find_branch(branch).tip_id
    return (last := journal.number_of(tip)) + 1, journal.line(tip, 0, last)


def _play_again(
    campaign: Campaign, turn: StoredTurn, before: Game[Any] | None
) -> tuple[Game[Any] | None, str]:
    """The game after the turn, and how it differs from what was stored."""
    script = before and before.script
    try:
        stored: Game[Any] | Damaged = campaign.position(turn).game
    except Damaged as damaged:
        stored = damaged
    # The newest edition is the one that was installed when the turn was played.
    known = before if isinstance(stored, Damaged) else stored
    edition = known.latest_edition if known else FIRST_EDITION
    content = replace(campaign.content, newest_edition=lambda: edition)
    try:
        game, events = (
            step.step(before, turn.action, content, spend=True)
            if before and turn.action
            else step.begin(content)
        )
    except Refusal as refusal:
        reason = str(refusal).rstrip(".")
        return None, f"the journal has it played, and the rules refuse it: {reason}"
    except UNREADABLE as error:
        return None, f"the journal has it played, and the rules fail on it: {error!r:.200}"
    if what := _difference("events", turn.events, [event.facts() for event in events]):
        return None, what
    if stored != game and (what := _state_differs(campaign, turn, game)):
        return None, what
    if isinstance(stored, Damaged):
        raise stored
    # The two are equal, and the stored one shares its records with the next, which compares sooner.
    return stored, _adventure_differs(stored, game) if game.script is not script else ""


def _state_differs(campaign: Campaign, turn: StoredTurn, game: Game[Any]) -> str:
    made = codec(campaign.content.rules.party_type).dump_python(game, mode="json")
    with suppress(*UNREADABLE):
        return _difference("state", campaign.upgrader.state(turn.state)["game"], made)
    return ""


def _adventure_differs(stored: Game[Any], game: Game[Any]) -> str:
    """How a generated adventure, made again from the campaign's pieces, differs from the stored."""
    was, now = (as_document(each.script) if each.script else "null" for each in (stored, game))
    return "" if was == now else _difference("adventure", json.loads(was), json.loads(now))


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
