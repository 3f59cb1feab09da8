"""What can happen in a talk."""

from solo_gm.core.events import Event, Who


class Answered(Event, type="answered"):
    """Somebody replies, in their own manner. What they know follows, as other events."""

    who: str
    about: str  # as they would say it
    knew: bool
    manner: str
    reply: str  # tells, again, unknown, refuses, mute, or the matter that was no question
    attitude: int
    many: bool = False  # the speaker takes a plural verb


class FactTold(Event, type="fact_told"):
    """Something that a person knows, which is worked out from the state of the game."""

    who: str
    kind: str
    about: str = ""
    detail: str = ""
    other: str = ""
    number: int = 0
    many: bool = False  # the speaker takes a plural verb


class DealStruck(Event, type="deal_struck"):
    who: str
    kind: str  # pay, paid, price, rebate, joined, left, promised, kept, broken or attacked
    detail: str = ""

    def change(self) -> str:
        return f"{self.kind}: {self.who}"


class LieFoundOut(Event, type="lie_found_out"):
    who: str
    theirs: bool  # or else it was the heroes who lied to them


class ParleyHeld(Event, type="parley_held"):
    hero: Who
    foe: Who  # who answers for them
    approach: str
    terms: str  # empty if it failed
    speaks: bool
    many: bool

    def change(self) -> str:
        return self.terms and f"{self.terms}: {self.foe}"


class QuarterAsked(Event, type="quarter_asked"):
    foe: Who
    named: bool
    nature: str


class FoeSpared(Event, type="foe_spared"):
    hero: Who
    foe: Who
    begged: bool  # or else it was helpless


class PrisonersTaken(Event, type="prisoners_taken"):
    who: list[str]
    count: int


class PrisonersParted(Event, type="prisoners_parted"):
    who: list[str]
    count: int
    freed: bool  # or else left


class PrisonerNamed(Event, type="prisoner_named"):
    """One of a band becomes somebody whom the world remembers."""

    was: str
    who: str
    fondly: bool
