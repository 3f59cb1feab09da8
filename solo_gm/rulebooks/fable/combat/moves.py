"""What a hero can do with an action in a fight, other than cast a spell."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat import blows, foe_turns, turn_order
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero, end_action
from solo_gm.rulebooks.fable.events import AidTried, BackedAway, FlightTried, HeroWaited, PoisonUsed
from solo_gm.rulebooks.fable.heroes import health
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE
from solo_gm.rulebooks.fable.magic import effects
from solo_gm.rulebooks.fable.magic.events import LightRestored
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.party import FableFight, FableParty


def attack(party: FableParty, fight: FableFight, foe: Foe, spend: Spend, turn: Turn) -> None:
    blows.hero_attacks(party, fight, acting_hero(party, fight), foe, spend, turn)
    end_action(party, fight, turn)


def subdue(party: FableParty, fight: FableFight, foe: Foe, spend: Spend, turn: Turn) -> None:
    """Attack, and from now on pull every blow that would kill this foe. HOUSE."""
    foe.spared = True
    attack(party, fight, foe, spend, turn)


def aid(party: FableParty, fight: FableFight, ally: FableHero, spend: Spend, turn: Turn) -> None:
    """Test to give an ally Advantage on their next Test. HOUSE."""
    hero = acting_hero(party, fight)
    roll = MettleTerms(hero).test(spend, f"to aid {ally.name}", turn)
    turn.log(AidTried(hero, ally, roll))
    ally.aided = roll.passed
    end_action(party, fight, turn)


def flight_terms(party: FableParty, fight: FableFight, hero: FableHero) -> MettleTerms:
    """The terms of a Test to flee. HOUSE: it cannot fail if nothing is able to follow."""
    free = [foe for foe in fight.present_foes if not foe.holds]
    grounded = not any(foe.has(Trait.REACH, Trait.NIMBLE) for foe in free)
    webbed = SpellName.NET in party.in_force and not any(foe.has(Trait.SPECTRAL) for foe in free)
    sources = {
        "the mist": SpellName.FOG in party.in_force,
        "no pursuit": all(foe.has(Trait.SLOW, Trait.TERRITORIAL) for foe in free),
        "the buckle": BUCKLE in hero.relics and all(foe.has(Trait.BIRD) for foe in free),
    }
    certain = {
        "nothing can follow": not free,
        "flight": hero.flying and grounded,
        "the web": webbed,
    }
    return MettleTerms(
        hero,
        ("disengage",),
        tuple(name for name, holds in sources.items() if holds),
        outright=next((name for name, holds in certain.items() if holds), ""),
    )


def flee(party: FableParty, fight: FableFight, spend: Spend, turn: Turn) -> None:
    hero = acting_hero(party, fight)
    roll = flight_terms(party, fight, hero).test(spend, "to get away", turn)
    turn.log(FlightTried(hero, roll))
    if roll.passed:
        fight.fled.append(hero.name)
    end_action(party, fight, turn)


def back_away(party: FableParty, fight: FableFight, turn: Turn) -> None:
    """Leave a deadly fight before its first blow."""
    fight.fled = [hero.name for hero in party.fighting]
    turn.log(BackedAway())


def stand(party: FableParty, fight: FableFight, turn: Turn) -> None:
    """Accept a deadly fight, and start it."""
    turn_order.play_on(party, fight, turn)


def dodge(party: FableParty, fight: FableFight, spend: Spend, turn: Turn) -> None:
    foe_turns.dodge(party, fight, spend, turn)
    end_action(party, fight, turn)


def eat(party: FableParty, fight: FableFight, eater: FableHero, turn: Turn) -> None:
    health.eat(party, eater, False, turn)
    end_action(party, fight, turn)


def throw_bait(party: FableParty, fight: FableFight, trait: Trait, turn: Turn) -> None:
    if trait is Trait.MAGPIE:
        party.coins -= 1
    else:
        party.provisions -= 1
    effects.bait(fight, trait, 1, turn)
    end_action(party, fight, turn)


def relight(party: FableParty, fight: FableFight, turn: Turn) -> None:
    party.dark = False
    turn.log(LightRestored(acting_hero(party, fight)))
    end_action(party, fight, turn)


def wait(party: FableParty, fight: FableFight, turn: Turn) -> None:
    turn.log(HeroWaited(acting_hero(party, fight)))
    end_action(party, fight, turn)


def envenom(party: FableParty, hero: FableHero, turn: Turn) -> None:
    """Put poison on the hero's weapon. This takes no action."""
    party.stow("poison", -1)
    hero.envenomed = True
    turn.log(PoisonUsed(hero))


def step_aside(party: FableParty, fight: FableFight, ally: FableHero, turn: Turn) -> None:
    """Let an ally act before the hero whose turn it is."""
    place = party.heroes.index(ally)
    fight.to_act.remove(place)
    fight.to_act.insert(0, place)
    turn_order.play_on(party, fight, turn)
