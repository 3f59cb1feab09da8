"""A campaign as JSON Lines: a header, then every turn. docs/command-line.md lists the fields."""

import json
from collections.abc import Iterator

from solo_gm.core.events import Facts
from solo_gm.export.source import Source
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind

VERSION = 1
_STORY = (Kind.HEADING, Kind.TITLE, Kind.STORY)
_ARITHMETIC = (Kind.SUMS, Kind.WHY)


def render(source: Source) -> Iterator[str]:
    kinds = _STORY + _ARITHMETIC if source.sums else _STORY
    yield _line(_header(source))
    yield from (_line(_turn(turn, kinds)) for turn in source.turns())


def _line(record: Facts) -> str:
    """One record's line, in ASCII so that nothing in a note can be taken for a line's end."""
    return json.dumps(record) + "\n"


def _header(source: Source) -> Facts:
    """The first record. It leaves out the seed, which would tell the rolls to come."""
    return {
        "type": "campaign",
        "version": VERSION,
        "name": source.name,
        "title": source.title,
        "system": source.rules.system,
        "rulebook": source.rules.title,
        "difficulty": source.setup.difficulty,
        "ironman": source.setup.ironman,
        "branch": source.branch,
        "heroes": source.heroes,
        "turns": source.head.number,
        "adventures_ended": source.now.game.adventures_ended,
        "started": source.opening.played_at.isoformat(timespec="seconds"),
        "last_played": source.head.played_at.isoformat(timespec="seconds"),
    }


def _turn(turn: StoredTurn, kinds: tuple[Kind, ...]) -> Facts:
    return {
        "type": "turn",
        "turn": turn.number,
        "session": turn.session,
        "played_at": turn.played_at.isoformat(timespec="seconds"),
        "command": turn.command,
        "typed": turn.typed,
        "caption": turn.caption.text,
        "overruled": any(event["type"] == "overruled" for event in turn.events),
        "lines": [{"kind": n.kind, "text": n.text} for n in turn.lines if n.kind in kinds],
        "prose": turn.retold and "\n\n".join(turn.retold.paragraphs),
        "events": turn.events,
    }
