"""What a companion says and does of their own accord."""

from solo_gm.core.events import Event


class CompanionSpoke(Event, type="companion_spoke"):
    """A remark or an answer.

    The occasion is arrives, approves, disapproves, opinion, listens, condition, owes, tastes,
    trouble, helps, warns, relents, leaves, dismissed or joins.
    """

    who: str
    him: str
    his: str
    manner: str
    nature: str
    occasion: str
    about: str = ""  # which deed, condition or setting
    detail: str = ""  # the words for it
    other: str = ""
    fighting: bool = False
