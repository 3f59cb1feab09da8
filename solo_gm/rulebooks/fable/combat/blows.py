"""One attack, by a hero or by a foe: a Test against SKILL, then damage or a counterattack."""

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable.combat import attacks
from solo_gm.rulebooks.fable.combat.attacks import FELL_BLOW
from solo_gm.rulebooks.fable.combat.foes import LEADER, Foe, Trait
from solo_gm.rulebooks.fable.events import (
    Blow,
    CoinStolen,
    FoeAttacked,
    FoeFell,
    FoeFrenzied,
    HeroAttacked,
    LeaderYielded,
    WoundInfected,
)
from solo_gm.rulebooks.fable.heroes.health import note_wound
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.heroes.weapons import FOETID, WEAPONS, Weapon
from solo_gm.rulebooks.fable.mettle import Mettle, roll_mettle
from solo_gm.rulebooks.fable.party import FableFight, FableParty

WEEK = 7


def hero_attacks(
    party: FableParty, fight: FableFight, hero: FableHero, foe: Foe, spend: Spend, turn: Turn
) -> None:
    weapon = attacks.weapon_against(party, hero, foe)
    assert weapon is not None
    terms = attacks.attack_terms(party, fight, hero, foe, weapon)
    roll = terms.test(spend, f"to hit {foe.name}", turn)
    if roll.passed:
        _hurt_foe(HeroAttacked, hero, foe, weapon, roll, turn)
    elif attacks.counters(party, foe, hero, weapon):
        _hurt_hero(HeroAttacked, party, hero, foe, weapon, roll, turn)
    else:
        turn.log(HeroAttacked(*_who(hero, foe, weapon), foe.weapon, roll, 0, hero.stamina.current))


def foe_attacks(
    party: FableParty, fight: FableFight, foe: Foe, hero: FableHero, turn: Turn
) -> None:
    roll = roll_mettle(turn, attacks.foe_advantages(party, fight, foe, hero), hero.skill)
    weapon = attacks.counter_weapon(hero, foe)
    if not roll.passed:
        _hurt_foe(FoeAttacked, hero, foe, weapon, roll, turn)
        return
    _hurt_hero(FoeAttacked, party, hero, foe, weapon, roll, turn)
    if foe.has(Trait.THIEF) and party.coins:
        party.coins -= 1
        foe.stolen += 1
        turn.log(CoinStolen(hero, foe, party.coins))


def _who(hero: FableHero, foe: Foe, weapon: Weapon) -> tuple[FableHero, Foe, str, str, bool]:
    return hero, foe, foe.kind, weapon.name, weapon.ranged


def _hurt_foe(
    blow: type[Blow], hero: FableHero, foe: Foe, weapon: Weapon, roll: Mettle, turn: Turn
) -> None:
    def damage_dice(expression: str, purpose: str) -> int:
        rolled = (
            dice.roll(expression, turn.streams) if hero.hired else throw(expression, purpose, turn)
        )
        return rolled.total

    why = f"for damage: you hit {foe.name}" if roll.passed else f"to counter: {foe.name} misses"
    rolled = damage_dice(weapon.damage, why)
    damage, poison, was_frenzied = attacks.damage_dealt(weapon, foe, rolled), 0, foe.frenzied
    # Poison is mundane, so it is not wasted on a wraith.
    if hero.envenomed and not foe.has(Trait.SPECTRAL):
        hero.envenomed, poison = False, damage_dice("d6", "for the poison")
    foe.stamina.current -= damage + poison
    if foe.spared:
        foe.stamina.current = max(0, foe.stamina.current)
    who = _who(hero, foe, weapon)
    left = (foe.stamina.current, not foe.standing, bool(foe.holds))
    turn.log(blow(*who, foe.weapon, roll, damage + poison, *left, poison, rolled - damage))
    if not foe.standing and foe.kind == LEADER:
        foe.stamina.current = 0  # HOUSE: the story still needs them
        turn.log(LeaderYielded(hero, foe))
        return
    if not foe.standing:
        turn.log(FoeFell(*who, countered=not roll.passed, dead=foe.dead))
        return
    if foe.frenzied and not was_frenzied:
        turn.log(FoeFrenzied(foe, foe.kind))
    if weapon is WEAPONS[FOETID] and damage >= FELL_BLOW:
        turn.log(WoundInfected(hero, foe, by_hero=True))


def _hurt_hero(
    blow: type[Blow],
    party: FableParty,
    hero: FableHero,
    foe: Foe,
    weapon: Weapon,
    roll: Mettle,
    turn: Turn,
) -> None:
    damage = dice.roll(foe.damage_dice, turn.streams).total
    hero.stamina.current -= damage
    left = (hero.stamina.current, not hero.standing)
    turn.log(blow(*_who(hero, foe, weapon), foe.weapon, roll, damage, *left))
    if foe.has(Trait.FOETID) and damage >= FELL_BLOW and not hero.dead:
        hero.infected = WEEK
        turn.log(WoundInfected(hero, foe, by_hero=False))
    note_wound(party, hero, damage, turn)
