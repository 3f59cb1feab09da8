"""Letting a routine fight run until it turns dangerous, or a foe is ready to give up."""

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.combat import attacks, morale, moves, turn_order
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.events import Blow, FightRan, HeroAttacked
from solo_gm.rulebooks.fable.odds import danger
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableFight, FableParty


def is_routine(party: FableParty, fight: FableFight) -> bool:
    """Whether the odds are good, and no hero could fall before the player is next asked."""
    foes = [foe for foe in fight.present_foes if not any(foe.holds.values())]
    if not foes:
        return (
            attacks.easiest_target(party, fight, turn_order.acting_hero(party, fight)) is not None
        )
    blows = [max(dice.chances(foe.damage_dice)) for foe in foes]
    worst = max(blows) + sum(blows)
    return (
        not fight.delayed
        and not any(foe.has(Trait.BREATH) for foe in foes)
        and all(hero.hired or hero.stamina.current > worst for hero in party.fighting)
        and danger.rate(party, fight) in (Danger.EASY, Danger.FAIR)
    )


def yielding(fight: FableFight) -> Foe | None:
    """A foe who may ask for quarter. Whether to kill such a one is the player's choice."""
    people = (foe for foe in fight.present_foes if foe.has(Trait.HUMANOID))
    return next(filter(morale.is_beaten, people), None)


def run(party: FableParty, fight: FableFight, turn: Turn) -> None:
    """Play the fight while it is routine: each hero attacks or waits, and spends nothing."""
    began, first = fight.round, len(turn.events)
    while not turn_order.is_over(party, fight) and is_routine(party, fight):
        if yielding(fight):
            return  # with no summary, which would say that the fight had turned dangerous
        if foe := attacks.easiest_target(party, fight, turn_order.acting_hero(party, fight)):
            moves.attack(party, fight, foe, (), turn)
        else:
            turn_order.end_action(party, fight, turn)
    dealt = taken = 0
    for blow in (event for event in turn.events[first:] if isinstance(event, Blow)):
        blow.brief = True
        by_hero = isinstance(blow, HeroAttacked) == blow.roll.passed
        if by_hero:
            dealt += blow.damage
        else:
            taken += blow.damage
    over = turn_order.is_over(party, fight)
    turn.log(FightRan(max(1, fight.round - began + over), dealt, taken, over))
