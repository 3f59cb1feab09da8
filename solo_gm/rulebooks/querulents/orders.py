"""The player's say over the party: standing orders, taking a companion over, and death."""

from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Act, Offer, Shown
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


def _offer(verb: str, target: str, act: Act, aka: str = "") -> Offer:
    return Offer(verb, target, act, shown=Shown.NOWHERE, aka=aka)


def offers(party: QuerulentsParty) -> list[Offer]:
    found = []
    for hero in party.heroes[1:]:
        verb = "release" if hero.player else "control"
        found.append(_offer(verb, hero.name, partial(_hand_over, party, hero)))
        found += [
            _offer("order", f"{hero.name} {order}", partial(_order, party, hero, order), aka)
            for order, aka in _ALSO_SAID.items()
            if not hero.player
        ]
    mortal = [hero for hero in party.heroes if hero.taken_out and not party.fight]
    return found + [_offer("let", f"{h.name} die", partial(_die, party, h)) for h in mortal]


def aura_offers(fight: BidFight, hero: Fighter) -> list[Offer]:
    allies = fight.field.allies(hero) if hero.has(Feature.AURA) else []
    return [
        _offer("aid", ally.name, partial(_favour, fight, hero, ally), "aura") for ally in allies
    ]


def _favour(fight: BidFight, paladin: Fighter, ally: Fighter, turn: Turn) -> None:
    fight.favoured[paladin.id] = ally.id
    turn.log(AuraPromised(paladin.name, ally.name))


def _hand_over(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    hero.player, hero.order = not hero.player, Order.FREE
    _tell_the_field(party, hero)
    turn.log(ControlChanged(hero.name, hero.player, fighting=party.fight is not None))


def _order(party: QuerulentsParty, hero: QuerulentsHero, order: Order, turn: Turn) -> None:
    hero.order = order
    _tell_the_field(party, hero)
    turn.log(OrderGiven(hero.name, order, fighting=party.fight is not None))


def _tell_the_field(party: QuerulentsParty, hero: QuerulentsHero) -> None:
    if party.fight:
        fighter = party.fight[f"hero-{party.heroes.index(hero)}"]
        fighter.player, fighter.order = hero.player, hero.order


def _die(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    """A hero dies only on the player's say, and only after being Taken Out."""
    party.heroes.remove(hero)
    party.dead.append(hero)
    heir = party.heroes[0] if party.heroes and not party.heroes[0].player else None
    if heir:
        heir.player, heir.order = True, Order.FREE
    turn.log(HeroDied(hero.full_name, heir.name if heir else ""))
