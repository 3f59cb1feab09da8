"""A plan of the player's own, as the GM has ruled on it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId
from solo_gm.scenario.tags import Approach

NO_RISK = "no risk"  # as the reason that a plan needs no roll


class Aim(StrEnum):
    PASS = auto()  # what is in the way
    PREPARE = auto()  # change a thing, or get an edge in a fight
    GET = auto()
    SWAY = auto()
    LEARN = auto()
    TEST = auto()  # at the open table: whatever the player says that it is for


@dataclass
class Plan:
    """It waits for the player's word, and nothing has been spent on it."""

    aim: Aim
    approach: Approach
    target: EntityId = ""
    means: tuple[EntityId, ...] = ()
    request: str = ""  # what it asks of the person that it sways
    # A promise in the player's words, the key of a ware to steal, or who or what is to pass.
    text: str = ""
    deed: str = ""  # the key of the adventure's own deed that it comes to
    advantages: tuple[str, ...] = ()
    helps: str = ""  # the trait by which the first of its means earns one of those
    hard: bool = False
    works: str = ""  # why it needs no roll
    used_up: tuple[EntityId, ...] = ()  # however it goes
    at_risk: tuple[EntityId, ...] = ()  # lost if it fails
