"""Offering and checking spells. They are cast from memory, so a menu lists none."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from solo_gm.core import dice
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown, decline
from solo_gm.core.questions import Blocked, Form, Question
from solo_gm.core.text import bare, excerpt, listing
from solo_gm.rulebooks.fable import advantage
from solo_gm.rulebooks.fable.combat import turn_order
from solo_gm.rulebooks.fable.heroes.hero import Combatant, FableHero, Spend
from solo_gm.rulebooks.fable.magic import casting
from solo_gm.rulebooks.fable.magic.events import SpellForgone, SpellForgotten
from solo_gm.rulebooks.fable.magic.spells import SPELLS, Casting, SpellName, SpellTarget
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.terms import Surroundings

IN_A_FIGHT = Surroundings(fraught=True)
_NEEDS_A_USE = (SpellName.ZIP, SpellName.FLZ, SpellName.NAP)  # outside a fight


def caster_among(heroes: Sequence[FableHero]) -> FableHero | None:
    return max((h for h in heroes if h.casts), key=lambda h: h.stamina.current, default=None)


def question(party: FableParty, casters: Sequence[FableHero], place: Surroundings) -> Question:
    hero = caster_among(casters)
    if hero is None:
        reason = "Casting takes a Special Skill for magic."
        if other := next((each for each in party.fighting if each.casts), None):
            reason += f" {other.name} has one, but it is {casters[0].name}'s turn."
        return Question([], blocked=[Blocked("cast", "", reason)])
    speak = partial(_speak, party, hero, place)
    hints = [f"one might {listing(list(dict.fromkeys(place.spell_deeds.values())), 'or')}"]
    hints = hints if place.spell_deeds else ["from memory"]
    if place.fraught:
        footing = casting.casting_terms(hero)
        plain = advantage.means(dict.fromkeys(footing.spends(), footing))[0]
        hints.append(f"at once {plain.odds}")
    shown = party.fight or place.spell_deeds or (hero.stamina.missing > 5 and not hero.doctored)
    form = Form(ActionKind.CAST, "cast", speak, "cast SPELL" if shown else "", "; ".join(hints))
    by_heart = party.settings["memory"] == "on" and not place.in_town
    offers = [
        Offer(action, partial(speak, action), "cast", words, shown=Shown.CHOICES)
        for words, action in ([] if by_heart else _castable(party, hero, place))
    ]
    return Question(offers, forms=[form])


def _castable(party: FableParty, hero: FableHero, place: Surroundings) -> list[tuple[str, Action]]:
    """Each spell that could be cast now, on each of its targets, with the words for it."""
    found = []
    for name, spell in SPELLS.items():
        if spell.needs and spell.needs not in party.pack:
            continue
        aimed = [(f"{name} on {bare(t.name)}", party.id_of(t)) for t in targets(party, spell.aim)]
        for words, target in aimed or [(str(name), "")]:
            action = Action(ActionKind.CAST, target, name.value)
            with suppress(Refusal):
                _checked(party, hero, place, action)
                found.append((words, action))
    return found


def _speak(
    party: FableParty, hero: FableHero, place: Surroundings, action: Action, turn: Turn
) -> None:
    """Casts the spell. With no spell, the action's text is a word that was said in its place."""
    if action.option:
        casting.begin(party, _checked(party, hero, place, action), turn)
    elif party.fight:
        turn.log(SpellForgotten(hero.name, action.text[:20].upper()))
        turn_order.end_action(party, party.fight, turn)
    else:
        said = excerpt(action.text)
        raise Refusal(f"Nothing answers to {said}. It costs you nothing to think again.")


def _checked(party: FableParty, hero: FableHero, place: Surroundings, action: Action) -> Casting:
    """The casting that the action asks for, unless it would waste the caster's STAMINA."""
    name = SpellName(action.option)
    opening = name.lower() in place.spell_deeds
    if not party.fight and name in _NEEDS_A_USE and not opening:
        raise Refusal("There is nothing here to use that on, so you save your STAMINA.")
    aim = SPELLS[name].aim
    unnamed = hero if aim is SpellTarget.HERO else None
    target = next((t for t in targets(party, aim) if party.id_of(t) == action.target), unnamed)
    if target is None and aim is SpellTarget.FOE and party.fight:
        raise Refusal("Say which foe.")
    if name is SpellName.DOC and isinstance(target, FableHero) and not opening:
        if target.doctored:
            raise Refusal(f"{target.name} must sleep in a good bed before that can work again.")
        if not target.stamina.missing:
            raise Refusal(f"{target.name} has lost no STAMINA, so you save your own.")
    if name is SpellName.BLS and isinstance(target, FableHero) and target.blessed and not opening:
        raise Refusal(f"{target.name} is blessed already, so you save your STAMINA.")
    spend = _spend(hero, place, set(action.spend))
    return Casting(hero.name, name, target.name if target else "", spend, place.fraught, opening)


def targets(party: FableParty, aim: SpellTarget) -> Sequence[Combatant]:
    if aim is SpellTarget.HERO:
        return party.at_hand
    return party.fight.present_foes if party.fight and aim is not SpellTarget.NOBODY else []


def _spend(hero: FableHero, place: Surroundings, asked: set[str]) -> Spend:
    spends = casting.casting_terms(hero).spends() if place.fraught else [()]
    for spend in spends:
        if set(spend) == asked:
            return spend
    raise Refusal(
        f"You cannot spend {listing(sorted(asked))} on this: there is none left, it does not "
        "suit, or it would add nothing."
    )


def warning(party: FableParty, warned: Casting) -> Question:
    hero, cost = party.named(warned.caster), SPELLS[warned.spell].cost
    totals = dice.chances(cost).items()
    fatal = sum(chance for total, chance in totals if total > hero.stamina.current)
    risk = (
        f"{round(100 * fatal)} times in 100 that is death" if fatal else "that could be a knock-out"
    )
    return Question(
        [
            decline(partial(_think_again, party, hero), "nothing is lost", aka="stop"),
            Offer(
                Action(ActionKind.ACCEPT), partial(casting.cast, party, warned), "cast", "it anyway"
            ),
        ],
        f"It costs {cost} STAMINA and {hero.name} has {hero.stamina.current}: {risk}. Cast it?",
        busy="First decide about the spell.",
    )


def _think_again(party: FableParty, hero: FableHero, turn: Turn) -> None:
    party.warned = None
    turn.log(SpellForgone(hero.name))
