"""When foes are ready to give up, and taking them alive. All HOUSE."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.combat import helpless, turn_order
from solo_gm.rulebooks.fable.combat.encounters import MOST_WANDERING_SKILL
from solo_gm.rulebooks.fable.combat.foes import LEADER, Foe
from solo_gm.rulebooks.fable.heroes.hero import Combatant
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.terms import Morale

# Shares of Initial STAMINA, at or below which:
LOSING = Fraction(1, 2)  # a side is losing
BEATEN = Fraction(2, 5)  # one foe is nearly beaten


def morale(party: FableParty) -> Morale | None:
    fight = party.fight
    if fight is None or not fight.round or fight.dodging or party.warned:
        return None
    if turn_order.is_over(party, fight):
        return None
    foes = fight.present_foes
    great = [foe for foe in foes if foe.kind == LEADER or foe.skill > MOST_WANDERING_SKILL]
    losing = _left(fight.foes) <= min(LOSING, _left(party.living))
    beaten = [foe for foe in foes if is_beaten(foe)]
    return Morale(
        turn_order.acting_hero(party, fight),
        may_talk=True,
        losing=losing and all(_left([foe]) <= LOSING for foe in great),
        beaten=[party.id_of(foe) for foe in beaten],
        helpless=[party.id_of(foe) for foe in foes if _is_at_your_mercy(foe)],
        formidable=bool(great),
    )


def is_beaten(foe: Foe) -> bool:
    """Whether it is nearly beaten, so that it asks for quarter if it can speak."""
    return _left([foe]) <= BEATEN and not foe.frenzied


def _left(side: Sequence[Combatant]) -> Fraction:
    """The share of their Initial STAMINA that they still have."""
    now = sum(max(0, each.stamina.current) for each in side)
    return Fraction(now, sum(each.stamina.initial for each in side))


def _is_at_your_mercy(foe: Foe) -> bool:
    return helpless.can_be_held(foe) and (foe.kind != LEADER or foe.stamina.missing > 0)


def spare(party: FableParty, foes: Collection[EntityId], turn: Turn) -> None:
    assert party.fight is not None
    for foe in (each for each in party.fight.foes if party.id_of(each) in foes):
        foe.stamina.current, foe.spared = 0, True


def end_action(party: FableParty, turn: Turn) -> None:
    assert party.fight is not None
    turn_order.end_action(party, party.fight, turn)
