"""An adventure. docs/adventures.md describes every key."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from solo_gm.core import dice
from solo_gm.core.entities import EntityId, person_id
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import VERBS
from solo_gm.core.text import one_line
from solo_gm.datafiles.loading import Strict
from solo_gm.narration.wording import Passage
from solo_gm.rulebooks.options import MAX_FOES
from solo_gm.scenario import conditions
from solo_gm.scenario.check.limits import MAX_AMOUNT
from solo_gm.scenario.tags import Approach, Manner, ObstacleKind, Tag

BACK = "back"
ATTACK = "attack"
RUMOUR = "rumour"  # the flag for having heard an adventure's rumour in town


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _condition(text: str) -> str:
    conditions.parse(text)
    return text


def _amount(amount: object) -> str:
    """Validate an amount to gain or lose: a number, or dice."""
    try:
        least, most = dice.bounds(str(amount))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    if most < 0:
        raise ValueError("an amount cannot be below 0. Use gain to give, and lose to take away.")
    if max(most, -least) > MAX_AMOUNT:
        raise ValueError(f"an amount can come to at most {MAX_AMOUNT:,}. Use a smaller one.")
    return str(amount)


def _tidy_record(record: dict[str, Any]) -> dict[str, Any]:
    """Make each text of a rulebook's record one short line, since names go into commands."""
    tidy = {key: one_line(each) if isinstance(each, str) else each for key, each in record.items()}
    if long := [key for key, each in tidy.items() if isinstance(each, str) and len(each) > 80]:
        raise ValueError(f"its {long[0]} should be at most 80 characters long.")
    return tidy


Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=60)]
Ids = Annotated[list[Id], BeforeValidator(_as_list)]
Words = Annotated[str, AfterValidator(one_line)]
Name = Annotated[Words, StringConstraints(min_length=1, max_length=80)]
When = Annotated[list[Annotated[str, AfterValidator(_condition)]], BeforeValidator(_as_list)]
Amount = Annotated[str, BeforeValidator(_amount)]
Record = Annotated[dict[str, Any], AfterValidator(_tidy_record)]
Tags = Annotated[list[Tag], BeforeValidator(_as_list)]
Approaches = Annotated[list[Approach], BeforeValidator(_as_list)]
Time = Annotated[int, Field(ge=0, le=99)]


class Setting(StrEnum):
    TOWN = auto()
    TRAVEL = auto()
    EXPLORING = auto()


class Mood(StrEnum):
    COMPLICATION = auto()
    INTERRUPTION = auto()
    LULL = auto()


class Memory(Strict):
    """Something that the world remembers. A boon or a blight changes the town, and has no `who`."""

    kind: Literal["friend", "grudge", "foe", "gone", "place", "boon", "blight"]
    who: Words = ""
    text: Words = ""

    @model_validator(mode="after")
    def _is_whole(self) -> "Memory":
        if bool(self.who) == (self.kind in ("boon", "blight")):
            raise ValueError("a boon or a blight has no who, and every other kind needs one.")
        if not self.text and self.kind != "gone":
            raise ValueError("it needs a text. Add one.")
        return self


class CastMember(Strict):
    id: Words = ""
    pronoun: Literal["", "he", "she"] = ""
    faction: Words = ""


class Outcome(Strict):
    """The effects of something that happens, applied in the order of these keys."""

    text: str = ""
    set: Ids = []
    draw: Ids = []
    clear: Ids = []
    take: Ids = []
    drop: Ids = []
    gain: dict[str, Amount] = {}
    lose: dict[str, Amount] = {}
    time: Time = 0
    tip: str = ""
    remember: list[Memory] = []
    fight: Id | None = None
    go: Id | None = None
    end: Id | None = None


class Happening(Outcome):
    """An outcome that happens once, when its conditions hold and the heroes are in the scene."""

    when: When = []
    recalls: Words = ""  # the name of what it brings back from an earlier adventure


