"""The four role specials, and the two class features that call for a choice."""

from dataclasses import replace
from itertools import permutations

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.combat.field import Fighter, take_out_cost
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.optional_rule import OptionalRule
from solo_gm.rulebooks.querulents.combat.tactics import Option
from solo_gm.rulebooks.querulents.events import TraitUsed
from solo_gm.rulebooks.querulents.traits import COST, STRIKER_POINTS, Feature, Special, Trait


def allies_to_inspire(fight: BidFight, paladin: Fighter) -> list[Option]:
    """An option for each ally who has no Aura yet, since Auras do not stack."""
    inspired = fight.field.auras.values()
    allies = fight.field.allies(paladin)
    return [Option(Feature.AURA, paladin.id, ally.id) for ally in allies if ally.id not in inspired]


def aura(fight: BidFight, option: Option, turn: Turn) -> None:
    fight.field.auras[option.who] = option.target
    ally = fight[option.target]
    turn.log(TraitUsed(Feature.AURA, True, fight[option.who], ally=ally, amount=2))


def surge_splits(fight: BidFight, hero: Fighter) -> list[Option]:
    held = fight.bids[hero.id].held
    return [
        Option(Feature.SURGE_OF_POWER, hero.id, attack=attack, defense=held - attack)
        for attack in range(held, -1, -1)
        if held
    ]


def striker_sides(fight: BidFight, hero: Fighter) -> list[Option]:
    options = [Option(Special.STRIKER, hero.id, attack=STRIKER_POINTS)]
    if fight.field.attackers(hero):
        options.append(Option(Special.STRIKER, hero.id, defense=STRIKER_POINTS))
    return options


def add_points(fight: BidFight, option: Option, turn: Turn) -> None:
    bid = fight.bids[option.who]
    attack, defense = option.attack, option.defense
    fight.bids[option.who] = replace(bid, attack=bid.attack + attack, defense=bid.defense + defense)
    cost = COST if option.what is Special.STRIKER else 0
    hero = fight[option.who]
    turn.log(TraitUsed(option.what, True, hero, cost=cost, attack=attack, defense=defense))


def spare_momentum(leader: Fighter, donor: Fighter) -> int:
    return donor.momentum - (COST if donor is leader else 0)


def transfers(fight: BidFight, leader: Fighter) -> list[Option]:
    """The Leader's options: each least gift of Momentum that buys a Take Out or an escape."""
    options = []
    for donor, hero in permutations(fight.field.side(True), 2):
        costs = [take_out_cost(hero, fight[foe]) for who, foe in fight.openings if who == hero.id]
        if any(target == hero.id for _, target in fight.openings):
            escape = hero.original_pool
            costs += [escape - hero.pool, escape]
        needs = sorted({cost - spare_momentum(leader, hero) for cost in costs})
        options += [
            Option(Special.LEADER, leader.id, hero.id, donor.id, amount=need)
            for need in needs
            if 0 < need <= spare_momentum(leader, donor)
        ]
    return options


def transfer(fight: BidFight, option: Option, turn: Turn) -> None:
    donor, hero = fight[option.other], fight[option.target]
    donor.momentum -= option.amount
    hero.momentum += option.amount
    leader = fight[option.who]
    turn.log(TraitUsed(Special.LEADER, True, leader, "", hero, donor, COST, option.amount))


def allies_to_defend(fight: BidFight, hero: Fighter) -> list[Option]:
    """The Defender's options: one for each other hero and each foe or mob that hit them."""
    hits = {
        (each.defender, fight[each.attacker].group): each
        for each in fight.clashes
        if each.hit and fight[each.defender].is_hero and each.defender != hero.id
    }
    return [Option(Special.DEFENDER, hero.id, hit.defender, hit.attacker) for hit in hits.values()]


def _drain(fight: BidFight, amount: int) -> int:
    drained = min(amount, fight.field.dm_momentum)
    fight.field.dm_momentum -= drained
    return drained


def defend(fight: BidFight, option: Option, turn: Turn) -> None:
    foe, ally = fight[option.other], fight[option.target]
    fight.openings = [each for each in fight.openings if each != (foe.id, ally.id)]
    drained = _drain(fight, foe.pool)
    hero = fight[option.who]
    turn.log(TraitUsed(Special.DEFENDER, True, hero, foe, ally, "", COST, drained))


def momentum_to_drain(fight: BidFight, hero: Fighter) -> list[Option]:
    return [Option(Special.CONTROLLER, hero.id)] if fight.field.dm_momentum else []


def control(fight: BidFight, option: Option, turn: Turn) -> None:
    """Drain the DM's Momentum by the hero's whole attack total, whether or not it hit."""
    hero = fight[option.who]
    drained = _drain(fight, fight.attack_total(hero))
    turn.log(TraitUsed(Special.CONTROLLER, True, hero, cost=COST, amount=drained))


SPECIALS: dict[Trait, OptionalRule] = {
    Feature.AURA: OptionalRule(allies_to_inspire, aura, costs=False),
    Feature.SURGE_OF_POWER: OptionalRule(surge_splits, add_points, costs=False),
    Special.STRIKER: OptionalRule(striker_sides, add_points),
    Special.LEADER: OptionalRule(transfers, transfer),
    Special.DEFENDER: OptionalRule(allies_to_defend, defend),
    Special.CONTROLLER: OptionalRule(momentum_to_drain, control),
}
