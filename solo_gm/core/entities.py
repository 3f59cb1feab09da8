"""Entities: the things, people, foes and obstacles that an action can name."""

from dataclasses import dataclass
from enum import StrEnum, auto

from solo_gm.core.text import slug

EntityId = str


class EntityKind(StrEnum):
    THING = auto()
    ITEM = auto()  # a thing that the heroes carry
    PERSON = auto()
    ALLY = auto()  # a person who is in the party
    FOE = auto()
    OBSTACLE = auto()
    # Never present, but known of:
    PLACE = auto()
    FACTION = auto()
    VOW = auto()


@dataclass(frozen=True)
class Entity:
    id: EntityId
    name: str
    kind: EntityKind
    aka: str = ""  # more words that a player might use for it
    look: str = ""  # what looking at it tells
    traits: frozenset[str] = frozenset()  # what it is like
    state: frozenset[str] = frozenset()  # what has happened to it
    attitude: int = 0  # of a person to the heroes, from -2 to 2
    person: EntityId = ""  # of a foe or a thing that is also somebody: their id as a person

    @property
    def alive(self) -> bool:
        return self.kind in (EntityKind.FOE, EntityKind.PERSON, EntityKind.ALLY)


WEAKEST = "weakest"  # the state of the foe who is nearest to falling


def hero_id(place: int) -> EntityId:
    """The id of the hero at that place in the party."""
    return f"hero-{place}"


def person_id(name: str) -> EntityId:
    return f"person:{slug(name)}"


def memory_id(number: int) -> EntityId:
    return f"memory:{number}"


def place_id(scene: str) -> EntityId:
    return f"place:{scene}"


def item_id(key: str) -> EntityId:
    """The id of one of the adventure's items."""
    return f"item:{key}"


def gear_id(key: str) -> EntityId:
    """The id of one of the rulebook's weapons or goods."""
    return f"gear:{key}"


def keepsake_id(name: str) -> EntityId:
    return f"keepsake:{slug(name)}"


def key_of(entity: EntityId) -> str:
    """The key that an id was made from."""
    return entity.partition(":")[2]
