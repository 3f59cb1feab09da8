"""The values that pass between the engine and a rulebook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import Any

from pydantic import BaseModel

from solo_gm.core.actions import Action
from solo_gm.core.entities import Entity, EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import FighterRef, Named
from solo_gm.core.offers import Act, Cost, Offer, Risk, Shown
from solo_gm.core.questions import Panel
from solo_gm.core.text import slug
from solo_gm.datafiles.messages import say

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
    approach: str = ""  # if it is taken as the player's own plan
    optional: bool = False  # nothing is in the way, so it can be left alone
    handicap: str = ""  # what makes it hard, if that has a name
    asked_for: str = ""  # what the player would spend on it, or which hero is to do it
    never_sure: bool = False  # where dice decide, they must be rolled


@dataclass(frozen=True)
class TrialOption:
    """One way to face a trial: what it spends, and the words for that and for its odds."""

    spend: tuple[str, ...] = ()
    manner: str = ""
    odds: str = ""
    shown: Shown = Shown.MENU
    chance: Fraction | None = None
    fails: bool = False
    spender: str = ""

    def offer(self, action: Action, act: Act, verb: str, noun: str = "") -> Offer:
        """The offer of an action that is done in this way."""
        return Offer(
            action if action.spend == self.spend else replace(action, spend=self.spend),
            act,
            verb,
            noun,
            manner=self.manner,
            spender=self.spender,
            odds=self.odds,
            shown=self.shown,
            risk=Risk(self.chance, fails=self.fails),
        )


@dataclass(frozen=True)
class TrialResult:
    passed: bool
    hero: str
    way: str = ""  # picks the adventure's own passage for this way of doing it
    downside: str = ""  # stays in the scene
    slow: bool = False
    hero_id: EntityId | None = None

    @property
    def who(self) -> FighterRef:
        """The hero, for an event."""
        return FighterRef(self.hero, self.hero_id)


@dataclass(frozen=True)
class Encounter:
    opponents: Sequence[Opponent]
    advantages: tuple[str, ...] = ()
    surprised: bool = False
    at_home: bool = True
    summoned: bool = False  # by the heroes' own fault
    again: bool = False  # they have been met before
    left_unbeaten: bool = False  # when they were last met
    grade: str | None = None  # in place of opponents: the rules build a fight to suit the party
    leader: Mapping[str, Any] | None = None  # who is at the head of a built fight
    band: Sequence[str] = ()  # and what the rest may be
    aim: str | None = None
    ward: str = ""  # whom the aim is to protect
    ground: str | None = None
    downsides: Sequence[str] = ()  # that are in the scene


class Fate(StrEnum):
    WON = "won"
    FLED = "fled"
    LOST = "lost"


@dataclass(frozen=True)
class FightResult:
    fate: Fate
    bested: Sequence[int]  # places in the encounter's list of opponents
    left: Sequence[Opponent] = ()  # of a built fight, to be met again
    killed: bool = True  # any of the foes
    spared: Sequence[Entity] = ()  # the foes who were taken alive
    time: int = 0  # that it has cost
    forfeit: bool = False  # its aim has failed, so a win brings no prize


@dataclass(frozen=True)
class Morale:
    """How near the foes are to giving up."""

    hero: Named  # whose turn it is
    may_talk: bool  # the hero has an action to spend on a parley or a surrender
    losing: bool = False
    beaten: Sequence[EntityId] = ()  # nearly: each will ask for quarter if it can speak
    helpless: Sequence[EntityId] = ()  # these can be spared unasked
    formidable: bool = False  # there is a leader or a great monster among them


@dataclass(frozen=True)
class Surroundings:
    """Where the heroes are, as far as it bears on what they can do for themselves."""

    at_camp: bool = False
    in_town: bool = False
    at_leisure: bool = False  # between adventures, with the whole town open
    perilous: bool = False  # for a camp
    wares: Sequence[str] = ()
    fraught: bool = False
    spell_deeds: Mapping[str, str] = field(default_factory=dict)  # by a deed's `spell` key


class Arrival(Enum):
    SCENE = auto()
    ADVENTURE = auto()
    TOWN = auto()
    HARD_TIMES = auto()  # town, while it suffers from a failure of the heroes'


@dataclass
class SideEffects:
    """What the heroes have brought about by themselves, for the story to take up."""

    spell: str = ""  # does the deed at hand whose `spell` key names it
    time: int = 0
    summoned: str = ""  # a kind of foe, which attacks


@dataclass(frozen=True)
class PlanTerms:
    """How a rulebook takes the player's own plans."""

    edge: str = ""  # what preparing for a fight earns; with none, that cannot be done
    tests: Mapping[str, str] = field(default_factory=dict)  # by approach, unless named alike
    # What the test of an untagged deed says of it: its approach, or the kind of its obstacle.
    approaches: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    money: str = ""  # the stake that buys goods and bribes
    promise: Cost | None = None  # of keeping one
    counted: Sequence[str] = ()  # the stakes that are carried by number
    needs_means: bool = False  # the rules say what the heroes carry, so a blade is not assumed
    has_store: bool = False  # its town sells ordinary goods, or with no money lends them
    rolls: bool = False  # dice decide, so a ruling has a chance
    one_stunt: bool = False  # to a fight


