"""Rules that split a fighter's points. Each proposes how many go on attack, or nothing.

To add one, write it here and word it under `split_rule` in querulents-bidder.toml.
"""

from collections.abc import Callable

from solo_gm.rulebooks.querulents.bidder.bid_context import HUNDREDTHS, BidContext
from solo_gm.rulebooks.querulents.bidder.duel import is_duel, keep_them_guessing
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import Order, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Tactic

SplitRule = Callable[[BidContext], int | None]


def unwatched(now: BidContext) -> int | None:
    """Put everything on attack if nobody is attacking."""
    return None if now.attackers else now.points


def go_for_the_kill(now: BidContext) -> int | None:
    """Bid just enough attack to pay for a Take Out against the likeliest defense."""
    for target in now.targets:
        likeliest = max(target.guesses, key=lambda guess: guess.weight)
        return likeliest.defense + now.shortfall(now.fighter, target.fighter) - now.attack
    return None


def stay_alive(now: BidContext) -> int | None:
    """Bid just enough defense that no attacker's best blow pays for a Take Out."""
    needs = [
        max(guess.attack for guess in each.guesses) - now.shortfall(each.fighter, now.fighter) + 1
        for each in now.attackers
    ]
    return now.points - (max(needs) - now.defense) if needs else None


def parry(now: BidContext) -> int | None:
    """Bid just enough defense to beat the likeliest attack, and the rest on attack."""
    blows = [max(each.guesses, key=lambda guess: guess.weight).attack for each in now.attackers]
    return now.points - (max(blows) + 1 - now.defense) if blows else None


def all_in(now: BidContext) -> int | None:
    return now.points


def dig_in(now: BidContext) -> int | None:
    """Put everything on defense."""
    return 0


def have_it_out(now: BidContext) -> int | None:
    """Bid as little attack as the rule against stalling allows."""
    return now.least or None


def hedge(now: BidContext) -> int | None:
    """Split the points evenly."""
    return now.points // 2


# Where two rules propose the same split, the first gives it its name.
RULES: dict[str, SplitRule] = {
    "unwatched": unwatched,
    "all_in": all_in,
    "dig_in": dig_in,
    "go_for_the_kill": go_for_the_kill,
    "stay_alive": stay_alive,
    "parry": parry,
    "hedge": hedge,
    "have_it_out": have_it_out,
}

# How much each temperament likes to press, to balance and to guard.
LEANINGS = {
    "brute": (6, 2, 1),
    "skirmisher": (4, 2, 3),
    "artillery": (4, 3, 2),
    "controller": (2, 5, 2),
    "soldier": (2, 3, 4),
    "bold": (6, 2, 1),
    "steady": (3, 4, 2),
    "wary": (2, 3, 4),
}


def splits(now: BidContext, skill: Skill, intent: Stance | None = None) -> list[Tactic[int]]:
    """Weighted plans for how many points to put on attack.

    A foe keeps to its `intent`, unless nobody attacks it or it has second thoughts.
    """
    if now.fighter.order in (Order.PRESS, Order.GUARD):
        return [Tactic(now.points if now.fighter.order is Order.PRESS else 0, 1, "under_orders")]
    if skill.duellist and is_duel(now.field):
        mix = sorted(keep_them_guessing(now).items())
        told = [each for each in mix if Stance.of(each[0], now.points) is intent]
        return [Tactic(*each, "keep_them_guessing") for each in told or mix]
    proposals: dict[int, str] = {}
    for name, rule in RULES.items():
        attack = rule(now)
        if attack is not None and now.least <= attack <= now.points:
            proposals.setdefault(attack, name)
    plans = [Tactic(attack, now.worth(attack), name) for attack, name in proposals.items()]
    free = _worth_to_weights(now, plans, skill)
    meant = [plan for plan in plans if Stance.of(plan.value, now.points) is intent]
    if not meant or not now.attackers:
        return free
    if kept := [plan for plan in free if Stance.of(plan.value, now.points) is intent]:
        return kept
    held = [
        Tactic(plan.value, plan.weight, "committed")
        for plan in _worth_to_weights(now, meant, skill)
    ]
    return _scaled_to(held, 100 - skill.second_thoughts) + _scaled_to(free, skill.second_thoughts)


def _worth_to_weights(now: BidContext, plans: list[Tactic[int]], skill: Skill) -> list[Tactic[int]]:
    """Turn each plan's worth into a weight, by temperament and by nearness to the best."""
    floor = max(plan.weight for plan in plans) - skill.slack * HUNDREDTHS
    leanings = dict(zip(Stance, LEANINGS[now.fighter.temperament], strict=True))
    return [
        Tactic(p.value, (p.weight - floor) ** 2 * leanings[Stance.of(p.value, now.points)], p.rule)
        for p in plans
        if p.weight > floor
    ]


def _scaled_to(plans: list[Tactic[int]], percent: int) -> list[Tactic[int]]:
    """Scale the plans' weights so that together they have this percentage of a draw."""
    total = sum(plan.weight for plan in plans)
    scaled = [Tactic(p.value, 1000 * percent * p.weight // total, p.rule) for p in plans]
    return [plan for plan in scaled if plan.weight]