class Beat(Happening):
    mood: Mood


class Result(Outcome):
    stay: bool = False  # the challenge goes on
    threat: Words = ""  # of a failure: what it leads to, in a few words for the menu


class Deed(Result):
    """Something that the player can choose to do."""

    do: Name
    aka: Words = ""
    says: list[Words] = []  # other ways in which a player might put it
    approach: Approaches = []
    target: Words = ""  # the name of a thing, a person or the challenge
    hint: Words = ""
    when: When = []
    price: dict[str, Annotated[int, Field(ge=1)]] = {}
    repeatable: bool = False
    test: str | None = None
    advantage: dict[Name, When] = {}
    hard: bool = False
    about: Ids = []
    rival: Id | None = None
    spell: Ids = []
    by: dict[str, str] = {}
    success: Result | None = None
    failure: Result | None = None

    @model_validator(mode="after")
    def _test_has_both_results(self) -> "Deed":
        if self.test and not (self.success and self.failure):
            raise ValueError("a deed with a test needs both a success and a failure.")
        tested = (self.success, self.failure, self.advantage, self.by, self.about, self.rival)
        if not self.test and any(tested):
            raise ValueError(
                "success, failure, advantage, by, about and rival need a test. Add one."
            )
        if self.spell and (self.test or self.price):
            raise ValueError("a spell is its own test and price. Remove the test or the price.")
        return self

    @property
    def command(self) -> tuple[str, str]:
        """The verb and its target. `try` stands before any verb that the game lacks."""
        verb, _, target = self.do.partition(" ")
        return (verb.lower(), target) if verb.lower() in VERBS else ("try", f"to {self.do}")


class Detail(Strict):
    when: When = []
    text: str


class Exit(Strict):
    to: Id
    way: Name  # "down the stair"
    aka: Words = ""
    hint: Words = ""
    sign: Words = ""  # like a hint, but shown after the place has been seen too
    when: When = []
    refusal: Words = ""  # why not, while `when` does not hold
    text: str = ""
    time: Time = 0


class Thing(Strict):
    name: Name
    aka: Words = ""
    look: str
    traits: Tags = []
    when: When = []
    # Of one who speaks:
    manner: Manner | None = None
    want: Words = ""
    fear: Words = ""
    intro: str = ""  # their answer to "who are you?"


class Person(Thing):
    id: Words = ""
    greeting: str
    again: str = ""
    hails: bool = False
    topics: list[Deed] = Field(min_length=1)


class Handicap(Strict):
    """Something that makes tests too hard for any Advantage while its conditions hold."""

    name: Name
    when: When = []
    tests: Ids = []  # with none, all
    mended: str = ""  # told when a rest ends it. With none, no rest does


class Challenge(Strict):
    """An obstacle that bars the way until one of its approaches has been taken."""

    text: str
    when: When = []
    tip: str = ""
    fraught: bool = False
    handicaps: list[Handicap] = []
    # For ruling on the player's own plans:
    name: Words = ""
    aim: Words = ""  # unless it is to get past
    kind: ObstacleKind | None = None
    traits: Tags = []
    weak: Ids = []  # approaches, and traits of means
    also: Approaches = []  # that could work, though its kind says not
    proof: dict[Id, Words] = {}  # why an approach or a spell cannot work
    hard: bool = False
    passed: Result | None = None
    failed: Result | None = None
    preparations: list[Deed] = []
    approaches: list[Deed] = Field(min_length=1)


class Scene(Strict):
    name: Name
    setting: Setting = Setting.EXPLORING
    text: str
    again: str = ""
    details: list[Detail] = []
    happenings: list[Happening] = []
    challenges: list[Challenge] = []
    people: list[Person] = []
    deeds: list[Deed] = []
    things: list[Thing] = []
    exits: list[Exit] = []
    troubles: dict[str, Outcome] = {}
    prowlers: Id | None = None
    wares: Ids = []
    wayside: bool = False


