"""What a foe means to do before the player has declared, and what it lets the heroes see."""

from dataclasses import replace

from solo_gm.rulebooks.querulents.bidder.bid_context import BidContext
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.bidder.splits import splits
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Tactic

GUILE = {"brute": 1, "skirmisher": 3}  # in halves: a brute hardly troubles to lie


def intents(field: Field, foe: Fighter, points: int, skill: Skill) -> list[Tactic[Stance]]:
    """Weighted stances for a foe. If nobody attacks it yet, it supposes that the player will."""
    if not any(map(field.attackers, field.members(foe))):
        late = [hero.id for hero in field.side(True) if hero.id not in field.targets]
        field = replace(field, targets={**field.targets, **{who: [foe.id] for who in late[:1]}})
    plans = splits(BidContext(field, foe, points, skill), skill)
    return [Tactic(Stance.of(plan.value, points), plan.weight, plan.rule) for plan in plans]


def tells(foe: Fighter, intent: Stance, skill: Skill) -> list[Tactic[Stance]]:
    """Weighted stances for a foe to show: its true intent, or a bluff."""
    lies = (100 - skill.honesty) * GUILE.get(foe.temperament, 2) // 2
    feint = Stance.GUARD if intent is Stance.PRESS else Stance.PRESS
    return [Tactic(intent, 100 - lies, "plain"), Tactic(feint, lies, "bluff")]
