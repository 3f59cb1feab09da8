"""DMC powers. They work the same way in a hero's hands.

Deadly is free and always on, so it is part of `take_out_cost`.
"""

from dataclasses import replace

from solo_gm.core.events import Turn, Who
from solo_gm.rulebooks.querulents.combat.clashes import clash
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.optional_rule import OptionalRule
from solo_gm.rulebooks.querulents.combat.tactics import Option
from solo_gm.rulebooks.querulents.events import TraitUsed
from solo_gm.rulebooks.querulents.traits import COST, Feature, Power


def _log(fight: BidFight, option: Option, turn: Turn, target: str = "", **figures: int) -> None:
    user = fight[option.who]
    other: Who = fight[target] if target else ""
    hero, foe = (user, other) if user.is_hero else (other, user)
    turn.log(TraitUsed(option.what, user.is_hero, hero, foe, "", "", COST, **figures))


def _option_if(power: Power, fighter: Fighter, useful: bool) -> list[Option]:
    return [Option(power, fighter.id)] if useful else []


def second_targets(fight: BidFight, fighter: Fighter) -> list[Option]:
    aimed = [fight.field.targets[member.id] for member in fight.field.members(fighter)]
    return [
        Option(Power.AREA_ATTACK, fighter.id, enemy.id)
        for enemy in fight.field.enemies(fighter)
        if any(enemy.id not in targets for targets in aimed)
    ]


def area_attack(fight: BidFight, option: Option, turn: Turn) -> None:
    """Add a second target. A mob pays once, and those already on it take a neighbour's too."""
    aimed = [fight.field.targets[m.id] for m in fight.field.members(fight[option.who])]
    spare = next(targets[0] for targets in aimed if option.target not in targets)
    for targets in aimed:
        targets.append(spare if option.target in targets else option.target)
    _log(fight, option, turn, option.target)


def _team(fight: BidFight, fighter: Fighter) -> list[str]:
    """The fighters with Teamwork who share a target with this one or its mob."""
    field = fight.field
    team: dict[str, None] = {}
    for member in field.members(fighter):
        for target in field.targets[member.id]:
            mates = [f.id for f in field.attackers(fight[target]) if f.has(Power.TEAMWORK)]
            if len(mates) > 1:
                team |= dict.fromkeys(mates)
    return [who for who in team if who not in field.teamwork]


def teamwork(fight: BidFight, option: Option, turn: Turn) -> None:
    fight.field.teamwork += _team(fight, fight[option.who])
    _log(fight, option, turn, defense=2)


def fast_reactions(fight: BidFight, option: Option, turn: Turn) -> None:
    group = fight[option.who].group
    bid = fight.bids[group]
    fight.bids[group] = replace(bid, attack=bid.defense, defense=bid.attack)
    _log(fight, option, turn, attack=bid.defense, defense=bid.attack)


def weaker_targets(fight: BidFight, fighter: Fighter) -> list[Option]:
    """The options for Cull the Weak. A mob is one option: its least attacked minion."""
    attacks, field = fight.attacks_by(fighter), fight.field
    weaker: dict[str, list[Fighter]] = {}
    for enemy in field.enemies(fighter):
        softer = any(each.beaten and fight.defense_total(enemy) < each.defense for each in attacks)
        if softer and all(each.defender != enemy.id for each in attacks):
            weaker.setdefault(enemy.group, []).append(enemy)
    chosen = (min(each, key=lambda e: len(field.attackers(e))) for each in weaker.values())
    return [Option(Power.CULL_THE_WEAK, fighter.id, enemy.id) for enemy in chosen]


def cull_the_weak(fight: BidFight, option: Option, turn: Turn) -> None:
    """Move beaten attacks on to a weaker target. The first defender keeps what it earned."""
    target = fight[option.target]
    defense = fight.defense_total(target)
    attacks = fight.attacks_by(fight[option.who])
    for who in dict.fromkeys(c.attacker for c in attacks if c.beaten and defense < c.defense):
        fight.clashes.append(clash(fight, fight[who], target))
    _log(fight, option, turn, option.target)


def was_beaten(fight: BidFight, fighter: Fighter) -> bool:
    return any(each.beaten for each in fight.attacks_by(fighter))


def defended(fight: BidFight, fighter: Fighter) -> bool:
    return any(each.beaten for each in fight.attacks_on(fighter))


def burning(fight: BidFight, option: Option, turn: Turn) -> None:
    for each in fight.attacks_on(fight[option.who]):
        if each.beaten:
            fight.open(each.defender, each.attacker)
    _log(fight, option, turn)


def pinning_strike(fight: BidFight, option: Option, turn: Turn) -> None:
    pinned = [each.defender for each in fight.attacks_by(fight[option.who]) if each.hit]
    for who in pinned:
        fight.field.add_momentum(fight[who], -2)
    _log(fight, option, turn, pinned[0], amount=2 * len(pinned))


def rage(fight: BidFight, option: Option, turn: Turn) -> None:
    fight.change_pool(fight[option.who], 2)
    _log(fight, option, turn, amount=2)


def _uneven(fight: BidFight, fighter: Fighter) -> bool:
    bid = fight.bids[fighter.group]
    return bid.attack != bid.defense


POWERS = {
    Power.AREA_ATTACK: OptionalRule(second_targets, area_attack),
    Power.TEAMWORK: OptionalRule(
        lambda fight, f: _option_if(Power.TEAMWORK, f, bool(_team(fight, f))), teamwork
    ),
    Power.FAST_REACTIONS: OptionalRule(
        lambda fight, f: _option_if(Power.FAST_REACTIONS, f, _uneven(fight, f)), fast_reactions
    ),
    Power.CULL_THE_WEAK: OptionalRule(weaker_targets, cull_the_weak),
    Power.SNEAKY: OptionalRule(
        lambda fight, f: _option_if(Power.SNEAKY, f, was_beaten(fight, f)), _log
    ),
    Power.HEFTY: OptionalRule(
        lambda fight, f: _option_if(
            Power.HEFTY, f, defended(fight, f) and not f.has(Feature.BONES_OF_EARTH)
        ),
        _log,
    ),
    Power.BURNING: OptionalRule(
        lambda fight, f: _option_if(Power.BURNING, f, defended(fight, f)), burning
    ),
    Power.PINNING_STRIKE: OptionalRule(
        lambda fight, f: _option_if(
            Power.PINNING_STRIKE, f, any(c.hit for c in fight.attacks_by(f))
        ),
        pinning_strike,
    ),
    Power.RAGE: OptionalRule(
        lambda fight, f: _option_if(Power.RAGE, f, any(c.hit for c in fight.attacks_on(f))), rage
    ),
}
