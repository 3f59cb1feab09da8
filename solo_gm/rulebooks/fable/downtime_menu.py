"""What the heroes can do for themselves between fights."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import gear_id
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Shown
from solo_gm.core.questions import Blocked, Form, Question
from solo_gm.rulebooks.fable import panels, stakes
from solo_gm.rulebooks.fable.heroes import health, prizes
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.heroes.weapons import TONGUE, name_of
from solo_gm.rulebooks.fable.magic import spell_menu
from solo_gm.rulebooks.fable.magic.events import ArrowRecoloured, LightRestored
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.odds import death
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town import market
from solo_gm.rulebooks.terms import MAX_NAME, SideEffects, Surroundings

WORTH_EATING = 3  # STAMINA lost before a Provision goes on the menu


def question(party: FableParty, place: Surroundings) -> Question:
    parts = [
        _meals(party, place),
        market.question(party, place),
        spell_menu.question(party, party.living, place),
        _odd_jobs(party),
    ]
    return Question(
        [offer for part in parts for offer in part.offers],
        panel=panels.purse(party) if place.at_leisure else None,
        blocked=[bar for part in parts for bar in part.blocked],
        forms=[form for part in parts for form in part.forms],
        submenus=[stall for part in parts for stall in part.submenus],
        warning="" if place.at_leisure else death.warning_in_a_scene(party),
    )


def _meals(party: FableParty, place: Surroundings) -> Question:
    if reason := health.cannot_eat(party, party.at_hand):
        return Question([], blocked=[Blocked("eat", "", reason)])
    die, hungry = "d6" if place.at_camp else "d3", health.hungry(party.at_hand)
    offers = []
    for hero in hungry:
        offer = meal(party, hero, die, partial(health.eat, party, hero, place.at_camp))
        offers.append(offer if hero is party.lead else replace(offer, verb="feed", noun=hero.name))
    # The bare word means one Provision, for whoever needs it most.
    neediest = max(range(len(hungry)), key=lambda at: hungry[at].stamina.missing)
    bare = Offer(offers[neediest].action, offers[neediest].act, "eat", shown=Shown.NOWHERE)
    # At a perilous fire each meal is a risk of its own, so they are taken one at a time.
    much = party.provisions > 1 and hungry[neediest].stamina.missing >= 2 * WORTH_EATING
    if not much or (place.at_camp and place.perilous):
        return Question([*offers, bare])
    note = say("downtime.eat_fill_note", die=die, left=party.provisions)
    eat = partial(_eat_your_fill, party, place.at_camp)
    feast = Offer(Action(ActionKind.EAT, option="fill"), eat, "eat", "your fill", note=note)
    singly = Shown.NOWHERE if place.at_leisure else Shown.CHOICES
    return Question([feast, *(replace(offer, shown=singly) for offer in offers), bare])


def meal(party: FableParty, hero: FableHero, die: str, act: Act) -> Offer:
    return Offer(
        Action(ActionKind.EAT, party.id_of(hero)),
        act,
        "eat",
        "a Provision",
        note=say("downtime.eat_note", die=die, stamina=hero.stamina, left=party.provisions),
        shown=Shown.MENU if hero.stamina.missing >= WORTH_EATING else Shown.CHOICES,
        aka="food ration provision",
    )


def _famished(party: FableParty) -> FableHero | None:
    heroes = [h for h in health.hungry(party.at_hand) if h.stamina.missing >= WORTH_EATING]
    return max(heroes, key=lambda hero: hero.stamina.missing, default=None)


def _eat_your_fill(party: FableParty, at_camp: bool, turn: Turn) -> None:
    while party.provisions and (hero := _famished(party)):
        health.eat(party, hero, at_camp, turn)


def relight(act: Act, cost: str) -> Offer:
    note = say("downtime.relight_note", cost=cost)
    action = Action(ActionKind.USE, option="light")
    return Offer(action, act, "try", "to strike a light", note=note, aka="relight lamp torch")


def _odd_jobs(party: FableParty) -> Question:
    offers, forms = [], []
    if party.dark:
        offers.append(relight(partial(_relight, party), say("downtime.takes_time")))
    if "water" in party.pack:
        act = partial(stakes.change, party, "water", -1)
        action, aka = Action(ActionKind.DROP, gear_id("water")), "pour empty jug"
        offers.append(Offer(action, act, "drop", "the water", shown=Shown.CHOICES, aka=aka))
    offers += [
        Offer(
            Action(ActionKind.GIVE, party.id_of(ally), means=(gear_id(key), party.id_of(hero))),
            partial(_hand_over, hero, ally, key),
            "give",
            f"{ally.name} {hero.name}'s {name_of(key)}",
            shown=Shown.NOWHERE,
        )
        for hero in party.living
        for key in hero.weapons + hero.relics
        for ally in party.living
        if key != TONGUE and prizes.lacking([ally], key)
    ]
    if marked := [hero for hero in party.living if hero.arrow]:
        forms = [Form(ActionKind.USE, "recolour", partial(_recolour, marked))]
    return Question(offers, forms=forms)


def _relight(party: FableParty, turn: Turn) -> None:
    party.dark, party.upshot = False, SideEffects(time=1)
    turn.log(LightRestored(party.lead))


def _hand_over(hero: FableHero, ally: FableHero, key: str, turn: Turn) -> None:
    prizes.carried(hero, key).remove(key)
    prizes.give([ally], key, turn)


def _recolour(marked: list[FableHero], action: Action, turn: Turn) -> None:
    colour = action.text
    if not 0 < len(colour) <= MAX_NAME:
        raise Refusal(say("downtime.which_colour"))
    for hero in marked:
        if hero.arrow and not hero.arrow.recoloured:
            hero.arrow.colour, hero.arrow.recoloured = colour, True
            turn.log(ArrowRecoloured(hero, colour))
            return
    raise Refusal(say("downtime.colour_once_a_day"))
