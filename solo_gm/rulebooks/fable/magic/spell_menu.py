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
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.terms import Surroundings

IN_A_FIGHT = Surroundings(fraught=True)
_NEEDS_A_USE = (SpellName.ZIP, SpellName.FLZ, SpellName.NAP)  # outside a fight


def caster_among(heroes: Sequence[FableHero]) -> FableHero | None:
    return max((h for h in heroes if h.casts), key=lambda h: h.stamina.current, default=None)


def question(party: FableParty, casters: Sequence[FableHero], place: Surroundings) -> Question:
    hero = caster_among(casters)
    if hero is None:
        reason = say("magic.no_skill")
        if other := next((each for each in party.fighting if each.casts), None):
            reason += " " + say("magic.not_their_turn", caster=other.name, hero=casters[0].name)
        return Question([], blocked=[Blocked("cast", "", reason)])
    speak = partial(_speak, party, hero, place)
    # A spell that merely fits is not hinted at: finding it is the player's own idea.
    deeds = list(dict.fromkeys(filter(None, place.spell_deeds.values())))
    hints = [
        say("magic.openings", deeds=listing(deeds, "or")) if deeds else say("magic.from_memory")
    ]
    if place.fraught:
        footing = casting.casting_terms(hero)
        plain = advantage.means(dict.fromkeys(footing.spends(), footing))[0]
        hints.append(say("magic.at_once", odds=plain.odds))
    shown = party.fight or deeds or (hero.stamina.missing > 5 and not hero.doctored)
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
        turn.log(SpellForgotten(hero, action.text[:20].upper()))
        turn_order.end_action(party, party.fight, turn)
    else:
        said = excerpt(action.text)
        raise Refusal(say("magic.no_such_spell", word=said))


def _checked(party: FableParty, hero: FableHero, place: Surroundings, action: Action) -> Casting:
    """The casting that the action asks for, unless it would waste the caster's STAMINA."""
    name = SpellName(action.option)
    opening = name.lower() in place.spell_deeds
    if not party.fight and name in _NEEDS_A_USE and not opening:
        raise Refusal(say("magic.no_target"))
    aim = SPELLS[name].aim
    unnamed = hero if aim is SpellTarget.HERO else None
    target = next((t for t in targets(party, aim) if party.id_of(t) == action.target), unnamed)
    if target is None and aim is SpellTarget.FOE and party.fight:
        raise Refusal(say("magic.which_foe"))
    if name is SpellName.DOC and isinstance(target, FableHero) and not opening:
        if target.doctored:
            raise Refusal(say("magic.needs_a_bed", hero=target.name))
        if not target.stamina.missing:
            raise Refusal(say("magic.unhurt", hero=target.name))
    if name is SpellName.BLS and isinstance(target, FableHero) and target.blessed and not opening:
        raise Refusal(say("magic.already_blessed", hero=target.name))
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
    raise Refusal(say("magic.cannot_spend", resources=listing(sorted(asked))))


def warning(party: FableParty, warned: Casting) -> Question:
    hero, cost = party.named(warned.caster), SPELLS[warned.spell].cost
    totals = dice.chances(cost).items()
    fatal = sum(chance for total, chance in totals if total > hero.stamina.current)
    risk = (
        say("magic.risk_of_death", percent=round(100 * fatal))
        if fatal
        else say("magic.risk_of_knock_out")
    )
    return Question(
        [
            decline(partial(_think_again, party, hero), say("magic.think_again_note"), aka="stop"),
            Offer(
                Action(ActionKind.ACCEPT, option="cast"),
                partial(casting.cast, party, warned),
                "cast",
                "it anyway",
            ),
        ],
        say(
            "magic.confirm_cost", cost=cost, hero=hero.name, stamina=hero.stamina.current, risk=risk
        ),
        busy=say("magic.decide_first"),
    )


def _think_again(party: FableParty, hero: FableHero, turn: Turn) -> None:
    party.warned = None
    turn.log(SpellForgone(hero))
