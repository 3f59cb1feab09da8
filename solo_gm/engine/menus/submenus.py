"""Keeping a long menu short: a stall's offers show only while the player is visiting it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Act, Offer, Question, Shown, Submenu
from solo_gm.engine.events import StallLeft
from solo_gm.engine.stage import Stage

_LAST = ("go", "begin", "leave", "wait")  # on a menu


def set_aside(offers: Iterable[Offer], before: Callable[[], None]) -> list[Offer]:
    """The offers, off the menu but still legal, and each doing something else first."""

    def both(act: Act, turn: Turn) -> None:
        before()
        act(turn)

    return [replace(o, act=partial(both, o.act), shown=Shown.NOWHERE) for o in offers]


def fold(stage: Stage, asked: Question) -> Question:
    """Whatever a stall offers can be typed without opening it."""
    if not asked.stalls:
        return asked
    visits = [
        Offer(s.verb, s.name, act, hint=s.hint, shown=s.shown, aka=s.aka, opens=True)
        for s in asked.stalls
        for act in [partial(_visit, stage, s)]
    ]
    wares = [replace(o, shown=Shown.NOWHERE) for stall in asked.stalls for o in stall.offers]
    cut = next((at for at, o in enumerate(asked.offers) if o.verb in _LAST), len(asked.offers))
    offers = [*asked.offers[:cut], *visits, *asked.offers[cut:]]
    visited = next((s for s in asked.stalls if s.name == stage.adventure.browsing), None)
    if visited is None:
        return replace(asked, offers=offers + wares)
    words = ("leave", visited.name) if visited.greet else ("pass", "")
    leave = Offer(*words, partial(_leave, stage, visited), aka="goodbye bye back")
    rest = set_aside(offers, partial(setattr, stage.adventure, "browsing", ""))
    forms = [replace(form, shape="") for form in asked.forms]
    return replace(asked, offers=[*visited.offers, leave, *rest, *wares], forms=forms)


def _visit(stage: Stage, stall: Submenu, turn: Turn) -> None:
    stage.adventure.browsing = stall.name
    if stall.greet:
        stall.greet(turn)


def _leave(stage: Stage, stall: Submenu, turn: Turn) -> None:
    stage.adventure.browsing = ""
    if stall.greet:
        turn.log(StallLeft(stall.name))
