"""Choosing the two moments of a round that are worth telling, and what joins them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from solo_gm.core.events import Facts
from solo_gm.narration.wording import Passage, Wording

LINK = "moment_link"  # the passages whose lines lead into the second moment
RELATED = 2  # how much more a moment matters for each fighter that it shares with the first
LEAST = 3  # the weight below which a moment is never told second
MOST = 2  # moments in a round, however many turns it takes
DECISIVE = 9  # the weight from which one more is told all the same
ALWAYS = 10  # and from which every one is, so that nobody leaves a fight unremarked

_WORD = re.compile(r"\w+")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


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
    """The moments to tell, in the order that they happened.

    `told` is how many this round has had already.
    """
    return sorted({*_best_pair(moments, told), *(e for e in moments if e.weight >= ALWAYS)})


def _best_pair(moments: Sequence[Moment], told: int) -> list[Moment]:
    """The one that matters most, and the best to go with it."""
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


def names_in(facts: Facts, own: Wording) -> set[str]:
    """The words that keep their capital: those of the fighters' names, and any that an
    adventure's own wording capitalises in the middle of a sentence."""
    lines = [line for passages in own.values() for each in passages for line in each.story or ()]
    fighters = " ".join(str(facts.get(role) or "") for role in ("hero", "foe", "ally"))
    return {"I", *_WORD.findall(fighters), *_NAME.findall("\n".join(lines))} - {"The", "A", "An"}


def led_in(lead: str, line: str, names: Collection[str]) -> str:
    """A line of wording with words before it. One that opens with speech is left alone."""
    if line[0] == '"':
        return line
    first = _WORD.match(line)
    return f"{lead} {line if first and first[0] in names else line[0].lower() + line[1:]}"
