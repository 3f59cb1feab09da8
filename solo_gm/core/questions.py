"""What the player is being asked, and every answer that the game will take.

A question is worked out afresh from saved state. The menu, completion, `choices` and the check
that a command is legal all read the same offers, so they cannot disagree.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from solo_gm.core.events import Turn

Act = Callable[[Turn], None]

VERBS = (
    *("go", "search", "talk", "take", "drop", "give", "use", "attack", "aid", "wait"),
    *("sneak", "flee", "cast", "rest", "eat", "buy", "sell", "try"),
)
# There is no playing back from these, so they are never inferred.
GIVING_UP = ("abandon the job", "begin again")


class Shown(Enum):
    MENU = auto()  # numbered on the screen
    CHOICES = auto()  # not on the screen, but among the JSON `choices`
    NOWHERE = auto()  # legal all the same


@dataclass(slots=True)  # not frozen, which would double the cost of the many made for each turn
class Offer:
    """One legal command, and what playing it does."""

    verb: str
    target: str
    act: Act
    amount: int | None = None
    means: str = ""  # "with luck"
    hint: str = ""
    shown: Shown = Shown.MENU
    aka: str = ""  # more words that a player might use for the target
    gist: str = ""  # what playing it would say, whose words may also point to it
    row: str = ""  # offers that share one sit side by side in the menu
    chance: Fraction | None = None  # that it comes off, where dice decide
    opens: bool = False  # it only brings up more choices

    @property
    def stem(self) -> str:
        return f"{self.verb} {self.target}".strip()

    @property
    def command(self) -> str:
        amount = "" if self.amount is None else f" {self.amount}"
        return f"{self.stem}{amount} {self.means}".strip()

    @property
    def label(self) -> str:
        return re.sub(r"^(try to|choose|name|describe) ", "", self.command)


@dataclass(frozen=True)
class Blocked:
    """A command that a player may well expect to work now, and why it does not."""

    verb: str
    target: str
    reason: str


@dataclass(frozen=True)
class FreeAnswer:
    """Lets a question take the player's own words, such as a name."""

    verb: str
    act: Callable[[str, Turn], None]


@dataclass(frozen=True)
class Form:
    """A verb whose words the rules read for themselves, so that nothing lists or corrects them."""

    verb: str
    act: Callable[[str, Turn], None]
    shape: str = ""  # "cast NAME"; with none it stays off the menu
    hint: str = ""


@dataclass(frozen=True)
class Submenu:
    """Offers that take up one line of the menu until the player visits them."""

    name: str
    offers: list[Offer]
    greet: Act | None = None
    hint: str = ""
    aka: str = ""
    verb: str = "visit"  # any other makes it the ways of doing one deed
    shown: Shown = Shown.MENU


@dataclass(frozen=True)
class Panel:
    """Figures to show in columns, such as a fight's board or a hero's sheet."""

    title: str = ""
    aside: str = ""
    rows: list[list[str]] = field(default_factory=list)  # a cell such as "LUCK 3/7" gets a bar
    columns: list[str] = field(default_factory=list)
    pools: list[str] = field(default_factory=list)  # a line of bars to go beneath


@dataclass(frozen=True)
class Question:
    offers: list[Offer]
    prompt: str = ""
    panel: Panel | None = None
    bars: list[Blocked] = field(default_factory=list)
    free: FreeAnswer | None = None
    forms: list[Form] = field(default_factory=list)
    stalls: list[Submenu] = field(default_factory=list)
    has_default: bool = False  # an empty line takes the first offer
    busy: str = ""  # why the rest of the scene is out of reach
    topic: str = ""  # names the lesson that explains it

    @property
    def menu(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.shown is Shown.MENU]

    @property
    def choices(self) -> list[Offer]:
        """The menu comes first, so that a number means the same in both."""
        return self.menu + [offer for offer in self.offers if offer.shown is Shown.CHOICES]
