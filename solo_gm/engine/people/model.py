"""What can be asked of a person, and the saved records of what has passed with them."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from solo_gm.core.entities import EntityId
from solo_gm.scenario.tags import Tag

TITLES = ("mr", "mrs", "miss", "madam", "mother", "brother", "doctor", "sir")
PARLEY = "parley"  # as the request of a plan in a fight


class Matter(StrEnum):
    """What is said to a person, where it costs nothing."""

    ABOUT = auto()  # a name
    LOOKS = auto()
    WAY = auto()
    DANGER = auto()
    USE = auto()  # of a thing
    SELF = auto()
    PERSONAL = auto()  # a question about themselves that nothing in the game answers
    WANT = auto()
    FEAR = auto()
    MOOD = auto()
    HEROES = auto()
    JOB = auto()
    PAY = auto()
    NEWS = auto()
    ADVICE = auto()
    GREETING = auto()
    THANKS = auto()
    APOLOGY = auto()
    INSULT = auto()
    REMARK = auto()  # anything else that is told to them


class Tone(StrEnum):
    """What sort of thing a remark is."""

    AGREEMENT = auto()
    DOUBT = auto()
    ACCUSATION = auto()
    REASSURANCE = auto()
    SYMPATHY = auto()
    BOAST = auto()
    FEELING = auto()  # a trouble of the hero's own
    GLADNESS = auto()
    INTENT = auto()
    WARNING = auto()
    ORDER = auto()


OF_A_NAME = (Matter.ABOUT, Matter.LOOKS, Matter.WAY, Matter.DANGER, Matter.USE)
IN_PASSING = (Matter.THANKS, Matter.APOLOGY)  # these open no talk
SMALL_TALK = (*IN_PASSING, Matter.GREETING, Matter.INSULT)


class Request(StrEnum):
    """What a plan to sway somebody is for, beyond their good opinion."""

    HAGGLE = auto()
    RECRUIT = auto()
    DISMISS = auto()
    FAVOUR = auto()
    GIVE = auto()
    PROMISE = auto()
    ROB = auto()
    ATTACK = auto()


class Terms(StrEnum):
    """How a fight can be ended by talk."""

    YIELD = auto()  # the foes give themselves up
    PASSAGE = auto()  # they let the heroes by
    TRUCE = auto()  # they let the heroes withdraw
    SURRENDER = auto()  # the heroes give themselves up


@dataclass
class Prisoner:
    """A foe who was taken alive, until the heroes leave the scene."""

    id: EntityId
    name: str
    aka: str
    traits: list[Tag]
    named: bool  # or else one of a band


@dataclass
class Follower:
    """Somebody who has been asked along, until the job ends."""

    id: EntityId
    name: str
    aka: str
    look: str
    traits: list[Tag]


@dataclass
class Dealings:
    """What has passed between the heroes and the people of this adventure."""

    followers: list[Follower] = field(default_factory=list)
    prisoners: list[Prisoner] = field(default_factory=list)
    bonus: int = 0  # haggled, and paid on success
    lied_to: list[str] = field(default_factory=list)  # by name
    misled: dict[str, str] = field(default_factory=dict)  # who called each scene safe


@dataclass
class Promise:
    person: EntityId
    text: str  # in the player's words
    due: int  # how many adventures must have ended
