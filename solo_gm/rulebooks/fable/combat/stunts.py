"""A plan in a fight. HOUSE: it is a Test, and takes the hero's action."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.questions import Question
from solo_gm.core.text import capital
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable import trials
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat.fight_menu import tested
from solo_gm.rulebooks.fable.combat.foes import Foe, Hold, Trait
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero, end_action
from solo_gm.rulebooks.fable.events import FoeOvercome, StuntTried
from solo_gm.rulebooks.fable.heroes.hero import STUNT, Spend
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Stunt

DAMAGE = "d6"  # of scenery that can do harm


def question(party: FableParty, stunt: Stunt) -> Question:
    fight = party.fight
    if fight is None or not fight.round or fight.dodging or party.warned:
        raise Refusal(say("combat.answer_first"))
    foes = fight.present_foes
    mark = min(foes, key=lambda f: (party.id_of(f) != stunt.foe, f.tricked, bool(f.holds)))
    # Or each stunt's Advantage would buy the next, and no foe need ever act.
    if mark.tricked and not stunt.with_means:
        raise Refusal(say("combat.fooled_once", foe=capital(mark.name)))
    stunt = replace(stunt, harmful=stunt.harmful and not mark.has(Trait.SPECTRAL))
    trial = replace(stunt.trial, about=("birds",) if mark.has(Trait.BIRD) else ())
    terms = trials.trial_terms(party, acting_hero(party, fight), trial)
    act = partial(_try, party, fight, terms, stunt, mark)
    prize = say("combat.stunt_fools", foe=mark.name)
    if stunt.harmful:
        prize = say("combat.stunt_hurts", foe=mark.name, damage=DAMAGE)
    offers = tested(Action(ActionKind.ACCEPT), "try", "it", act, terms)
    return Question(offers, prize)


def _try(
    party: FableParty,
    fight: FableFight,
    terms: MettleTerms,
    stunt: Stunt,
    foe: Foe,
    spend: Spend,
    turn: Turn,
) -> None:
    hero, roll = terms.hero, terms.test(spend, "for the stunt", turn)
    damage, changes = 0, []
    if roll.passed:
        foe.tricked = True
        foe.hold(Hold.FOOLED, 1)
        changes.append(f"loses a turn: {foe.name}")
    if roll.passed and stunt.harmful:
        # Scenery stuns and never kills, so no foe's own death has to be told of a wardrobe.
        damage = min(throw(DAMAGE, "for the damage", turn).total, foe.stamina.current)
        foe.stamina.current -= damage
        changes.append(f"{foe.name}: -{damage}")
    elif roll.passed:
        hero.edge = STUNT
    left = foe.stamina.current if damage else 0
    turn.log(StuntTried(hero, foe, stunt.trial.approach, roll, damage, left))
    stunt.settled(hero, foe.name, roll.passed, changes)
    if not foe.standing:
        foe.spared = True
        turn.log(FoeOvercome(hero, foe, "stunned", foe.has(Trait.HUMANOID)))
    end_action(party, fight, turn)
