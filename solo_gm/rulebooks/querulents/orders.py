"""The player's say over the party: standing orders, taking a companion over, and death."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import hero_id
from solo_gm.core.events import FighterRef, Turn
from solo_gm.core.offers import Act, Offer, Shown
from solo_gm.core.text import bare
from solo_gm.rulebooks.company import TargetOrdered
from solo_gm.rulebooks.querulents.combat.field import Fighter, Order
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage, Step
from solo_gm.rulebooks.querulents.events import AuraPromised, ControlChanged, HeroDied, OrderGiven
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.traits import Feature

_ALSO_SAID = {
    Order.PRESS: "attack aggressive aggressively offensive offence offense charge hit everything",
    Order.GUARD: "defend defense defensive defensively safe careful protect cover block shield",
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


def target_offers(fight: BidFight) -> list[Offer]:
    """Orders to each companion who bids for themselves, to attack each foe or mob."""
    field = fight.field
    return [
        _offer(
            Action(ActionKind.ORDER, ally.id, "attack", (foe.id,)),
            partial(_set_on, fight, ally, foe),
            "order",
            f"{ally.name} attack {bare(foe.mob_name if field.members(foe)[1:] else foe.name)}",
            bare(foe.name),
        )
        for ally in field.side(True)
        if not ally.player
        for foe in field.leaders(False)
    ]


def _set_on(fight: BidFight, ally: Fighter, foe: Fighter, turn: Turn) -> None:
    """Order an ally to attack a foe. HOUSE: it holds from this round until the foe is out."""
    ally.quarry = foe.group
    if fight.field.targets.pop(ally.id, None):
        target = min(fight.field.members(foe), key=lambda each: len(fight.field.attackers(each)))
        fight.field.targets[ally.id], fight.target_rules[ally.id] = [target.id], "under_orders"
    mob = fight.field.members(foe)[1:]
    turn.log(TargetOrdered(ally, FighterRef(foe.mob_name if mob else foe.name, foe.id)))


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
        if hero.order in (Order.FREE, Order.FOLLOW):
            fighter.quarry = ""
        if fighter.standing:
            _declare_again(party.fight, fighter)


def _declare_again(fight: BidFight, ally: Fighter) -> None:
    """Fit the round to an ally who is now bid for, or set free, or to follow. HOUSE."""
    to_come = (Step(RoundStage.BID, ally.id), Step(RoundStage.DECLARE, ally.id))
    is_asked = fight.agenda[0] in to_come
    if ally.id in fight.bids or (is_asked and ally.player):
        return
    declared = ally.id in fight.field.targets
    if declared and not ally.player and ally.order is not Order.FOLLOW:
        return
    fight.field.targets.pop(ally.id, None)
    fight.agenda = [step for step in fight.agenda if step not in to_come]
    after = sum(step.what is RoundStage.BID for step in fight.agenda)
    fight.agenda.insert(after, to_come[0] if ally.player else to_come[1])


def _die(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    """Let a hero who was Taken Out die, on the player's say. A companion may take their place."""
    was = party.id_of(hero)
    party.heroes.remove(hero)
    party.dead.append(hero)
    heir = party.heroes[0] if party.heroes and not party.heroes[0].player else None
    if heir:
        heir.player, heir.order = True, Order.FREE
    turn.log(HeroDied(hero.full_name, heir or "", was))
