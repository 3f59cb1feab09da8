"""Ordinary goods in town: sold, or where there is no money, lent a few at a time."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Cost, Offer, Shown
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import StoreVisited
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import CARRIED
from solo_gm.engine.world import factions
from solo_gm.narration.menus import cost_words
from solo_gm.scenario.rulings import goods

NAME = "the ironmonger"
LENT = 2  # HOUSE: goods for each job, under a rulebook with no money


def added_to(asked: Question, stage: Stage) -> Question:
    """The question with the store in it. At a market on the way, it is off the menu."""
    money, party = stage.rules.plans.terms.money, stage.game.party
    if not stage.rules.plans.terms.has_store:
        return asked
    carried = {each.id for each in stage.game.things if each.place == CARRIED}
    lent = sum(stage.is_done(f"lent/{key}") for key in goods())
    offers, blocked, most = [], [], LENT - factions.price_shift(stage)
    for key, good in ((key, good) for key, good in goods().items() if good.price):
        cost = (Cost(money, _price(stage, key)),) if money else ()
        if records.good_id(key) in carried:
            reason = say("things.have_it", thing=good.name)
        elif cost and stage.rules.resources.amount(party, money) < cost[0].amount:
            reason = say("things.too_dear", thing=capital(good.name), price=cost_words(cost[0]))
        elif not money and lent >= most:
            reason = say("things.lent_enough", most=most)
        else:
            action, buy = Action(ActionKind.BUY, records.good_id(key)), partial(_buy, stage, key)
            note = ", ".join(good.traits)
            offers.append(Offer(action, buy, "buy", good.name, cost=cost, note=note, aka=good.aka))
            if not money:
                offers[-1].shown_verb, offers[-1].says = "borrow", (f"borrow {good.name}",)
            continue
        blocked.append(Blocked("buy", f"{good.name} {good.aka}", reason))
    store = Submenu(
        NAME,
        offers,
        lambda turn: turn.log(StoreVisited(bool(money), bool(offers))),
        (say("things.store_sells") if money else say("things.store_lends", most=most)),
        "goods hardware store",
        shown=Shown.MENU if stage.between_adventures else Shown.NOWHERE,
    )
    return replace(asked, blocked=asked.blocked + blocked, submenus=[*asked.submenus, store])


def _price(stage: Stage, key: str) -> int:
    return max(1, goods()[key].price + factions.price_shift(stage))


def _buy(stage: Stage, key: str, turn: Turn) -> None:
    records.carry(stage, records.good(key), "bought")
    if money := stage.rules.plans.terms.money:
        stage.rules.resources.change(stage.game.party, money, -_price(stage, key), turn)
    else:
        stage.first_time(f"lent/{key}")
