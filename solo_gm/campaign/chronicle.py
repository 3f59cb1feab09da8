"""The little that a recap needs of the past. It is saved with each turn, so none is looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

from solo_gm.core.actions import Action, ActionKind, Playable
from solo_gm.core.events import Facts
from solo_gm.core.questions import Question
from solo_gm.core.text import capital, listing
from solo_gm.engine.stage import Stage
from solo_gm.journal.records import Caption

ENDINGS, DEEDS, NOTES, FOES = 4, 7, 3, 2  # how many of each are kept
LONGEST_QUOTE = 140  # of a note, or of the player's own words
_FATES = {"won": "beat", "fled": "fled from", "lost": "were beaten by"}


@dataclass(frozen=True)
class Ended:
    adventure: str
    how: str
    success: bool


@dataclass(frozen=True)
class Highlight:
    place: str
    text: str
    weight: int


@dataclass(frozen=True)
class Chronicle:
    """The latest endings, deeds and notes, each oldest first."""

    ended: tuple[Ended, ...] = ()
    deeds: tuple[Highlight, ...] = ()  # of the present adventure
    notes: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()  # of the fight under way
    waiting: str = ""  # the deed that waits on the player's yes, or on real dice

    def after(
        self, action: Action, deed: str, events: list[Facts], before: Stage, now: Stage
    ) -> "Chronicle":
        if before.game.rolling or (before.adventure.plan and action.kind is ActionKind.ACCEPT):
            deed = self.waiting
        waiting = self.waiting if now.adventure.plan else ""
        if now.game.rolling or action.kind is ActionKind.PLAN:
            waiting = deed
        ended, notes = list(self.ended), list(self.notes)
        foes = tuple(dict.fromkeys([*self.foes, *_foes(events)]))[:FOES]
        deeds = [*self.deeds, *_deeds(deed, events, foes, before, now)]
        for event in events:
            match event:
                case {"type": "fight_ended"}:
                    foes = ()
                case {"type": "fight_began"}:
                    foes = tuple(dict.fromkeys(_foes(events[events.index(event) :])))[:FOES]
                case {"type": "adventure_began" | "chapter_ended"}:
                    deeds = []
                case {"type": "adventure_ended", "title": how, "success": success}:
                    ended.append(Ended(now.scenario.title, how, success))
                case {"type": "note_written", "note": note}:
                    notes.append(_shortened(note))
        while len(deeds) > DEEDS:
            deeds.remove(min(deeds, key=lambda each: each.weight))
        latest = tuple(ended[-ENDINGS:]), tuple(deeds), tuple(notes[-NOTES:])
        return Chronicle(*latest, foes, waiting)


def deed_in(move: Playable, reworded: Caption | None, asked: Question) -> str:
    """The move as a sentence, or nothing if it is only walking, talking or waiting."""
    offer = asked.offer_for(move.action)
    if offer and offer.verb in ("go", "talk", "wait", "rest"):
        return ""
    if reworded and reworded.own:
        return f"In your words: {_shortened(reworded.text)}"
    label = offer.label if offer else move.command
    return f"You chose to {reworded.text if reworded else label}."


def _shortened(text: str) -> str:
    return f"{text[:LONGEST_QUOTE]}..." if len(text) > LONGEST_QUOTE else text


def _foes(events: list[Facts]) -> list[str]:
    return [foe for event in events if isinstance(foe := event.get("foe"), str) and foe]


def _deeds(
    deed: str, events: list[Facts], foes: tuple[str, ...], before: Stage, now: Stage
) -> Iterator[Highlight]:
    """The turn's highlight, if any: what it changed for good, or a choice that moved the plot."""
    if not before.adventure.scene or before.adventure.ending:
        return
    place, found = before.scene.name, list(_changes(events, foes, now))
    gained = [event["item"] for event in events if event["type"] == "item_gained"]
    if gained:
        found.append((f"you came away with {listing(gained)}", 2))
    if found:
        text = capital("; ".join(text for text, _ in found[:2]))
        yield Highlight(place, f"{text}.", max(weight for _, weight in found))
    elif deed and before.adventure.battle is None and _moved_the_plot(before, now):
        yield Highlight(place, deed, 1)


def _moved_the_plot(before: Stage, now: Stage) -> bool:
    """Whether the turn set a flag or, at an obstacle, got past it."""
    if before.adventure.facing is not None:
        return now.is_done(before.key("challenges", before.adventure.facing))
    return bool({*now.adventure.flags} - {*before.adventure.flags})


def _changes(events: list[Facts], foes: tuple[str, ...], now: Stage) -> Iterator[tuple[str, int]]:
    for event in events:
        if dead := now.rules.display.who_died(event):
            yield f"{dead} died", 5
        match event:
            case {"type": "vow_closed", "vow": vow, "status": status}:
                yield f"your vow was {status} ({vow})", 5
            case {"type": "fight_ended", "fate": fate} if fate in _FATES:
                yield f"you {_FATES[fate]} {listing(foes) or 'your foes'}", 3
            case {"type": "remembered", "who": who, "who_id": person} if (
                known := now.game.world.memory_of(person)
            ):
                yield f"{who} will remember that you {known.text}", 4
