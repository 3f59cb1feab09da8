"""The debt: paying it, adding to it, and what the creditor makes of that."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Submenu
from solo_gm.core.text import counted
from solo_gm.rulebooks.fable.heroes import health, passing_time
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.events import (
    CoinsBorrowed,
    CreditorCalled,
    CreditorMet,
    DebtChanged,
    DebtPaid,
    HeroesNursed,
)

# HOUSE, all of these.
LOAN = 5  # a bed and a meal, at the worst prices
BROKE = 3
PATIENCE = 3  # returns to town with nothing paid, before the bailiffs call
CEILING = 25  # the debt at which they call on every return
NURSING, STAMINA_A_COIN = 3, 2  # the price of recovering on credit: the bed, and then the board


def change(hero: FableHero, amount: int, turn: Turn) -> None:
    if amount := max(amount, -hero.debt):
        hero.debt += amount
        if amount < 0:
            hero.neglect = 0
        turn.log(DebtChanged(hero, hero.creditor, amount, hero.debt))


def _pay(party: FableParty, hero: FableHero, amount: int, turn: Turn) -> None:
    party.coins -= amount
    turn.log(DebtPaid(hero, hero.creditor, amount, hero.debt - amount, party.coins))
    change(hero, -amount, turn)


def lends(party: FableParty) -> bool:
    return party.coins < BROKE and not party.borrowed


def _borrow(party: FableParty, hero: FableHero, turn: Turn) -> None:
    party.coins, party.borrowed = party.coins + LOAN, True
    turn.log(CoinsBorrowed(hero, hero.creditor, LOAN, party.coins))
    change(hero, LOAN, turn)


def nursing(party: FableParty) -> list[Offer]:
    """The offer of bed and board on credit, to heroes who need them and cannot pay."""
    lost = sum(hero.stamina.missing for hero in health.hungry(party.living))
    price = NURSING + lost // STAMINA_A_COIN
    if party.coins >= price or not (lost >= STAMINA_A_COIN or passing_time.needs_sleep(party)):
        return []
    debt = party.lead.debt + price
    note = say("town.nursing_note", price=price, debt=debt)
    note += say("town.over_the_ceiling") if debt >= CEILING else ""
    action, act = Action(ActionKind.BORROW, option="nursing"), partial(_nurse, party, price)
    return [Offer(action, act, "recover", "on credit", note=note, aka="convalesce heal nursing")]


def _nurse(party: FableParty, price: int, turn: Turn) -> None:
    for hero in health.hungry(party.living):
        hero.stamina.restore(hero.stamina.missing)
    turn.log(HeroesNursed(party.lead, party.lead.creditor))
    change(party.lead, price, turn)
    passing_time.sleep(party, turn)


def call_in(party: FableParty, turn: Turn) -> None:
    """Have each creditor call on the heroes' return. For a neglected debt, seize half the purse."""
    party.borrowed = False
    for hero in [each for each in party.living if each.debt]:
        neglect = max(hero.neglect, PATIENCE) if hero.debt >= CEILING else hero.neglect
        seized = min(hero.debt, party.coins // 2) if neglect >= PATIENCE else 0
        if hero is party.lead or neglect >= PATIENCE:
            turn.log(CreditorCalled(hero, hero.creditor, hero.debt, neglect, seized))
        party.coins -= seized
        change(hero, -seized, turn)
        hero.neglect += 1


def stall(party: FableParty) -> list[Submenu]:
    lead, offers = party.lead, []
    debtors = [hero for hero in party.living if hero.debt]
    for hero in debtors:
        most = min(hero.debt, party.coins)
        whose = f"{hero.name}'s debt" if len(party.living) > 1 else "the debt"
        for amount in range(most, 0, -1):
            left = (
                say("town.leaves_owing", debt=hero.debt - amount)
                if amount < hero.debt
                else say("town.clears_it")
            )
            shown = Shown.MENU if amount in (most, most // 2) else Shown.NOWHERE
            act, aka = partial(_pay, party, hero, amount), f"{hero.creditor} creditor off coins"
            action = Action(ActionKind.PAY, party.id_of(hero), amount=amount)
            offers.append(Offer(action, act, "pay", whose, note=left, shown=shown, aka=aka))
    if lends(party):
        act = partial(_borrow, party, lead)
        loan = counted(LOAN, "coin")
        offers.append(
            Offer(Action(ActionKind.BORROW), act, "borrow", loan, note=say("town.borrow_note"))
        )
    if not debtors and not offers:
        return []
    owed = say("town.owed", debt=lead.debt) if lead.debt else ""
    hint = "; ".join(filter(None, [owed, say("town.lends") if lends(party) else ""]))
    met = CreditorMet(lead, lead.creditor, lead.debt, party.coins)
    return [Submenu(lead.creditor, offers, lambda turn: turn.log(met), hint, "creditor debt")]
