"""Losing STAMINA and getting it back."""

from solo_gm.core.events import Turn
from solo_gm.rules.fable.events import HeroFaltered, HeroFell, HeroWoke, ProvisionEaten
from solo_gm.rules.fable.heroes import Hero
from solo_gm.rules.fable.party import Party

LOW_STAMINA = 5


def note_wound(hero: Hero, damage: int, turn: Turn) -> None:
    """Record what the damage, already taken, has done to the hero."""
    stamina = hero.stamina.current
    if not hero.standing:
        turn.log(HeroFell(hero.name, hero.dead))
    elif stamina <= LOW_STAMINA < stamina + damage:
        turn.log(HeroFaltered(hero.name, stamina))


def wake(party: Party, turn: Turn) -> None:
    """HOUSE: once the danger is past, the knocked out come round with 1 STAMINA."""
    for hero in party.living:
        if not hero.standing:
            hero.stamina.current = 1
            turn.log(HeroWoke(hero.name))


def sleep(hero: Hero) -> None:
    """A good bed restores LUCK and Special Skills, and no STAMINA."""
    for score in (hero.luck, *hero.special_skills.values()):
        score.current = score.initial


def eat(party: Party, hero: Hero, at_camp: bool, turn: Turn) -> None:
    """A Provision restores d3 STAMINA in haste, and d6 around a fire."""
    party.provisions -= 1
    die = turn.streams.die(6 if at_camp else 3)
    gained = hero.stamina.restore(die)
    fighting = party.fight is not None
    stamina = hero.stamina.current
    turn.log(ProvisionEaten(hero.name, at_camp, fighting, die, gained, stamina, party.provisions))


def cannot_eat(party: Party, heroes: list[Hero]) -> str:
    if not party.provisions:
        return "You have no Provisions left."
    if not any(hero.stamina.missing for hero in heroes):
        return "There is no lost STAMINA to get back, so save your Provisions."
    return ""
