"""The saved record of a vow."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId

MOST_OPEN = 5
MOST_CLOSED = 30  # that the world keeps
FINALES = 2  # tries at it


class VowKind(StrEnum):
    FIND = auto()  # a person
    AVENGE = auto()
    RECOVER = auto()  # a thing
    BUILD = auto()
    LEARN = auto()
    WIN = auto()


class VowStatus(StrEnum):
    OPEN = auto()
    KEPT = auto()
    FAILED = auto()
    FORSAKEN = auto()


class VowTrait(StrEnum):
    """What the wording of a vow says of its subject."""

    KIN = auto()
    UNPORTABLE = auto()  # such as a farm, or a good name
    WHO = auto()  # a question that a person is the answer to


class VowPart(StrEnum):
    OPENING = auto()
    MIDDLE = auto()
    FINALE = auto()


@dataclass
class Vow:
    id: EntityId
    text: str  # in the player's words
    kind: VowKind
    subject: str
    steps: int
    traits: list[VowTrait] = field(default_factory=list)
    person: EntityId = ""  # the subject, if that is somebody with a record
    adversary: EntityId = ""  # empty until somebody is named, or the opening shows who
    step: int = 0  # how many are behind the heroes
    opened: bool = False
    setbacks: int = 0
    reversal: str = ""  # its key, which is a flag of the finale
    twist: str = ""  # and what `quests` says of it
    finales: int = 0  # played
    status: VowStatus = VowStatus.OPEN
    last_word: str = ""  # the player's, on closing it

    @property
    def is_open(self) -> bool:
        return self.status is VowStatus.OPEN

    @property
    def achieved(self) -> bool:
        """Whether its finale has been won."""
        return self.step == self.steps

    @property
    def next_part(self) -> VowPart | None:
        """The adventure that it leads to. None if it only waits for the player's word."""
        if not self.is_open or self.achieved or self.finales >= FINALES:
            return None
        if not self.opened:
            return VowPart.OPENING
        return VowPart.FINALE if self.step == self.steps - 1 else VowPart.MIDDLE

    @property
    def has_a_step_to_spare(self) -> bool:
        """Whether an adventure that is not its own could move it, and leave its own two."""
        return self.is_open and self.step < self.steps - (1 if self.opened else 2)
