"""Choosing the shown lines that a model may retell. It is given nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from solo_gm.campaign.position import Position
from solo_gm.commands import recap, views
from solo_gm.core.actions import ActionKind
from solo_gm.engine import entities
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind, Line

SHORTEST, LONGEST = 60, 1200  # characters
FEWEST_DEEDS = 2  # for a recap
_FIGHTING = {"fight_began", "fight_ended"}


@dataclass(frozen=True)
class ShownPassage:
    prompt: str  # its name in oracles/prompts
    lines: list[Line]
    start: int = 0  # among its turn's lines
    speaker: str = ""
    instead: tuple[str, ...] = ()  # what the model is given, if not the lines' own text

    @property
    def paragraphs(self) -> list[str]:
        return list(self.instead) or [line.text for line in self.lines]

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)


def of_turn(turn: StoredTurn, now: Position) -> ShownPassage | None:
    """The turn's description of a new place, or its speech. None in or around a fight."""
    types = {event["type"] for event in turn.events}
    if now.game.adventure.battle or now.game.rolling or types & _FIGHTING:
        return None
    kinds = [line.kind for line in turn.lines]
    headings = [at for at, kind in enumerate(kinds) if kind is Kind.HEADING]
    if headings:
        prompt, start, speaker = "scene", headings[-1] + 1, ""
    elif (speaker := _speaker(turn, now)) and Kind.STORY in kinds:
        prompt, start = "talk", kinds.index(Kind.STORY)
    else:
        return None
    lines = _short_enough(list(takewhile(lambda n: n.kind is Kind.STORY, turn.lines[start:])))
    passage = ShownPassage(prompt, lines, start, speaker)
    return passage if len(passage.text) >= SHORTEST else None


def _speaker(turn: StoredTurn, now: Position) -> str:
    """The name of whoever the turn's action was addressed to, if they are still here."""
    said = turn.action and turn.action.kind in (ActionKind.TALK, ActionKind.DEED)
    person = entities.find(now.stage, turn.action.target) if turn.action and said else None
    return person.name if person else ""


def of_recap(now: Position) -> ShownPassage | None:
    """The rows of `recap` that tell this adventure's events, without the player's notes."""
    if not now.game.adventure.scene or len(now.chronicle.deeds) < FEWEST_DEEDS:
        return None
    lines = recap.in_full(now)
    start = lines.index(views.quests(now)[0]) + 1
    deeds = {recap.deed_row(deed): deed.text for deed in now.chronicle.deeds}
    rows = _short_enough(list(takewhile(lambda n: n.text in deeds, lines[start:])))
    # Without their place names, which small models pin on the wrong events.
    texts = tuple(deeds[row.text] for row in rows)
    return ShownPassage("recap", rows, instead=texts) if rows else None


def _short_enough(lines: Sequence[Line]) -> list[Line]:
    room = LONGEST
    return [line for line in lines if (room := room - len(line.text)) >= 0]
