"""Casting a spell: its cost, its needs, and the Test when things are fraught."""

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat import turn_order
from solo_gm.rulebooks.fable.heroes import health
from solo_gm.rulebooks.fable.heroes.hero import MAGIC, FableHero
from solo_gm.rulebooks.fable.magic import effects, oops
from solo_gm.rulebooks.fable.magic.events import CastingTested, SpellPaidFor
from solo_gm.rulebooks.fable.magic.spells import SPELLS, Casting
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.wares import GEAR
from solo_gm.rulebooks.terms import SideEffects


def casting_terms(hero: FableHero) -> MettleTerms:
    """The terms of the Test to cast in haste."""
    return MettleTerms(hero, (MAGIC,))


def begin(party: FableParty, casting: Casting, turn: Turn) -> None:
    """Cast a spell, or first warn the player if its cost could fell the caster."""
    if max(dice.chances(SPELLS[casting.spell].cost)) >= party.named(casting.caster).stamina.current:
        party.warned = casting
    else:
        cast(party, casting, turn)


def cast(party: FableParty, casting: Casting, turn: Turn) -> None:
    party.warned = None
    hero, spell, fight = party.named(casting.caster), SPELLS[casting.spell], party.fight
    party.in_front = party.heroes.index(hero)
    if spell.needs and spell.needs not in party.pack:
        _pay(party, hero, casting, "", turn)
        oops.backfire(party, hero, f"without {GEAR[spell.needs].name}", turn)
    else:
        prompt = True
        if casting.fraught:
            roll = casting_terms(hero).test(casting.spend, "to cast in haste", turn)
            turn.log(CastingTested(hero, roll, fight is not None))
            prompt = roll.passed
        if spell.component:
            party.stow(spell.component, -1)
        _pay(party, hero, casting, GEAR[spell.component].name if spell.component else "", turn)
        _set_off(party, hero, casting, prompt, turn)
    if fight:
        turn_order.end_action(party, fight, turn)
    else:
        health.wake(party, turn)


def _pay(party: FableParty, hero: FableHero, casting: Casting, used: str, turn: Turn) -> None:
    cost = throw(SPELLS[casting.spell].cost, "for the STAMINA that the spell costs", turn).total
    hero.stamina.current -= cost
    turn.log(SpellPaidFor(hero, casting.spell, cost, hero.stamina.current, used))
    health.note_wound(party, hero, cost, turn)


def _set_off(
    party: FableParty, hero: FableHero, casting: Casting, prompt: bool, turn: Turn
) -> None:
    """Make a paid-for spell take effect, now or after a delay.

    A slow spell is lost if its cost felled the caster. HOUSE: outside a fight, it takes time.
    """
    if not prompt and not hero.standing:
        return
    if party.fight and not prompt:
        party.fight.delayed.append(casting)
        return
    effects.take_effect(party, casting, turn)
    if not party.fight:
        opened = casting.spell.lower() if casting.opening and not hero.dead else ""
        party.upshot = SideEffects(opened, time=0 if prompt else 1)
