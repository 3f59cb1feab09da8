"""Rules that choose a target. Each names an enemy, or nobody.

`guard_down` is weighted by how far the bidder trusts tells, and `whim` by WHIM.
To add another, give it a row in RULES and word it under `target_rule` in querulents-bidder.toml.
"""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.rulebooks.querulents.bidder.beliefs import only_defends
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Order, Stance, take_out_cost
from solo_gm.rulebooks.querulents.combat.tactics import Tactic
from solo_gm.rulebooks.querulents.stakes.model import AimKind


def _toughness(field: Field, me: Fighter, enemy: Fighter) -> int:
    """The attack total that would Take the enemy Out through its whole defense."""
    return enemy.defense + field.points(enemy) + take_out_cost(me, enemy)


def _worth_attacking(field: Field, me: Fighter) -> list[Fighter]:
    """The enemies, less any hero who only defends and would earn Momentum from an attack."""
    enemies = field.enemies(me)
    return [each for each in enemies if not only_defends(each)] or enemies


def weakest(field: Field, me: Fighter) -> Fighter | None:
    return min(_worth_attacking(field, me), key=lambda enemy: _toughness(field, me, enemy))


def guard_down(field: Field, me: Fighter) -> Fighter | None:
    """Choose a foe that looks eager to attack, and so has little on defense."""
    eager = [foe for foe in field.enemies(me) if field.tells.get(foe.group) is Stance.PRESS]
    return min(eager, key=lambda foe: foe.defense + take_out_cost(me, foe), default=None)


def gang_up(field: Field, me: Fighter) -> Fighter | None:
    """Choose the enemy that already has the most attackers."""
    marked = [enemy for enemy in field.enemies(me) if field.attackers(enemy) and not enemy.mob]
    return max(marked, key=lambda enemy: len(field.attackers(enemy)), default=None)


def spread_out(field: Field, me: Fighter) -> Fighter | None:
    """Choose an enemy whom nobody attacks, who could otherwise put everything on attack."""
    free = [e for e in field.enemies(me) if not field.attackers(e) and not only_defends(e)]
    return min(free, key=lambda enemy: _toughness(field, me, enemy), default=None)


def most_dangerous(field: Field, me: Fighter) -> Fighter | None:
    return max(_worth_attacking(field, me), key=lambda enemy: field.momentum(enemy) + enemy.attack)


def the_aim(field: Field, me: Fighter) -> Fighter | None:
    """Choose the foe who is working a rite, or is after the ward with nobody in its way."""
    for foe in field.enemies(me) if field.aim else ():
        stalking = field.is_marked(foe, AimKind.PROTECT) and not field.attackers(foe)
        if stalking or field.is_marked(foe, AimKind.STOP_RITE):
            return foe
    return None


def take_the_ground(field: Field, me: Fighter) -> Fighter | None:
    holder = field.ground.holder if field.ground and not me.mob else ""
    return next((enemy for enemy in field.enemies(me) if enemy.id == holder), None)


def strike_back(field: Field, me: Fighter) -> Fighter | None:
    return next(iter(field.attackers(me)), None)


@dataclass(frozen=True)
class TargetRule:
    name: str
    choose: Callable[[Field, Fighter], Fighter | None]
    weights: dict[str, int]  # by skill
    liked_by: tuple[str, ...] = ()  # temperaments that double it


RULES = (
    TargetRule(
        "spread_out",
        spread_out,
        {"easy": 1, "fair": 30, "hard": 60, "companion": 6},
        ("controller",),
    ),
    TargetRule(
        "weakest",
        weakest,
        {"easy": 1, "fair": 2, "hard": 2, "companion": 4},
        ("skirmisher", "wary"),
    ),
    TargetRule("gang_up", gang_up, {"easy": 1, "fair": 1, "hard": 1, "companion": 1}, ("soldier",)),
    TargetRule(
        "most_dangerous",
        most_dangerous,
        {"easy": 1, "fair": 1, "hard": 1, "companion": 1},
        ("brute", "bold"),
    ),
    TargetRule("the_aim", the_aim, {"easy": 0, "fair": 0, "hard": 0, "companion": 12}),
    TargetRule(
        "take_the_ground", take_the_ground, {"easy": 1, "fair": 3, "hard": 3, "companion": 3}
    ),
    TargetRule("strike_back", strike_back, {"easy": 0, "fair": 0, "hard": 0, "companion": 1}),
)
WHIM = {"easy": 3, "fair": 0, "hard": 0, "companion": 0}  # for each enemy


def targets(field: Field, me: Fighter, skill: Skill) -> list[Tactic[str]]:
    """Weighted plans for whom to attack."""
    enemies = field.enemies(me)
    if len(enemies) == 1:
        return [Tactic(enemies[0].id, 1, "only_one")]
    for quarry in (enemy for enemy in enemies if enemy.group == me.quarry):
        return [Tactic(_least_attacked_member(field, quarry.id), 1, "under_orders")]
    if me.order is Order.FOLLOW:
        for leader in field.allies(me):
            if leader.player and leader.id in field.targets:
                return [
                    Tactic(
                        _least_attacked_member(field, field.targets[leader.id][0]),
                        1,
                        "under_orders",
                    )
                ]
    plans = [Tactic(enemy.id, WHIM[skill.name], "whim") for enemy in enemies]
    if skill.trust and (foe := guard_down(field, me)):
        plans.append(Tactic(_least_attacked_member(field, foe.id), 3 * skill.trust, "guard_down"))
    for rule in RULES:
        if enemy := rule.choose(field, me):
            weight = rule.weights[skill.name] * (2 if me.temperament in rule.liked_by else 1)
            plans.append(Tactic(_least_attacked_member(field, enemy.id), weight, rule.name))
    return [plan for plan in plans if plan.weight]


def second_look(field: Field, me: Fighter, skill: Skill) -> list[Tactic[str]]:
    """Leave a foe that looks guarded for one that looks eager, unless under orders."""
    target, eager = field.fighters[field.targets[me.id][0]], guard_down(field, me)
    if not (skill.trust and eager) or field.tells[target.group] is not Stance.GUARD:
        return []
    # A foe who is left with nobody on it goes all in, which costs more than the change gains.
    if target.group == me.quarry or sum(len(field.attackers(e)) for e in field.members(target)) < 2:
        return []
    return [Tactic(_least_attacked_member(field, eager.id), 1, "guard_down")]


def _least_attacked_member(field: Field, who: str) -> str:
    """The least attacked member of the target's mob, since a second hit on a minion is wasted."""
    members = field.members(field.fighters[who])
    return min(members, key=lambda each: (len(field.attackers(each)), each.id != who)).id
