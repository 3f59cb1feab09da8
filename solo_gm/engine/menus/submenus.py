"""Keeping a long menu short: a submenu's offers show only while the player has it open."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Shown, decline
from solo_gm.core.questions import Question, Submenu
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
    """The question with one offer for each submenu, or with the open submenu's offers.

    Whatever a submenu offers can be typed without opening it.
    """
    if not asked.submenus:
        return asked
    visits = [
        Offer(
            Action(ActionKind.OPEN, option=s.id),
            partial(_visit, stage, s),
            s.verb,
            s.name,
            note=s.note,
            shown=s.shown,
            aka=s.aka,
        )
        for s in asked.submenus
    ]
    wares = [replace(o, shown=Shown.NOWHERE) for submenu in asked.submenus for o in submenu.offers]
    cut = next((at for at, o in enumerate(asked.offers) if o.verb in _LAST), len(asked.offers))
    offers = [*asked.offers[:cut], *visits, *asked.offers[cut:]]
    visited = next((s for s in asked.submenus if s.id == stage.adventure.browsing), None)
    if visited is None:
        return replace(asked, offers=offers + wares)
    leave = decline(partial(_leave, stage, visited), aka="goodbye bye back")
    if visited.greet:
        leave = replace(leave, action=Action(ActionKind.LEAVE), verb="leave", noun=visited.name)
    rest = set_aside(offers, partial(setattr, stage.adventure, "browsing", ""))
    forms = [replace(form, shape="") for form in asked.forms]
    return replace(asked, offers=[*visited.offers, leave, *rest, *wares], forms=forms)


def _visit(stage: Stage, submenu: Submenu, turn: Turn) -> None:
    stage.adventure.browsing = submenu.id
    if submenu.greet:
        submenu.greet(turn)


def _leave(stage: Stage, submenu: Submenu, turn: Turn) -> None:
    stage.adventure.browsing = ""
    if submenu.greet:
        turn.log(StallLeft(submenu.name))
