"""Choosing the two moments of a round that are worth telling, and what joins them."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_gm.core.events import Facts
from solo_gm.narration.wording import Passage

LINK = "moment_link"  # the passages whose lines lead into the second moment
RELATED = 2  # how much more a moment matters for each fighter that it shares with the first
LEAST = 3  # the weight below which a moment is never told second
MOST = 2  # moments in a round, however many turns it takes
DECISIVE = 9  # the weight from which one more is told all the same


class Moment(NamedTuple):
    place: int  # among the turn's events
    weight: int
    fortune: str
    hero: str
    foe: str
    event: str


def moment_of(place: int, facts: Facts, fitting: Sequence[Passage]) -> Moment | None:
    """The event as a moment, by the most specific passage that makes it one."""
    marked = next((each for each in fitting if each.moment is not None), None)
    if marked is None:
        return None
    hero, foe = (str(facts.get(name) or "") for name in ("hero", "foe"))
    return Moment(place, marked.moment or 0, marked.fortune or "", hero, foe, facts["type"])


def best_told(moments: Sequence[Moment], told: int) -> list[Moment]:
    """The one that matters most, and the best to go with it, in the order that they happened.

    `told` is how many this round has had already.
    """
    if not moments:
        return []
    first = max(moments, key=lambda each: each.weight)
    if told:
        return [first] if told < MOST + (first.weight >= DECISIVE) else []

    def weight(other: Moment) -> int:
        shared = sum(link(first, other)[name] for name in ("same_hero", "same_foe"))
        # The same two people with the same result would only say it again.
        again = shared == 2 and other.weight == first.weight and other.fortune == first.fortune
        return 0 if again else other.weight + RELATED * shared

    others = [each for each in moments if each is not first and weight(each) >= LEAST]
    return sorted([first, *([max(others, key=weight)] if others else [])])


def link(one: Moment, following: Moment) -> Facts:
    """The facts by which the words between two moments are chosen."""
    return {
        "same_hero": bool(one.hero) and one.hero == following.hero,
        "same_foe": bool(one.foe) and one.foe == following.foe,
        "event": following.event,
        "fortune": following.fortune,
        "turned": one.fortune != following.fortune,
    }


def led_in(lead: str, line: str) -> str:
    """A line of wording with words before it. One that opens with speech is left alone."""
    if not lead or line[0] == '"':
        return line
    return f"{lead} {line[0].lower()}{line[1:]}"
