"""Keeping a long menu short: a stall's offers show only while the player is visiting it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Act, Offer, Question, Shown, Stall
from solo_gm.scene.events import StallLeft
from solo_gm.scene.stage import Stage


def set_aside(offers: Iterable[Offer], before: Callable[[], None]) -> list[Offer]:
    """The offers, off the menu but still legal, and each doing something else first."""

    def both(act: Act, turn: Turn) -> None:
        before()
        act(turn)

    return [replace(o, act=partial(both, o.act), shown=Shown.NOWHERE) for o in offers]


def fold(stage: Stage, asked: Question) -> Question:
    """All that is on sale can be bought by name, without a visit."""
    if not asked.stalls:
        return asked
    visited = next((s for s in asked.stalls if s.name == stage.adventure.browsing), None)
    shown = Shown.MENU if stage.adventure.talking is None else Shown.NOWHERE
    visits = [
        Offer("visit", s.name, partial(_visit, stage, s), hint=s.hint, shown=shown, aka=s.aka)
        for s in asked.stalls
    ]
    wares = [
        replace(offer, shown=Shown.NOWHERE) for stall in asked.stalls for offer in stall.offers
    ]
    cut = next((at for at, o in enumerate(asked.offers) if o.verb in ("go", "begin")), 0)
    offers = [*asked.offers[:cut], *visits, *asked.offers[cut:]]
    if visited is None:
        return replace(asked, offers=offers + wares)
    leave = Offer("leave", visited.name, partial(_leave, stage, visited), aka="goodbye bye back")
    rest = set_aside(offers, partial(setattr, stage.adventure, "browsing", ""))
    forms = [replace(form, shape="") for form in asked.forms]
    return replace(asked, offers=[*visited.offers, leave, *rest, *wares], forms=forms)


def _visit(stage: Stage, stall: Stall, turn: Turn) -> None:
    stage.adventure.browsing = stall.name
    stall.greet(turn)


def _leave(stage: Stage, stall: Stall, turn: Turn) -> None:
    stage.adventure.browsing = ""
    turn.log(StallLeft(stall.name))
