"""What comes of reading a line: a move, something to show, or a question back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solo_gm.core.actions import Action
from solo_gm.core.entities import Entity, EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer


@dataclass(frozen=True)
class Reading:
    """A move to play."""

    action: Action
    command: str  # as the GM says it back
    left: str = ""  # a further move in the same line, which is not played
    incomplete: bool = False  # it lacks an amount, or what to spend, so it must be asked about
    others: tuple["Parsed", ...] = field(default=(), compare=False)  # to offer beside it
    label: str = field(default="", compare=False)  # a word for it, among others that are alike
    gloss: str = field(default="", compare=False)  # plain words for it, where the command is not

    @classmethod
    def of(cls, offer: Offer, left: str = "") -> "Reading":
        return cls(offer.action, offer.command, left)


@dataclass(frozen=True)
class View:
    """A command about the game, which takes no turn."""

    command: str
    subject: EntityId = ""  # what is looked at
    others: tuple["Parsed", ...] = field(default=(), compare=False)
    label: str = field(default="", compare=False)
    gloss: str = field(default="", compare=False)

    @classmethod
    def at(cls, entity: Entity) -> "View":
        return cls(f"look at {entity.name}", entity.id)


Parsed = Reading | View


class NotUnderstood(Refusal):
    """A line in which no move could be found."""

    def __init__(self, reason: str, understood: str | None = None) -> None:
        super().__init__(reason, understood, show_menu=True)


class AskBack(Refusal):
    """A question back to the player. The next line may answer it."""

    def __init__(
        self,
        question: str,
        readings: Sequence[Parsed],
        understood: str | None = None,
        stem: str = "",
        lead: str = "",
        aside: bool = False,
    ) -> None:
        ended = f"{lead.rstrip(': ')}." if lead[-1:].isalnum() or lead.endswith(":") else lead
        super().__init__(f"{ended} {question}".strip(), understood)
        self.readings = list(readings)
        self.aside = aside  # it is put beside the game's own question, which a yes or a no answers
        self.stem = stem  # a command that only lacks its number
        self.lead = lead  # what is said first, such as what the line names that is not here
