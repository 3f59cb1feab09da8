"""Losing STAMINA and getting it back."""

from solo_gm.core.events import Turn
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable.events import (
    HeroFaltered,
    HeroFell,
    HeroWoke,
    MantlePassed,
    ProvisionEaten,
)
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.magic import oops
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty

LOW_STAMINA = 5


def note_wound(party: FableParty, hero: FableHero, damage: int, turn: Turn) -> None:
    """Log the results of damage already taken, and interrupt the hero's delayed spell."""
    stamina = hero.stamina.current
    if not hero.standing:
        hero.flying = 0
        turn.log(HeroFell(hero, hero.dead))
    elif stamina <= LOW_STAMINA < stamina + damage:
        turn.log(HeroFaltered(hero, stamina))
    if hero.dead and party.living and party.heroes.index(hero) < party.heroes.index(party.lead):
        turn.log(MantlePassed(party.lead))
    oops.interrupt(party, hero, turn)


def wake(party: FableParty, turn: Turn) -> None:
    """Bring knocked-out heroes round with 1 STAMINA, once the danger is past. HOUSE."""
    for hero in party.heroes:
        if hero.stamina.current == 0:
            hero.stamina.current = 1
            turn.log(HeroWoke(hero))


def eat(party: FableParty, hero: FableHero, at_camp: bool, turn: Turn) -> None:
    """Eat a Provision, which restores d3 STAMINA in haste and d6 at a camp."""
    party.provisions -= 1
    die = throw("d6" if at_camp else "d3", "for the STAMINA that the food restores", turn).total
    gained = hero.stamina.restore(die)
    fighting = party.fight is not None
    stamina = hero.stamina.current
    turn.log(ProvisionEaten(hero, at_camp, fighting, die, gained, stamina, party.provisions))


def hungry(heroes: list[FableHero]) -> list[FableHero]:
    """The heroes whom food would help."""
    return [hero for hero in heroes if hero.stamina.missing and not hero.infected]


def cannot_eat(party: FableParty, heroes: list[FableHero]) -> str:
    """Why none of these heroes can eat, or "" if one can."""
    if not party.provisions:
        return say("downtime.no_provisions")
    if not any(hero.stamina.missing for hero in heroes):
        return say("downtime.not_hungry")
    return "" if hungry(heroes) else say("downtime.foetid_wound")
