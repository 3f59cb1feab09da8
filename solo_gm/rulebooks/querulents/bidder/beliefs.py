"""What the other side is likely to bid, from their habits, their tells and common sense."""

from collections import defaultdict
from typing import NamedTuple

from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance

# Tenths of the points on attack, by how many are attacking the bidder. Each row sums to 12.
COMMON_SENSE = (
    {10: 9, 5: 3},
    {10: 5, 5: 4, 0: 3},
    {10: 3, 5: 4, 0: 5},
)
TURTLE = 3  # bids
TOLD = {Stance.PRESS: 10, Stance.BALANCED: 5, Stance.GUARD: 0}


class BidGuess(NamedTuple):
    """The totals that an enemy may have, and how likely they are."""

    attack: int
    defense: int
    weight: int


def guesses(field: Field, enemy: Fighter, skill: Skill) -> list[BidGuess]:
    """The enemy's possible totals this round, each weighted by how likely it is."""
    attackers = min(2, sum(len(field.attackers(each)) for each in field.members(enemy)))
    tenths = defaultdict(int, COMMON_SENSE[attackers])
    if skill.memory:
        for habit in enemy.habits:
            # A habit from a like situation counts for far more than one from another.
            tenths[habit.tenths] += skill.memory // (1 if habit.attackers == attackers else 3)
    if tell := field.tells.get(enemy.group):
        tenths[TOLD[tell]] += skill.trust
    points = field.points(enemy)
    if not enemy.is_hero:
        points = min(points, field.threat_pool // len(field.leaders(False)))
    attack, defense = field.base_attack(enemy), field.base_defense(enemy) + points
    return [
        BidGuess(attack + points * share // 10, defense - points * share // 10, weight)
        for share, weight in tenths.items()
        if weight
    ]


def only_defends(enemy: Fighter) -> bool:
    """Whether a hero's last few bids have put next to nothing on attack."""
    lately = enemy.habits[-TURTLE:]
    return enemy.is_hero and bool(lately) and all(each.tenths <= 1 for each in lately)
