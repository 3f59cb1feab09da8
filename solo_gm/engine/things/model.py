"""The saved record of a thing that has been moved or changed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId
from solo_gm.scenario.tags import Tag

# Where a thing can be, besides in a scene.
CARRIED, GONE, IN_PLACE = "(carried)", "(gone)", ""


class ThingState(StrEnum):
    BURNT = auto()
    BROKEN = auto()
    CUT = auto()
    LIT = auto()
    SOAKED = auto()
    SMEARED = auto()
    TIED = auto()
    WORN = auto()
    FORGED = auto()


RUINED = frozenset({ThingState.BURNT, ThingState.BROKEN, ThingState.CUT})
_GAINS = {ThingState.LIT: Tag.BURNING, ThingState.SOAKED: Tag.WET, ThingState.FORGED: Tag.OFFICIAL}


@dataclass
class ThingRecord:
    """A thing's present state, which overrides whatever the adventure says of it."""

    id: EntityId
    name: str
    place: str
    aka: str = ""
    look: str = ""
    traits: list[Tag] = field(default_factory=list)
    state: list[ThingState] = field(default_factory=list)


def traits_in(state: Iterable[ThingState], traits: Iterable[Tag]) -> frozenset[str]:
    """The traits that a thing has now, after what has been done to it."""
    done, now = set(state), set(traits)
    if ThingState.SOAKED in done:
        now -= {Tag.FLAMMABLE, Tag.BURNING}
    if done & RUINED:
        shards = {Tag.SHARP} if ThingState.BROKEN in done and Tag.FRAGILE in now else set()
        return frozenset((now & {Tag.PORTABLE}) | shards)
    return frozenset(now | {_GAINS[each] for each in done if each in _GAINS})
