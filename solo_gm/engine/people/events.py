"""What can happen in a talk."""

from dataclasses import dataclass

from solo_gm.core.events import Event


@dataclass
class Answered(Event, type="answered"):
    """Somebody replies, in their own manner. What they know follows, as other events."""

    who: str
    about: str  # as they would say it
    knew: bool
    manner: str
    reply: str  # tells, again, unknown, refuses, mute, or the matter that was no question
    attitude: int
    many: bool = False  # the speaker takes a plural verb


@dataclass
class FactTold(Event, type="fact_told"):
    """Something that a person knows, which is worked out from the state of the game."""

    who: str
    kind: str
    about: str = ""
    detail: str = ""
    other: str = ""
    number: int = 0
    many: bool = False  # the speaker takes a plural verb


@dataclass
class DealStruck(Event, type="deal_struck"):
    who: str
    kind: str  # pay, paid, price, rebate, joined, left, promised, kept, broken or attacked
    detail: str = ""

    def change(self) -> str:
        return f"{self.kind}: {self.who}"


@dataclass
class LieFoundOut(Event, type="lie_found_out"):
    who: str
    theirs: bool  # or else it was the heroes who lied to them
