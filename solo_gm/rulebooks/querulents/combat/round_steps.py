"""The order of a round, and how each step after the reveal is carried out."""

from collections.abc import Callable, Iterable

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.combat import clashes, take_outs
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Order
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage, Step
from solo_gm.rulebooks.querulents.combat.optional_rule import OptionalRule
from solo_gm.rulebooks.querulents.combat.powers import POWERS
from solo_gm.rulebooks.querulents.combat.specials import SPECIALS
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option
from solo_gm.rulebooks.querulents.traits import Feature, Power, Special, Trait

OPTIONAL: dict[str, OptionalRule] = {
    str(name): rule for rules in (POWERS, SPECIALS, take_outs.MOVES) for name, rule in rules.items()
}

_OF_ONE: dict[str, Callable[[BidFight, Fighter, Turn], None]] = {
    Feature.DANCE_OF_BLADES: clashes.dance_of_blades,
    Feature.DISTRACTION: clashes.distraction,
    RoundStage.MINIONS: take_outs.fell_minions,
}


def agenda(field: Field) -> list[Step]:
    """The steps of a round, in order."""
    dm, heroes = field.leaders(False), field.side(True)
    players = [hero for hero in heroes if hero.player]
    companions = [hero for hero in heroes if not hero.player]
    # With no player, as in a simulation, the first hero declares when a player would.
    late = ([] if players else heroes[:1]) + [h for h in companions if h.order is Order.FOLLOW]
    early = [hero for hero in companions if hero not in late]

    def each(fighters: Iterable[Fighter], stage: RoundStage | Move) -> list[Step]:
        return [Step(stage, fighter.id) for fighter in fighters]

    def holders(fighters: list[Fighter], *traits: Trait) -> list[Step]:
        return [Step(trait, f.id) for trait in traits for f in fighters if trait in f.traits]

    return [
        # 1. The DM declares, then the heroes. The player declares and bids in one line.
        *each(field.side(False), RoundStage.DECLARE),
        *holders(dm, Power.AREA_ATTACK, Power.TEAMWORK),
        *holders(heroes, Feature.AURA),
        *each(early, RoundStage.DECLARE),
        Step(RoundStage.TELL),
        *each(early, RoundStage.SECOND_LOOK),
        *each(players, RoundStage.BID),
        *each(late, RoundStage.DECLARE),
        *holders(companions, Power.AREA_ATTACK),
        *holders(heroes, Power.TEAMWORK),
        # 2. Everyone else bids blind, and all is revealed.
        Step(RoundStage.REVEAL),
        # 3. One pass of changes to the bids, with no replies.
        *holders(dm, Power.FAST_REACTIONS),
        *holders(heroes, Power.FAST_REACTIONS, Feature.SURGE_OF_POWER, Special.STRIKER),
        # 4. Compare all pairs, then award all Momentum together.
        Step(RoundStage.COMPARE),
        *holders(dm + heroes, Power.CULL_THE_WEAK, Power.SNEAKY, Power.HEFTY),
        Step(RoundStage.AWARD),
        # 5. Triggers.
        *holders(dm, Power.BURNING, Power.PINNING_STRIKE, Power.RAGE),
        *holders(heroes, Power.BURNING, Feature.DANCE_OF_BLADES, Power.PINNING_STRIKE),
        *holders(heroes, Power.RAGE, Feature.DISTRACTION),
        # 6. The other specials.
        *holders(heroes, Special.LEADER, Special.DEFENDER, Special.CONTROLLER),
        # 7 and 8. HOUSE: the heroes' Take Outs come before the DM's.
        *each(heroes, RoundStage.MINIONS),
        *each(players + companions, Move.TAKE_OUT),
        *each(dm[:1], Move.TAKE_OUT),
        # 9. Openings expire.
        Step(RoundStage.END),
    ]


def options(fight: BidFight, step: Step) -> list[Option]:
    rule, fighter = OPTIONAL[step.what], fight[step.who]
    if step.what is Power.AREA_ATTACK and fighter.player:
        return []  # taken over in mid-round: the player buys it in the line of the bid
    return rule.options(fight, fighter) if not rule.costs or fight.can_pay(fighter) else []


def choose(fight: BidFight, option: Option | None, turn: Turn) -> None:
    """Settle the first step on the agenda with one of its options, or with none."""
    step = fight.agenda[0]
    rule = OPTIONAL[step.what]
    if option is None or not rule.repeats:
        del fight.agenda[0]
    if option is not None:
        use(fight, option, turn)
    elif step.what is Move.AVOID:
        take_outs.fall(fight, fight[step.who], turn)


def use(fight: BidFight, option: Option, turn: Turn) -> None:
    rule = OPTIONAL[option.what]
    if rule.costs and not isinstance(option.what, Move):
        fight.pay(fight[option.who], option.what)
    rule.use(fight, option, turn)


def carry_out(fight: BidFight, step: Step, turn: Turn) -> None:
    """Carry out a step after the reveal in which nobody has a choice."""
    if own := _OF_ONE.get(step.what):
        own(fight, fight[step.who], turn)
    elif step.what is RoundStage.COMPARE:
        fight.clashes = clashes.all_clashes(fight)
    elif step.what is RoundStage.AWARD:
        clashes.award(fight)
