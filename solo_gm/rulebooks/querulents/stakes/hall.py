"""The Heroes' Hall, in town, where glory is spent."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Cost, Offer
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.core.text import slug
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import Gain, QuerulentsParty
from solo_gm.rulebooks.querulents.stakes import knacks
from solo_gm.rulebooks.querulents.stakes.events import (
    BoastMade,
    GloryChanged,
    HallVisited,
    KnackLearned,
)
from solo_gm.rulebooks.querulents.stakes.model import Knack
from solo_gm.rulebooks.querulents.traits import Power

GLORY = "glory"
LESSON, MASTERY, RETRAINING = 3, 12, 4  # in glory
BOAST_LEVELS = 5  # the tenths of a level that a boast adds to built fights


def change_glory(party: QuerulentsParty, amount: int, turn: Turn) -> None:
    """Add or take away glory. A boast doubles what is won."""
    amount = 2 * amount if party.boasted and amount > 0 else max(amount, -party.glory)
    if amount:
        party.glory += amount
        turn.log(GloryChanged(amount, party.glory))


def menu(party: QuerulentsParty) -> Question:
    offers, blocked = [], []

    def sell(verb: str, noun: str, price: int, note: str, act: Act) -> None:
        def buy(turn: Turn) -> None:
            change_glory(party, -price, turn)
            act(turn)

        if price > party.glory:
            blocked.append(Blocked(verb, noun, say("hall.too_dear", price=price, has=party.glory)))
            return
        action, cost = Action(ActionKind.BUY, option=slug(f"{verb} {noun}")), Cost(GLORY, price)
        offers.append(Offer(action, buy, verb, noun, cost=(cost,) if price else (), note=note))

    for knack in knacks.learnable(party):
        if knack not in party.lessons:
            sell("practise", knack, LESSON, knacks.effect(knack), partial(_lesson, party, knack))
    if knacks.learnable(party):
        sell("master", "a knack", MASTERY, say("hall.master_note"), partial(_master, party))
    for power in party.heroes[0].powers:
        sell("unlearn", power, RETRAINING, say("hall.unlearn_note"), partial(_swap, party, power))
    if not party.boasted:
        sell("boast", "of the next job", 0, say("hall.boast_note"), partial(_boast, party))

    def greet(turn: Turn) -> None:
        turn.log(HallVisited(party.glory, LESSON, MASTERY))

    note = say("hall.note", glory=party.glory)
    hall = Submenu(say("hall.name"), offers, greet, note, "guild trainer training glory knacks")
    return Question([], blocked=blocked, submenus=[hall])


def _lesson(party: QuerulentsParty, knack: Knack, turn: Turn) -> None:
    party.lessons.append(knack)
    turn.log(KnackLearned(party.heroes[0], knack, knacks.effect(knack), for_good=False))


def _master(party: QuerulentsParty, turn: Turn) -> None:
    party.gains.append((0, Gain.KNACK))


def _swap(party: QuerulentsParty, power: Power, turn: Turn) -> None:
    party.heroes[0].powers.remove(power)
    party.gains.append((0, Gain.POWER))


def _boast(party: QuerulentsParty, turn: Turn) -> None:
    party.boasted = True
    turn.log(BoastMade(party.heroes[0]))
