"""The player's say over the party: standing orders, taking a companion over, and death."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import hero_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Shown
from solo_gm.rulebooks.querulents.combat.field import Fighter, Order
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.events import AuraPromised, ControlChanged, HeroDied, OrderGiven
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.traits import Feature

_ALSO_SAID = {
    Order.PRESS: "attack aggressive aggressively offensive offence offense charge hit everything",
    Order.GUARD: "defend defense defensive defensively safe careful protect cover block",
    Order.FOLLOW: "me target lead same focus",
    Order.FREE: "none likes wants own whatever best",
}


def _offer(action: Action, act: Act, verb: str, noun: str, aka: str = "") -> Offer:
    return Offer(action, act, verb, noun, shown=Shown.NOWHERE, aka=aka)


def offers(party: QuerulentsParty) -> list[Offer]:
    """Orders to companions, taking one over, and letting a fallen hero die."""
    found = []
    for at, hero in enumerate(party.heroes[1:], 1):
        verb = "release" if hero.player else "control"
        action = Action(ActionKind.ORDER, hero_id(at), verb)
        found.append(_offer(action, partial(_hand_over, party, hero), verb, hero.name))
        for order, aka in () if hero.player else _ALSO_SAID.items():
            action = Action(ActionKind.ORDER, hero_id(at), order.value)
            act = partial(_order, party, hero, order)
            found.append(_offer(action, act, "order", f"{hero.name} {order}", aka))
    for at, hero in enumerate(party.heroes):
        if hero.taken_out and not party.fight:
            action, act = Action(ActionKind.ORDER, hero_id(at), "die"), partial(_die, party, hero)
            found.append(replace(_offer(action, act, "let", f"{hero.name} die"), irreversible=True))
    return found


def aura_offers(fight: BidFight, hero: Fighter) -> list[Offer]:
    allies = fight.field.allies(hero) if hero.has(Feature.AURA) else []
    return [
        _offer(
            Action(ActionKind.AID, ally.id),
            partial(_favour, fight, hero, ally),
            "aid",
            ally.name,
            "aura",
        )
        for ally in allies
    ]


def _favour(fight: BidFight, paladin: Fighter, ally: Fighter, turn: Turn) -> None:
    fight.favoured[paladin.id] = ally.id
    turn.log(AuraPromised(paladin, ally))


def _hand_over(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    hero.player, hero.order = not hero.player, Order.FREE
    _tell_the_field(party, hero)
    turn.log(ControlChanged(hero, hero.player, fighting=party.fight is not None))


def _order(party: QuerulentsParty, hero: QuerulentsHero, order: Order, turn: Turn) -> None:
    hero.order = order
    _tell_the_field(party, hero)
    turn.log(OrderGiven(hero, order, fighting=party.fight is not None))


def _tell_the_field(party: QuerulentsParty, hero: QuerulentsHero) -> None:
    if party.fight:
        fighter = party.fight[hero_id(party.heroes.index(hero))]
        fighter.player, fighter.order = hero.player, hero.order


def _die(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    """A hero dies only on the player's say, and only after being Taken Out."""
    was = party.id_of(hero)
    party.heroes.remove(hero)
    party.dead.append(hero)
    heir = party.heroes[0] if party.heroes and not party.heroes[0].player else None
    if heir:
        heir.player, heir.order = True, Order.FREE
    turn.log(HeroDied(hero.full_name, heir or "", was))