class Foes(Strict):
    kind: Id
    name: Words = ""
    count: int = Field(1, ge=1, le=MAX_FOES)
    when: When = []


class Prize(Strict):
    """What is won in a fight, unless its aim fails. It has no part in the plot."""

    name: Name
    gain: dict[str, Amount] = Field(min_length=1)


class Fight(Strict):
    text: str = ""
    again: str = ""
    foes: list[Foes] = []
    grade: str | None = None
    leader: Record | None = None
    band: list[Name] = []
    aim: str | None = None
    ward: Words = ""  # whom the aim is to protect
    ground: str | None = None
    prize: Prize | None = None
    advantage: dict[Name, When] = {}
    surprise: When | None = None
    at_home: bool = True
    prowls: int = Field(1, ge=1, le=6)  # its chances in 6 of finding a camp
    traits: Tags = []  # of its foes
    spared: str = ""  # told in place of the text of `won`, if no foe was killed
    won: Outcome = Field(default_factory=Outcome)
    fled: Outcome = Field(default_factory=lambda: Outcome(go=BACK))
    lost: Outcome | None = None
    spoils: list[Deed] = []


class Mark(Outcome):
    at: int = Field(ge=1)
    when: When = []


class Clock(Strict):
    name: Name
    size: int = Field(ge=2, le=16)
    pace: int = Field(4, ge=1, le=20)  # moves between scenes to one segment
    marks: list[Mark] = []

    @property
    def last_mark(self) -> Mark | None:
        """The mark that always ends the adventure when the clock is full, if there is one."""
        return next((m for m in self.marks if m.at == self.size and m.end and not m.when), None)


class Item(Strict):
    name: Name
    look: str
    aka: Words = ""
    traits: Tags = []
    helps: Ids = []  # the tests on which it gives Advantage, or ATTACK
    weapon: Record | None = None
    deeds: list[Deed] = []  # open wherever it is carried


class Ending(Strict):
    title: Name
    success: bool
    text: str
    details: list[Detail] = []
    gain: dict[str, Amount] = {}
    lose: dict[str, Amount] = {}
    remember: list[Memory] = []


class Scenario(Strict):
    format: Literal[1]
    id: Id
    title: Name
    system: Annotated[str, StringConstraints(to_lower=True)]
    blurb: Words
    goals: list[Detail] = Field(min_length=1)
    start: Id
    clock: Clock
    defeat: Outcome
    death: Id
    repeatable: bool = False
    level: int = Field(1, ge=1, le=30)
    when: When = []
    rumour: str = ""
    country: Words = ""
    weather: Words = ""
    sky: str = ""
    cast: dict[Name, CastMember] = {}
    meanwhile: list[Happening] = []
    beats: list[Beat] = []
    handicaps: list[Handicap] = []
    scenes: dict[Id, Scene]
    fights: dict[Id, Fight] = {}
    foes: dict[Id, Record] = {}
    items: dict[Id, Item] = {}
    endings: dict[Id, Ending]
    wording: dict[str, list[Passage]] = {}

    @cached_property
    def person_ids(self) -> dict[str, EntityId]:
        """The ids of the cast, the scenes' people and the fights' leaders, by name."""
        leaders = [str(fight.leader.get("name")) for fight in self.fights.values() if fight.leader]
        listed = [(name, member.id) for name, member in self.cast.items()]
        listed += [(who.name, who.id) for scene in self.scenes.values() for who in scene.people]
        given = {name.casefold(): key for name, key in reversed(listed) if key}
        names = [*(name for name, _ in listed), *leaders]
        return {name: person_id(given.get(name.casefold(), name)) for name in names}

    def id_of(self, name: str) -> EntityId:
        """The id of whoever has that name here. It comes from the name unless one is given."""
        found = (who for each, who in self.person_ids.items() if each.casefold() == name.casefold())
        return next(found, None) or person_id(name)
