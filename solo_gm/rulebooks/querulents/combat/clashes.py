"""Comparing attack with defense, and the Momentum and openings that come of it."""

from collections import Counter

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat.field import Fighter, momentum_from_defense
from solo_gm.rulebooks.querulents.combat.fight import BidFight, Clash
from solo_gm.rulebooks.querulents.events import Clashed, TraitUsed
from solo_gm.rulebooks.querulents.traits import Feature, Power


def clash(fight: BidFight, attacker: Fighter, defender: Fighter) -> Clash:
    attack, defense = fight.attack_total(attacker), fight.defense_total(defender)
    return Clash(attacker.id, defender.id, attack, defense)


def all_clashes(fight: BidFight) -> list[Clash]:
    """Compare every attack with its target's defense total, the heroes' attacks first."""
    return [
        clash(fight, fighter, fight[target])
        for fighter in fight.field.fighters.values()
        for target in fight.field.targets.get(fighter.id, ())
    ]


def momentum_from(fight: BidFight, clash: Clash) -> int:
    """The Momentum that a clash earns: for the attacker on a hit, else for the defender."""
    if clash.hit:
        return clash.attack - clash.defense
    defender = fight[clash.defender]
    return momentum_from_defense(
        clash.defense - clash.attack,
        full=defender.has(Feature.BONES_OF_EARTH) or fight.used(defender, Power.HEFTY),
        sneaky=fight.used(fight[clash.attacker], Power.SNEAKY),
    )


def award(fight: BidFight) -> None:
    """Give out the Momentum and the openings that the clashes earned."""
    for each in fight.clashes:
        winner = fight[each.attacker if each.hit else each.defender]
        fight.field.add_momentum(winner, momentum_from(fight, each))
        if each.hit:
            fight.open(each.attacker, each.defender)


def report(fight: BidFight, turn: Turn) -> None:
    """Log the clashes, with a mob's attacks on one hero as one event."""
    firsts: dict[tuple[str, str], Clash] = {}
    times: Counter[tuple[str, str]] = Counter()
    for each in fight.clashes:
        pair = (fight[each.attacker].group, each.defender)
        firsts.setdefault(pair, each)
        times[pair] += 1
    for pair, each in firsts.items():
        attacker, defender = fight[each.attacker], fight[each.defender]
        hero, foe = (attacker, defender) if attacker.is_hero else (defender, attacker)
        attack_bid = fight.bids[attacker.group].attack
        defense_bid = fight.bids[defender.group].defense
        turn.log(
            Clashed(
                hero=hero,
                foe=foe,
                kind=foe.kind,
                source=CLASSES[hero.kind].source,
                by_hero=attacker.is_hero,
                player=hero.player,
                times=times[pair],
                attack_base=each.attack - attack_bid,
                attack_bid=attack_bid,
                attack=each.attack,
                defense_base=each.defense - defense_bid,
                defense_bid=defense_bid,
                defense=each.defense,
                result="hit" if each.hit else "beaten" if each.beaten else "tied",
                margin=abs(each.attack - each.defense),
                momentum=momentum_from(fight, each) * times[pair],
                minion=bool(foe.mob),
            )
        )


def dance_of_blades(fight: BidFight, hero: Fighter, turn: Turn) -> None:
    beaten = [fight[each.attacker] for each in fight.attacks_on(hero) if each.beaten]
    for foe in beaten:
        fight.open(hero.id, foe.id)
    for foe in {foe.name: foe for foe in beaten}.values():  # once for a whole mob
        turn.log(TraitUsed(Feature.DANCE_OF_BLADES, True, hero, foe))


def distraction(fight: BidFight, hero: Fighter, turn: Turn) -> None:
    """Lower the Threat of each foe that the hero hit, except minions, which are gone."""
    for each in fight.attacks_by(hero):
        foe = fight[each.defender]
        if each.hit and not foe.mob:
            fight.change_pool(foe, -2)
            turn.log(TraitUsed(Feature.DISTRACTION, True, hero, foe, amount=2))
