"""Offers: the legal actions, each with its terms.

An offer's command, label and hint are made from its fields. Nothing reads them back.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from fractions import Fraction

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn

Act = Callable[[Turn], None]

# The verbs that a command can start with. Any other deed is put after "try to".
VERBS = (
    *("go", "search", "talk", "take", "drop", "give", "use", "attack", "aid", "wait"),
    *("sneak", "flee", "cast", "rest", "eat", "buy", "sell", "try"),
)
_LEFT_OFF_LABELS = ("choose", "name", "describe")


class Shown(Enum):
    MENU = auto()  # numbered on the screen
    CHOICES = auto()  # not on the screen, but among the JSON `choices`
    NOWHERE = auto()  # legal all the same


class Heading(Enum):
    """Where a way leads, in terms of where the heroes have been."""

    NEW = auto()
    KNOWN = auto()
    BACK = auto()
    JOURNEY = auto()  # to a known place, several moves off


@dataclass(frozen=True)
class Cost:
    resource: str
    amount: int


@dataclass(frozen=True)
class Risk:
    chance: Fraction | None = None  # that it comes off, where dice decide
    fight: str = ""  # how hard the fight is that it starts, as in "a risky"
    fight_on_failure: str = ""
    unsafe: bool = False
    fails: bool = False  # for certain, and without dice
    on_failure: tuple[str, ...] = ()  # the words for what else a failure would bring


@dataclass(slots=True)  # not frozen, which would double the cost of the many made for each turn
class Offer:
    """One legal action, what playing it does, and the words for it."""

    action: Action
    act: Act
    verb: str
    noun: str = ""
    _: KW_ONLY
    manner: str = ""  # the words for what it spends, such as "with luck"
    spender: str = ""  # the hero who would spend that, where it may be any of them
    cost: tuple[Cost, ...] = ()  # besides what the action spends
    time: int = 0  # segments of the clock
    risk: Risk = Risk()
    irreversible: bool = False  # there is no playing back from it, so it is never inferred
    heading: Heading | None = None
    odds: str = ""  # the rulebook's words for its chances
    note: str = ""
    reminder: str = ""  # what is left of a job's note once it has been read
    variant: bool = False  # another way of paying for the offer before it
    shown: Shown = Shown.MENU
    aka: str = ""  # more words that a player might use for the noun
    says: tuple[str, ...] = ()  # other ways in which a player might put all of it
    gist: str = ""  # what playing it would say, whose words may also point to it
    shown_verb: str = ""  # what a menu has in place of the verb
    row: str = ""  # offers that share one sit side by side in the menu

    @property
    def kind(self) -> ActionKind:
        return self.action.kind

    @property
    def stem(self) -> str:
        return f"{self.verb} {self.noun}".strip()

    @property
    def command(self) -> str:
        amount = "" if self.action.amount is None else f" {self.action.amount}"
        return f"{self.stem}{amount} {self.manner}".strip()

    @property
    def label(self) -> str:
        """The command, without a first word that says nothing on a menu."""
        if self.shown_verb:
            return self.shown_verb + self.command.removeprefix(self.verb)
        if self.verb in _LEFT_OFF_LABELS:
            return self.command.removeprefix(f"{self.verb} ")
        return self.command.removeprefix("try to ")


def choice(
    option: str,
    act: Act,
    noun: str = "",
    *,
    verb: str = "choose",
    note: str = "",
    aka: str = "",
    row: str = "",
    shown: Shown = Shown.MENU,
) -> Offer:
    """The offer of one answer to a question. Its words are the option itself, unless given."""
    action = Action(ActionKind.CHOOSE, option=option)
    return Offer(action, act, verb, noun or option, note=note, aka=aka, row=row, shown=shown)


def decline(act: Act, note: str = "", aka: str = "") -> Offer:
    return Offer(Action(ActionKind.DECLINE), act, "pass", note=note, aka=aka)
