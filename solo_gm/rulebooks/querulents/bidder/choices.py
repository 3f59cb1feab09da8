"""Rules that buy powers and specials, place held points and pick Take Outs."""

from collections.abc import Sequence

from solo_gm.rulebooks.querulents.bidder.bid_context import (
    KNOCK,
    MINION,
    TAKE_OUT,
    worth_of_take_out,
)
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import Field
from solo_gm.rulebooks.querulents.combat.tactics import (
    Move,
    Option,
    Outlook,
    Tactic,
    urgency_to_the_dm,
)
from solo_gm.rulebooks.querulents.traits import COST, Feature, Power

Choice = Tactic[Option | None]
SAVE: Choice = Tactic(None, 1, "save_momentum")


def choices(
    field: Field, options: Sequence[Option], otherwise: Outlook | None, skill: Skill
) -> list[Choice]:
    """Weighted plans for one optional step: which option to take, or none."""
    match options[0].what:
        case Move.AVOID:
            return [Tactic(options[0], 1, "momentum_first")]
        case Move.TAKE_OUT:
            return [finish_them(field, options)]
        case Feature.AURA:
            return [shield_the_hunted(field, options)]
        case Feature.SURGE_OF_POWER:
            return [Tactic(max(options, key=lambda each: _gain(field, each)), 1, "profit")]
        case Power.AREA_ATTACK:
            plan = catch_them_open(field, options)
        case Power.TEAMWORK:
            plan = close_ranks(field, options[0])
        case Power.RAGE:
            plan = feed_the_rage(field, options[0], otherwise)
        case _:
            plan = profit(field, options, otherwise)
    outlook = plan.value and plan.value.outlook
    # Nobody overlooks a chance that decides who falls.
    if plan is SAVE or (outlook and otherwise and outlook.out != otherwise.out):
        return [plan]
    # Nor does a companion overlook one that spares a hero the price of staying in.
    spares = outlook and otherwise and otherwise.pressed - outlook.pressed
    if spares and field.fighters[options[0].who].is_hero:
        return [plan]
    return [
        Tactic(plan.value, skill.alertness, plan.rule),
        Tactic(None, 100 - skill.alertness, "slow"),
    ]


def finish_them(field: Field, options: Sequence[Option]) -> Choice:
    """Choose whom to Take Out.

    First a hero who cannot pay to stay in, or the DMC who hits hardest; then the cheapest.
    """

    def urgency(option: Option) -> tuple[int, int]:
        target = field.fighters[option.target]
        if target.is_hero:
            return urgency_to_the_dm(field, option)
        return worth_of_take_out(field, target) + target.attack + target.pool, -option.amount

    return Tactic(max(options, key=urgency), 1, "finish_them")


def shield_the_hunted(field: Field, options: Sequence[Option]) -> Choice:
    """Give the Aura to the ally with the most attackers."""
    hunted = max(options, key=lambda option: len(field.attackers(field.fighters[option.target])))
    return Tactic(hunted, 1, "shield_the_hunted")


def catch_them_open(field: Field, options: Sequence[Option]) -> Choice:
    """Buy Area Attack if the second attack would land against an even split."""
    me = field.fighters[options[0].who]

    def guard(option: Option) -> int:
        target = field.fighters[option.target]
        return target.defense + field.points(target) * min(2, 1 + len(field.attackers(target))) // 3

    softest = min(options, key=guard)
    blow = field.base_attack(me) + field.points(me) * 2 // 3
    return Tactic(softest, 1, "catch_them_open") if blow - guard(softest) > COST else SAVE


def close_ranks(field: Field, option: Option) -> Choice:
    """Buy Teamwork if its Defense would count against two attacks. The DM must guess that."""
    me = field.fighters[option.who]
    team = [each for each in field.side(me.is_hero) if each.has(Power.TEAMWORK)]
    attacks = sum(len(field.attackers(each)) for each in team)
    attacks = attacks if me.is_hero else len(team) * len(field.side(True)) // len(field.side(False))
    return Tactic(option, 1, "close_ranks") if attacks > 1 else SAVE


def feed_the_rage(field: Field, option: Option, otherwise: Outlook | None) -> Choice:
    """Buy Rage early in a fight, if the fighter will survive and can use the points."""
    me, outlook = field.fighters[option.who], option.outlook
    if outlook is None or otherwise is None or me.id in outlook.out:
        return SAVE
    unspent = field.threat_pool - sum(field.points(foe) for foe in field.leaders(False))
    same = (outlook.out, outlook.pressed) == (otherwise.out, otherwise.pressed)
    spare = field.momentum(me) > me.original_pool if me.is_hero else unspent > 0
    early = not field.escalation and me.pool < me.original_pool + 4
    return Tactic(option, 1, "feed_the_rage") if same and spare and early else SAVE


def profit(field: Field, options: Sequence[Option], otherwise: Outlook | None) -> Choice:
    """Buy whatever leaves the side best off at the end of the round, if anything does."""
    best = max(options, key=lambda option: _gain(field, option))
    if otherwise and _gain(field, best) > _score(field, otherwise, best.who):
        return Tactic(best, 1, "profit")
    return SAVE


def _gain(field: Field, option: Option) -> int:
    return _score(field, option.outlook, option.who) if option.outlook else 0


def _score(field: Field, outlook: Outlook, who: str) -> int:
    """Score the end of the round for that fighter's side, in points of Momentum."""
    heroes = sum(held for hero, held in outlook.momentum.items() if hero not in outlook.out)
    lead = heroes + outlook.spent - outlook.dm_momentum - 2 * sum(outlook.pool_lost.values())
    lead += KNOCK * outlook.progress
    for fallen in (field.fighters[each] for each in outlook.out):
        lead += -2 * TAKE_OUT if fallen.is_hero else MINION if fallen.mob else TAKE_OUT
    return lead if field.fighters[who].is_hero else -lead
