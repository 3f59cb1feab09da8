"""The exact chance that a hero wins a duel, attacking whenever able and spending nothing."""

from dataclasses import dataclass, replace

from solo_gm.core import dice
from solo_gm.rulebooks.fable import mettle
from solo_gm.rulebooks.fable.combat import attacks
from solo_gm.rulebooks.fable.combat.foe_turns import BILE, dodge_terms
from solo_gm.rulebooks.fable.combat.foes import Bile, Foe, Trait
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Score
from solo_gm.rulebooks.fable.heroes.weapons import Weapon
from solo_gm.rulebooks.fable.party import FableFight, FableParty

Outcomes = list[tuple[float, int, int]]  # each a chance, damage to the hero and damage to the foe


@dataclass(frozen=True)
class DuelOdds:
    hero_first: float
    foe_first: float


def solve(hero: FableHero, foe: Foe, advantages: tuple[str, ...] = ()) -> DuelOdds:
    """Work out a duel's odds over both STAMINA scores, ignoring spells and passing conditions."""
    hero = replace(hero, aided=False, edge="", blessed=0, flying=0)
    foe = replace(foe, holds={})
    cycle = [*Bile, *Bile][list(Bile).index(foe.bile) :][: 3 if foe.has(Trait.BREATH) else 1]
    fresh, hurt = (
        _turns(hero, replace(foe, stamina=Score(2, left)), advantages, cycle) for left in (2, 1)
    )
    # wins[h][f][t]: with STAMINA h and f left, and turn t of the cycle to be played.
    wins: dict[tuple[int, int], list[float]] = {}
    for h in range(1, hero.stamina.current + 1):
        for f in range(1, foe.stamina.current + 1):
            turns = fresh if f == foe.stamina.initial else hurt
            settled, idle = [0.0] * len(turns), [0.0] * len(turns)
            for t, outcomes in enumerate(turns):
                for chance, to_hero, to_foe in outcomes:
                    if to_foe >= f:
                        settled[t] += chance
                    elif not to_hero and not to_foe:
                        idle[t] += chance
                    elif to_hero < h:
                        settled[t] += chance * wins[h - to_hero, f - to_foe][(t + 1) % len(turns)]
            wins[h, f] = _solve_cycle(settled, idle)
    return DuelOdds(*wins[hero.stamina.current, foe.stamina.current][:2])


def _solve_cycle(settled: list[float], idle: list[float]) -> list[float]:
    """Solve win[t] = settled[t] + idle[t] * win[t + 1] round the cycle of turns."""
    wins = []
    for start in range(len(settled)):
        total, reached = 0.0, 1.0
        for t in (*range(start, len(settled)), *range(start)):
            total, reached = total + reached * settled[t], reached * idle[t]
        wins.append(total / (1 - reached))
    return wins


def _turns(
    hero: FableHero, foe: Foe, advantages: tuple[str, ...], cycle: list[Bile]
) -> list[Outcomes]:
    party, fight = FableParty([hero], 0), FableFight([foe], True, advantages)

    def to_hero(chance: float, expression: str) -> Outcomes:
        return [(chance * float(p), total, 0) for total, p in dice.chances(expression).items()]

    def to_foe(chance: float, weapon: Weapon) -> Outcomes:
        totals = dice.chances(weapon.damage).items()
        return [
            (chance * float(p), 0, attacks.damage_dealt(weapon, foe, total)) for total, p in totals
        ]

    attack: Outcomes = [(1.0, 0, 0)]
    if weapon := attacks.weapon_against(party, hero, foe):
        hits = float(attacks.attack_terms(party, fight, hero, foe, weapon).chance())
        attack = to_foe(hits, weapon) + to_hero(1 - hits, foe.damage_dice)
    bites = float(mettle.chance(len(attacks.foe_advantages(party, fight, foe, hero)), hero.skill))
    dodges = float(dodge_terms(party, hero).chance())
    replies: dict[Bile, Outcomes] = {
        Bile.BITE: to_hero(bites, foe.damage_dice)
        + to_foe(1 - bites, attacks.counter_weapon(hero, foe)),
        Bile.DRAW: [(1.0, 0, 0)],
        Bile.SPIT: [(dodges, 0, 0), *to_hero(1 - dodges, BILE)],
    }
    return [outcomes for bile in cycle for outcomes in (attack, replies[bile])]
