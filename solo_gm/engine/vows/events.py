"""What can happen to a vow."""

from solo_gm.core.events import Event


class VowSworn(Event, type="vow_sworn"):
    vow: str
    kind: str


class AdversaryNamed(Event, type="adversary_named"):
    """A vow's adversary is named. With no name, nobody is known to stand in the way."""

    vow: str
    who: str


class VowMoved(Event, type="vow_moved"):
    vow: str
    step: int
    steps: int
    setback: bool
    achieved: bool
    spent: bool  # its finale has been lost for the last time


class LeadFound(Event, type="lead_found"):
    vow: str
    title: str
    place: str
    part: str


class VowClosed(Event, type="vow_closed"):
    vow: str
    status: str