@dataclass(frozen=True)
class Stunt:
    """A plan in a fight."""

    trial: Trial
    foe: EntityId  # empty if the player has named none
    with_means: bool  # it uses something that is here, which has not been used yet
    harmful: bool
    # To be called once it is tried, with the hero, the foe, whether it passed and what it changed.
    settled: Callable[[Named, str, bool, Sequence[str]], None]


@dataclass(frozen=True)
class AdjustableScore:
    """A score that the player may overrule."""

    name: str
    owner: str
    now: int
    least: int
    most: int
    turn_to: Callable[[int], None]
    group: str = ""  # stands for it and its like in a list of what can be set

    @property
    def id(self) -> str:
        return f"{slug(self.owner)}/{slug(self.name)}"


@dataclass(frozen=True)
class Allowance:
    """The most that may be given of some stakes, taken together."""

    most: int
    gained: Sequence[str]
    lost: Sequence[str] = ()  # those that it is a reward to lose


@dataclass(frozen=True)
class Lexicon:
    """The words that an adventure for this rulebook may use."""

    tags: Sequence[str]
    foe_model: type[BaseModel]
    stakes: Sequence[str] = ()
    foes: Sequence[str] = ()
    leader_model: type[BaseModel] | None = None
    slots: Sequence[str] = ("hero",)
    ways: Sequence[str] = ()
    downsides: Sequence[str] = ()
    grades: Sequence[str] = ()  # from the easiest: a skirmish, an ordinary fight, a boss
    aims: Sequence[str] = ()
    grounds: Sequence[str] = ()
    bands: Sequence[str] = ()  # with none, any names will do
    counts: Sequence[str] = ()  # can be compared like stakes, but not changed
    subjects: Sequence[str] = ()
    spells: Sequence[str] = ()
    wares: Sequence[str] = ()
    helped: Sequence[str] = ()  # what an item can give Advantage on
    weapon_model: type[BaseModel] | None = None


@dataclass(frozen=True)
class Sponsor:
    """Somebody with a claim on the heroes, who finds them one of the generated jobs."""

    kind: str  # the key of their `pay`, and the kind of their `returns`, in the lore
    name: str
    note: str  # shown beside the job
    has_work: bool  # when the jobs are posted


@dataclass(frozen=True)
class Page:
    """A command about the game that only this rulebook has. It is also shown on resuming."""

    names: tuple[str, ...]
    help: Callable[[], str]
    # Takes the party, and whether it is at ease: in town, setting out or between sessions.
    show: Callable[[Any, bool], Panel | None]
    otherwise: Callable[[], str]  # the reply when there is nothing to show


def check_name(name: str, taken: Sequence[str]) -> None:
    if len(name) > MAX_NAME or not any(letter.isalpha() for letter in name):
        raise Refusal(say("engine.bad_name", most=MAX_NAME))
    if name.casefold() in (other.casefold() for other in taken):
        raise Refusal(say("engine.name_taken", name=name))
