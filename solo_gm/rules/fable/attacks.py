"""One attack, by a hero or by a foe: a Test against SKILL, then damage or a counterattack."""

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.rules.fable.events import Blow, FoeAttacked, FoeFell, FoeFrenzied, HeroAttacked
from solo_gm.rules.fable.foes import Foe, Trait
from solo_gm.rules.fable.health import note_wound
from solo_gm.rules.fable.heroes import Combatant, Hero
from solo_gm.rules.fable.mettle import Mettle, roll_mettle
from solo_gm.rules.fable.weapons import WEAPONS, Weapon


def best_weapon(hero: Hero) -> Weapon:
    return max((WEAPONS[key] for key in hero.weapons), key=lambda weapon: weapon.prestigious)


def weapon_against(hero: Hero, foe: Foe) -> Weapon | None:
    """The best weapon that can reach the foe. A Nimble foe keeps out of melee."""
    if Trait.NIMBLE not in foe.traits:
        return best_weapon(hero)
    return next((WEAPONS[key] for key in hero.weapons if WEAPONS[key].ranged), None)


def higher_skill(attacker: Combatant, target: Combatant) -> tuple[str, ...]:
    return ("higher SKILL",) if attacker.skill > target.skill else ()


def hero_advantages(hero: Hero, foe: Foe, weapon: Weapon) -> tuple[str, ...]:
    vorpal = weapon.vorpal and Trait.HUMANOID in foe.traits
    return higher_skill(hero, foe) + ((weapon.name,) if vorpal else ())


def foe_advantages(foe: Foe, hero: Hero) -> tuple[str, ...]:
    return higher_skill(foe, hero) + (("Frenzy",) if foe.frenzied else ())


def hero_attacks(
    hero: Hero, foe: Foe, weapon: Weapon, advantages: tuple[str, ...], turn: Turn
) -> None:
    roll = roll_mettle(turn.streams, advantages, foe.skill)
    _land(HeroAttacked, hero, foe, weapon, roll, turn, foe_is_hurt=roll.passed)


def foe_attacks(foe: Foe, hero: Hero, turn: Turn) -> None:
    roll = roll_mettle(turn.streams, foe_advantages(foe, hero), hero.skill)
    _land(FoeAttacked, hero, foe, best_weapon(hero), roll, turn, foe_is_hurt=not roll.passed)


def _land(
    blow: type[Blow],
    hero: Hero,
    foe: Foe,
    weapon: Weapon,
    roll: Mettle,
    turn: Turn,
    *,
    foe_is_hurt: bool,
) -> None:
    was_frenzied = foe.frenzied
    victim, damage_dice = (foe, weapon.damage) if foe_is_hurt else (hero, foe.damage)
    damage = max(0, dice.roll(damage_dice, turn.streams).total)
    victim.stamina.current -= damage
    who = (hero.name, foe.name, foe.kind, weapon.name, weapon.ranged)
    turn.log(blow(*who, foe.weapon, roll, damage, victim.stamina.current, not victim.standing))
    if not foe_is_hurt:
        note_wound(hero, damage, turn)
    elif not foe.standing:
        turn.log(FoeFell(*who, countered=not roll.passed, dead=foe.dead))
    elif foe.frenzied and not was_frenzied:
        turn.log(FoeFrenzied(foe.name, foe.kind))
