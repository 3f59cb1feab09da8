"""All that the scene driver knows of a rulebook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from solo_gm.core.actions import Action
from solo_gm.core.entities import Entity, EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Facts, Turn
from solo_gm.core.offers import Act, Offer, Risk, Shown
from solo_gm.core.questions import Panel, Question
from solo_gm.core.text import slug
from solo_gm.rulebooks.options import Difficulty

Party = TypeVar("Party")

MAX_NAME = 30


@dataclass(frozen=True)
class Opponent:
    """A foe as an adventure names it. With no `stats`, `kind` is from the rulebook."""

    kind: str
    name: str = ""
    stats: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Trial:
    """Something risky that the heroes attempt."""

    tag: str
    advantages: tuple[str, ...] = ()
    hard: bool = False
    about: tuple[str, ...] = ()  # such as birds
    outdoors: bool = False
    rival: Opponent | None = None  # who is bested in contest if it is passed
    optional: bool = False  # of the player's own devising, so it can be left alone
    prop: str = ""  # something to hand that the player has thought to use


@dataclass(frozen=True)
class TrialOption:
    """One way to face a trial: what it spends, and the words for that and for its odds."""

    spend: tuple[str, ...] = ()
    manner: str = ""
    odds: str = ""
    shown: Shown = Shown.MENU
    chance: Fraction | None = None

    def offer(self, action: Action, act: Act, verb: str, noun: str = "") -> Offer:
        """The offer of an action that is done in this way."""
        return Offer(
            replace(action, spend=self.spend),
            act,
            verb,
            noun,
            manner=self.manner,
            odds=self.odds,
            shown=self.shown,
            risk=Risk(self.chance),
        )


@dataclass(frozen=True)
class TrialResult:
    passed: bool
    hero: str
    way: str = ""  # picks the adventure's own passage for this way of doing it
    downside: str = ""  # stays in the scene
    slow: bool = False


@dataclass(frozen=True)
class Encounter:
    opponents: Sequence[Opponent]
    advantages: tuple[str, ...] = ()
    surprised: bool = False
    at_home: bool = True
    summoned: bool = False  # by the heroes' own fault
    grade: str | None = None  # in place of opponents: the rules build a fight to suit the party
    leader: Mapping[str, Any] | None = None  # who is at the head of a built fight
    band: Sequence[str] = ()  # and what the rest may be


class Fate(StrEnum):
    WON = "won"
    FLED = "fled"
    LOST = "lost"


@dataclass(frozen=True)
class FightResult:
    fate: Fate
    bested: Sequence[int]  # places in the encounter's list of opponents
    left: Sequence[Opponent] = ()  # of a built fight, to be met again


@dataclass(frozen=True)
class Surroundings:
    """Where the heroes are, as far as it bears on what they can do for themselves."""

    at_camp: bool = False
    in_town: bool = False
    at_leisure: bool = False  # between adventures, with the whole town open
    perilous: bool = False  # for a camp
    wares: Sequence[str] = ()
    fraught: bool = False
    openings: Mapping[str, str] = field(default_factory=dict)  # what each spell would do here


class Arrival(Enum):
    SCENE = auto()
    ADVENTURE = auto()
    TOWN = auto()
    HARD_TIMES = auto()  # town, while it suffers from a failure of the heroes'


@dataclass
class SideEffects:
    """What the heroes have brought about by themselves, for the story to take up."""

    spell: str = ""
    time: int = 0
    summoned: str = ""  # a kind of foe, which attacks


@dataclass(frozen=True)
class Improvising:
    """The terms on which the heroes can try a venture of the player's own devising."""

    edge: str  # what a pass earns
    stakes: str  # how that is put to the player, with slots for the edge and a failure's cost
    tests: Mapping[str, str] = field(default_factory=dict)  # by manner; none if any way will do
    health: str = ""  # the stakes that a bruise and a bribe take from, if there are any
    money: str = ""


@dataclass(frozen=True)
class AdjustableScore:
    """A score that the player may overrule."""

    name: str
    owner: str
    now: int
    least: int
    most: int
    turn_to: Callable[[int], None]

    @property
    def id(self) -> str:
        return f"{slug(self.owner)}/{slug(self.name)}"


@dataclass(frozen=True)
class Lexicon:
    """The words that an adventure for this rulebook may use."""

    tags: Sequence[str]
    stakes: Sequence[str]
    foes: Sequence[str]
    foe_model: type[BaseModel]
    leader_model: type[BaseModel]
    slots: Sequence[str]
    ways: Sequence[str] = ()
    downsides: Sequence[str] = ()
    grades: Sequence[str] = ()
    bands: Sequence[str] = ()  # with none, any names will do
    counts: Sequence[str] = ()  # can be compared like stakes, but not changed
    subjects: Sequence[str] = ()
    spells: Sequence[str] = ()
    wares: Sequence[str] = ()
    helped: Sequence[str] = ()  # what an item can give Advantage on
    weapon_model: type[BaseModel] | None = None


