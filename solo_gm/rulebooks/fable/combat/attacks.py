"""Who can attack whom, with what, and on what terms. Nothing here rolls a die."""

from solo_gm.core import dice
from solo_gm.rulebooks.fable.advantage import MettleTerms, prepared
from solo_gm.rulebooks.fable.combat.foes import Foe, Hold, Trait
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE, UNARMED, VORPAL, WEAPONS, Weapon
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.party import FableFight, FableParty

FELL_BLOW = 6  # destroys a wraith, or makes a foetid wound


def _is_vorpal(weapon: Weapon, foe: Foe) -> bool:
    return weapon is WEAPONS[VORPAL] and foe.has(Trait.HUMANOID)


def _weapons_best_first(hero: FableHero, foe: Foe) -> list[Weapon]:
    """The hero's weapons, the best against this foe first."""
    trained = [each.suits for each in hero.special_skills.values() if each.current]

    def merit(weapon: Weapon) -> tuple[int, ...]:
        most = damage_dealt(weapon, foe, max(dice.chances(weapon.damage)))
        safe = bool(hero.flying) and weapon.ranged
        return most, safe, _is_vorpal(weapon, foe), weapon.kind in trained

    weapons = [WEAPONS[key] for key in hero.weapons] + hero.found or [UNARMED]
    return sorted(weapons, key=merit, reverse=True) if len(weapons) > 1 else weapons


def counter_weapon(hero: FableHero, foe: Foe) -> Weapon:
    """The weapon that the hero counterattacks this foe with."""
    return _weapons_best_first(hero, foe)[0]


def weapon_against(party: FableParty, hero: FableHero, foe: Foe) -> Weapon | None:
    """The hero's best weapon that can reach the foe, or None.

    A Nimble foe keeps out of melee reach until it is held, or the hero flies.
    """
    weapons = _weapons_best_first(hero, foe)
    if not foe.has(Trait.NIMBLE) or hero.flying or set(foe.holds) - {Hold.BAITED}:
        return weapons[0]
    seen = SpellName.FOG not in party.in_force
    return next((weapon for weapon in weapons if weapon.ranged and seen), None)


def damage_dealt(weapon: Weapon, foe: Foe, rolled: int) -> int:
    """The damage dealt for a roll, after the foe's Spectral or Armoured trait."""
    if foe.has(Trait.SPECTRAL):
        return rolled if rolled >= FELL_BLOW and not weapon.mundane else 0
    return max(1, rolled - 1) if foe.has(Trait.ARMOURED) and weapon.mundane else rolled


def can_hurt(hero: FableHero, foe: Foe) -> bool:
    weapon = counter_weapon(hero, foe)
    return damage_dealt(weapon, foe, max(dice.chances(weapon.damage))) > 0


def can_reach(party: FableParty, foe: Foe, hero: FableHero) -> bool:
    if foe.has(Trait.SHOOTS):
        return SpellName.FOG not in party.in_force
    return not hero.flying or foe.has(Trait.REACH, Trait.NIMBLE)


def counters(party: FableParty, foe: Foe, hero: FableHero, weapon: Weapon) -> bool:
    """Whether the foe counterattacks when the hero misses."""
    return not foe.holds and (not weapon.ranged or can_reach(party, foe, hero))


def attack_terms(
    party: FableParty, fight: FableFight, hero: FableHero, foe: Foe, weapon: Weapon
) -> MettleTerms:
    """The terms of the hero's Test to hit the foe."""
    shrieking = any(each.has(Trait.SHRIEK) and not each.holds for each in fight.present_foes)
    rattled = shrieking and SpellName.USH not in party.in_force
    sources = {
        "higher SKILL": hero.skill > foe.skill and not rattled,
        weapon.name: _is_vorpal(weapon, foe),
        "the buckle": BUCKLE in hero.relics and foe.has(Trait.BIRD),
        "frozen": Hold.FROZEN in foe.holds,
    }
    advantages = tuple(name for name, holds in sources.items() if holds)
    return MettleTerms(
        hero,
        (weapon.kind, foe.kind),
        advantages + prepared(party, fight.advantages),
        foe.skill,
        outright="it is asleep" if Hold.ASLEEP in foe.holds else "",
    )


def foe_advantages(
    party: FableParty, fight: FableFight, foe: Foe, hero: FableHero
) -> tuple[str, ...]:
    sources = {
        "higher SKILL": foe.skill > hero.skill,
        "Frenzy": foe.frenzied,
        "Pack": foe.has(Trait.PACK) and len(fight.present_foes) > len(party.fighting),
    }
    return tuple(name for name, holds in sources.items() if holds)


def easiest_target(party: FableParty, fight: FableFight, hero: FableHero) -> Foe | None:
    """The foe nearest to falling, of those that the hero can reach and hurt."""
    foes = [f for f in fight.present_foes if weapon_against(party, hero, f) and can_hurt(hero, f)]
    return min(foes, key=lambda foe: (foe.stamina.current, foe.skill), default=None)
