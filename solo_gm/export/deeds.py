"""What the player did, as the book has it: one deed, however many turns it took to play."""

import re
from dataclasses import dataclass, replace

from solo_gm.core.actions import Action
from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.text import capital, one_line
from solo_gm.engine.phases import ASIDES, OVERRIDES
from solo_gm.journal.journal import StoredTurn

# These are no deeds, but may let one that waits on real dice go ahead.
_RELEASING = (Do.DICE, Do.SET_SWITCH)
_UNTOLD = (Do.SET_FEED, Do.SET_TITLE, Do.SET_PRONOUN, Do.POST_JOB, *OVERRIDES)
_SECOND_THOUGHTS = re.compile(r"(?i)^(?:(?:no|wait|actually|better|never mind)[,.:;!] +)+")
_TO_THE_GM = re.compile(r"(?i)(?:yes|yeah|ok|okay|no|use|spend|with|try it|do it)\b")
_SPENDING = re.compile(r"(?i)\b(?:spend|use|using|with|burn|test)\w* (?:\w+ ){0,3}luck\b|\bspend")
_SHORT = 5  # words


@dataclass(frozen=True)
class ToldDeed:
    text: str
    own: bool  # they are the player's own words
    action: Action


class DeedTracker:
    """Follows a campaign's turns in order, holding back each deed until it is carried out."""

    def __init__(self) -> None:
        self._plan: ToldDeed | None = None  # that waits for the player's word
        self._rolling: ToldDeed | None = None  # that waits on real dice

    def of(self, turn: StoredTurn, uneventful: bool) -> ToldDeed | None:
        """The deed to tell with this turn. Of an uneventful one, only the player's own words."""
        if (action := turn.action) is None:
            return None
        plan = self._plan
        self._plan = plan if action.kind in ASIDES else None
        if action.kind in _UNTOLD:
            return None
        caption, types = turn.caption, {event["type"] for event in turn.events}
        text = one_line(caption.text)
        if caption.own and plan and action.kind not in (Do.ACCEPT, *ASIDES):
            text = _without_second_thoughts(text)
        elif action.kind is Do.AUTO and not caption.own:
            text = "fight on"
        deed: ToldDeed | None = ToldDeed(
            text if caption.own else capital(text), caption.own, action
        )
        if caption.own and turn.typed is None:
            deed = None  # it is the rest of a line that has been told whole
        if "plan_ruled" in types:
            self._plan = deed
            return None
        if "plan_dropped" in types:
            return None
        if action.kind in _RELEASING:
            deed = self._rolling
        elif action.kind is Do.ACCEPT and plan:
            deed = _with_more(plan, text) if caption.own and _adds_to(plan, text) else plan
        elif action == Action(Do.ACCEPT):
            deed = None
        held = uneventful and not (deed and deed.own)
        if action.kind is not Do.NOTE:
            self._rolling = deed if held else None
        return None if held else deed


def _without_second_thoughts(words: str) -> str:
    """The words without the "No," that dropped a plan, since the book has not told the plan."""
    rest = _SECOND_THOUGHTS.sub("", words)
    return capital(rest) if rest and rest != words else words


def _adds_to(plan: ToldDeed, words: str) -> bool:
    """Whether words that agree to a plan are story, and not just what to spend on it."""
    for_the_gm = _TO_THE_GM.match(words) and len(words.split()) <= _SHORT
    return words != plan.text and not (for_the_gm or (_SPENDING.search(words) and '"' not in words))


def _with_more(plan: ToldDeed, words: str) -> ToldDeed:
    """The plan, and what the player said in agreeing to it."""
    stop = "." if plan.text[-1:].isalnum() else ""
    return replace(plan, text=f"{plan.text}{stop} {words}", own=True)
