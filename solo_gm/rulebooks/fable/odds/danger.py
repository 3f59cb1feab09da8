"""The GM's quick judgement of a fight, from the STAMINA that winning it would cost on average."""

import math
from dataclasses import replace
from enum import StrEnum
from functools import cache

from solo_gm.core import dice
from solo_gm.rulebooks.fable import mettle
from solo_gm.rulebooks.fable.combat import attacks
from solo_gm.rulebooks.fable.combat.foe_turns import BILE
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Score
from solo_gm.rulebooks.fable.heroes.weapons import Weapon
from solo_gm.rulebooks.fable.party import FableFight, FableParty

HOPELESS = 1000.0


class Danger(StrEnum):
    EASY = "an easy"
    FAIR = "a fair"
    RISKY = "a risky"
    DEADLY = "a deadly"


# The most that each costs, as a share of the heroes' STAMINA.
SHARES = {Danger.EASY: 0.4, Danger.FAIR: 0.7, Danger.RISKY: 1.05}


def rate(party: FableParty, fight: FableFight) -> Danger:
    """Rate a fight's danger to the heroes as they are now."""
    return of_share(expected_loss(party, fight) / sum(h.stamina.current for h in party.fighting))


def of_share(share: float) -> Danger:
    """The danger of a fight that would cost that share of the heroes' present STAMINA."""
    return next((danger for danger, most in SHARES.items() if share <= most), Danger.DEADLY)


def is_deadly(party: FableParty, fight: FableFight) -> bool:
    """Whether the fight would be deadly even with the heroes at full STAMINA."""
    return expected_loss(party, fight) > SHARES[Danger.RISKY] * sum(
        h.stamina.initial for h in party.fighting
    )


def expected_loss(party: FableParty, fight: FableFight) -> float:
    """Estimate the STAMINA that winning would cost.

    The foes are beaten weakest first, and each attacks until it falls.
    """
    # A fresh Frenzy is a blow away from starting, and aid or a blessing lasts for only one.
    heroes = [replace(hero, aided=False, edge="", blessed=0) for hero in party.fighting]
    foes = [
        replace(f, stamina=Score(f.stamina.current + 1, f.stamina.current), holds={})
        for f in fight.present_foes
    ]
    foes.sort(key=lambda foe: foe.stamina.current)
    rates = [_damage_per_round(party, fight, heroes, foe) for foe in foes]
    lost = elapsed = 0.0
    for foe, (dealt, countered, risked, taken) in zip(foes, rates, strict=True):
        if not dealt + countered:
            return HOPELESS
        # On average the last blow wastes a little.
        needed = attacks.FELL_BLOW if foe.has(Trait.SPECTRAL) else foe.stamina.current + 0.7
        rounds = max(0.0, needed - countered * elapsed) / (dealt + countered)
        lost += rounds * risked + min(elapsed + rounds, needed / (countered or 1e-9)) * taken
        elapsed += rounds
    return lost


def _damage_per_round(
    party: FableParty, fight: FableFight, heroes: list[FableHero], foe: Foe
) -> list[float]:
    """Mean damage in a round: to the foe by attack and by counter, then to the heroes by each."""
    dealt = countered = risked = taken = 0.0
    for hero in heroes:
        if weapon := attacks.weapon_against(party, hero, foe):
            hits = float(attacks.attack_terms(party, fight, hero, foe, weapon).chance())
            dealt += hits * _mean_harm(weapon, foe)
            risked += (1 - hits) * _mean(foe.damage_dice)
        advantages = attacks.foe_advantages(party, fight, foe, hero)
        hits = float(mettle.chance(len(advantages), hero.skill))
        countered += (1 - hits) * _mean_harm(attacks.counter_weapon(hero, foe), foe) / len(heroes)
        taken += hits * _mean(foe.damage_dice) / len(heroes)
    if foe.has(Trait.BREATH):
        burnt = float(1 - mettle.chance(0)) * _mean(BILE) * min(2, len(heroes))
        countered, taken = countered / 3, (taken + burnt) / 3
    return [dealt, countered, risked, taken]


@cache
def _mean(expression: str) -> float:
    return float(sum(total * chance for total, chance in dice.chances(expression).items()))


def _mean_harm(weapon: Weapon, foe: Foe) -> float:
    totals = dice.chances(weapon.damage).items()
    return math.fsum(attacks.damage_dealt(weapon, foe, total) * float(p) for total, p in totals)
