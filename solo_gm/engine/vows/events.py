"""What can happen to a vow."""

from dataclasses import dataclass

from solo_gm.core.events import Event


@dataclass
class VowSworn(Event, type="vow_sworn"):
    vow: str
    kind: str


@dataclass
class AdversaryNamed(Event, type="adversary_named"):
    """With no name, it says that nobody is known to stand in the way."""

    vow: str
    who: str


@dataclass
class VowMoved(Event, type="vow_moved"):
    vow: str
    step: int
    steps: int
    setback: bool
    achieved: bool
    spent: bool  # its finale has been lost for the last time


@dataclass
class LeadFound(Event, type="lead_found"):
    vow: str
    title: str
    place: str
    part: str


@dataclass
class VowClosed(Event, type="vow_closed"):
    vow: str
    status: str