class Ruleset(Protocol[Party]):
    """A rulebook. `Party` is its own saved state, which the driver holds and never looks into.

    Methods that take a `Turn` change the party that they are given; the rest only read it. Those
    with a body can be left out by a rulebook that has no such thing.
    """

    system: str
    title: str
    help: Mapping[str, Sequence[tuple[str, str]]]  # its own commands, for a scene, fight or town
    party_type: Any  # the class of Party, by which it is saved and loaded
    lexicon: Lexicon
    town: str  # where the heroes go between adventures
    switches: Mapping[str, Sequence[str]] = {}  # what `set` can change, and to what
    goods: Mapping[str, str] = {}  # the stakes that are things to carry, and their names
    improvising: Improvising
    secret_events: Sequence[str] = ()  # replay shows their `why`, once their fight is over

    def muster(self, heroes: int, difficulty: Difficulty, turn: Turn) -> Party:
        """New heroes, with the questions of their creation still to be answered."""

    def question(self, party: Party) -> Question | None:
        """The decision that the rules are waiting on, in creation or in a fight."""

    def means(self, party: Party, trial: Trial) -> list[TrialOption]:
        """Every way to face the trial. Never empty."""

    def face(
        self, party: Party, trial: Trial, spend: tuple[str, ...], turn: Turn
    ) -> TrialResult: ...

    def give_edge(self, party: Party, hero: str, edge: str) -> None:
        """It lasts until it is used, or the adventure ends."""

    def has_edge(self, party: Party) -> bool: ...

    def stunt(self, party: Party, manner: str, foe: EntityId) -> Question:
        """The ways of trying a venture in a fight. Refused if there are none."""

    def dials(self, party: Party) -> list[AdjustableScore]:
        """The player's hero's come first."""

    def undecided(self, party: Party) -> bool:
        """A choice is half made, and rests on the scores and the gear staying as they are."""

    def start_fight(self, party: Party, encounter: Encounter, turn: Turn) -> None: ...

    def finish_fight(self, party: Party, turn: Turn) -> FightResult | None:
        """Tidy up after the fight if it is over; None while it goes on."""

    def respite(self, party: Party, place: Surroundings) -> Question:
        """What the heroes can do for themselves outside a fight."""

    def no_camp(self, party: Party) -> str:
        """Why making camp would do nothing now; empty if it would help."""

    def holds(self, party: Party, stake: str) -> int: ...

    def change(self, party: Party, stake: str, amount: int, turn: Turn) -> None:
        """A reward, or with a negative amount a cost."""

    def conclude(self, party: Party, success: bool, turn: Turn) -> None:
        """An adventure has ended: rest the heroes, and advance them if they have earned it."""

    def season(self, party: Party, turn: Turn) -> None:
        """Give new heroes about what one more adventure behind them would have."""

    def arrive(self, party: Party, arrival: Arrival, turn: Turn) -> None:
        """The heroes have moved on. Any who are dead are replaced in town."""

    def arm(self, party: Party, weapons: Mapping[str, Mapping[str, Any]]) -> None:
        """These are all the adventure's own weapons that the heroes now carry, by name."""
        return None

    def upshot(self, party: Party) -> SideEffects | None:
        """Handed over once, and then forgotten."""
        return None

    def size_up(self, party: Party, encounter: Encounter) -> str:
        """What the menu puts before the word "fight", such as "a risky"."""

    def prospects(self, party: Party, named: str) -> Panel | None:
        """The exact odds of duels with the foes present, or with the kind that is named."""
        return None

    def spellbook(self, party: Party, studying: bool) -> Panel | None:
        """None if nobody casts. Refused when the rules have the player rely on memory."""
        return None

    def settings(self, party: Party) -> dict[str, str]:
        """How each switch stands. The driver may change this in place."""
        return {}

    def advice(self, party: Party) -> tuple[Offer, Event] | None:
        """What a good player would do now, judged from what the player can see."""

    def who_died(self, event: Facts) -> str:
        """The name of the hero whose death the event records, if it records one."""
        return ""

    def names(self, party: Party) -> list[str]:
        """The living heroes, the player's first. Empty when all are dead."""

    def entities(self, party: Party) -> list[Entity]:
        """The foes being fought, the companions, and the gear that the heroes carry."""

    def slots(self, party: Party) -> Facts:
        """What an adventure's text may mention. `hero` is the hero whom narration calls "you"."""

    def status(self, party: Party) -> str: ...

    def sheets(self, party: Party) -> list[Panel]: ...

    def belongings(self, party: Party) -> list[str]: ...

    def public(self, party: Party) -> Facts:
        """What the player may know, as JSON."""


def check_name(name: str, taken: Sequence[str]) -> None:
    if len(name) > MAX_NAME or not any(letter.isalpha() for letter in name):
        raise Refusal(f"A name needs a letter in it, and at most {MAX_NAME} characters.")
    if name.casefold() in (other.casefold() for other in taken):
        raise Refusal(f"One of your companions is called {name}. Choose another name.")
