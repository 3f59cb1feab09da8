"""What the player is being asked, and every answer that the game will take.

A question is worked out afresh from saved state. The menu, completion, `choices` and the check
that an action is legal all read the same offers, so they cannot disagree.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Shown
from solo_gm.core.text import slug


@dataclass(frozen=True)
class Blocked:
    """A command that a player may well expect to work now, and why it does not."""

    verb: str
    noun: str
    reason: str


@dataclass(frozen=True)
class FreeAnswer:
    """Lets a question take the player's own words, such as a name."""

    verb: str
    act: Callable[[Action, Turn], None]
    expects: str = ""  # what the rulebook's grammar is to read in the words, if anything
    kind: ActionKind = ActionKind.ANSWER


@dataclass(frozen=True)
class Form:
    """A kind of action that is legal without being listed, so that nothing gives its words away."""

    kind: ActionKind
    verb: str
    act: Callable[[Action, Turn], None]
    shape: str = ""  # "cast NAME"; with none it stays off the menu
    note: str = ""


@dataclass(frozen=True)
class Submenu:
    """Offers that take up one line of the menu until the player opens them."""

    name: str
    offers: list[Offer]
    greet: Act | None = None
    note: str = ""
    aka: str = ""
    verb: str = "visit"  # any other makes it the ways of doing one deed
    shown: Shown = Shown.MENU

    @property
    def id(self) -> str:
        return slug(self.name)


@dataclass(frozen=True)
class Panel:
    """Figures to show in columns, such as a fight's board or a hero's sheet."""

    title: str = ""
    aside: str = ""
    rows: list[list[str]] = field(default_factory=list)  # a cell such as "LUCK 3/7" gets a bar
    columns: list[str] = field(default_factory=list)
    pools: list[str] = field(default_factory=list)  # a line of bars to go beneath


@dataclass(frozen=True)
class TimeLeft:
    """The clock that the offers' times are taken from."""

    name: str
    segments: int


@dataclass(slots=True)  # not frozen, as for Offer
class Question:
    offers: list[Offer]
    prompt: str = ""
    panel: Panel | None = None
    blocked: list[Blocked] = field(default_factory=list)
    free: FreeAnswer | None = None
    forms: list[Form] = field(default_factory=list)
    submenus: list[Submenu] = field(default_factory=list)
    has_default: bool = False  # an empty line takes the first offer
    busy: str = ""  # why the rest of the scene is out of reach
    topic: str = ""  # names the lesson that explains it
    clock: TimeLeft | None = None
    warning: str = ""  # that a hero could die of what is chosen
    harmless: bool = False  # no move here could hurt, so the warning can wait

    @property
    def menu(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.shown is Shown.MENU]

    @property
    def choices(self) -> list[Offer]:
        """The offers that `--json` lists. The menu is first, so a number means the same in both."""
        return self.menu + [offer for offer in self.offers if offer.shown is Shown.CHOICES]

    def offer_for(self, action: Action) -> Offer | None:
        return next((offer for offer in self.offers if offer.action == action), None)
