"""When foes are ready to give up, and taking them alive. All HOUSE."""

from collections.abc import Collection, Sequence

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.combat import rounds, take_outs
from solo_gm.rulebooks.querulents.combat.encounters import LEADER, MOB
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, take_out_cost
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option
from solo_gm.rulebooks.querulents.dmcs import Rank
from solo_gm.rulebooks.terms import Morale, Opponent


def morale(fight: BidFight, met: Sequence[Opponent]) -> Morale | None:
    """How the foes stand. They can be talked to in place of a bid, or spared for a Take Out."""
    if at_your_mercy := _take_outs(fight):
        helpless = [option.target for option in at_your_mercy]
        return Morale(fight[fight.agenda[0].who], may_talk=False, helpless=helpless)
    if not fight.agenda or fight.agenda[0].what is not RoundStage.BID:
        return None
    field = fight.field
    foes = [each for each in field.fighters.values() if not each.is_hero]
    ranks = [(each.stats or {}).get("rank") for each in met]
    great = [
        foe
        for foe, rank in zip(foes, ranks, strict=False)
        if foe.standing and (foe.kind == LEADER or rank == Rank.ELITE)
    ]
    standing, bids = field.side(False), field.leaders(False)
    thinned = 2 * _strength(standing) <= _strength(foes)
    # A foe who came alone has nobody to lose, and gives up only when one hit would finish it.
    cornered = not foes[1:] and _is_pressed(field, foes[0], halves=2)
    losing = field.round > 1 and len(field.side(True)) >= len(bids) and (thinned or cornered)
    losing = losing and all(_is_pressed(field, foe) for foe in great)
    last = [foe for foe in bids if not foe.mob] or bids
    beaten = losing and not last[1:] and _is_pressed(field, last[0])
    hero = fight[fight.agenda[0].who]
    return Morale(hero, True, losing, [last[0].id] if beaten else [], formidable=bool(great))


def _strength(foes: Sequence[Fighter]) -> int:
    return sum(1 if foe.mob else MOB for foe in foes)


def _is_pressed(field: Field, foe: Fighter, halves: int = 1) -> bool:
    """Whether a hero holds so many halves of the Momentum that would Take it Out."""
    return any(2 * hero.momentum >= halves * take_out_cost(hero, foe) for hero in field.side(True))


def _take_outs(fight: BidFight) -> list[Option]:
    """The Take Outs that the player is being asked about, if any."""
    asked = [step for step in fight.agenda[:1] if step.what is Move.TAKE_OUT]
    return take_outs.take_outs(fight, fight[asked[0].who]) if asked else []


def spare(fight: BidFight, foes: Collection[EntityId], turn: Turn) -> None:
    """Take foes out of the fight alive.

    In place of a Take Out it costs the same. A mob gives up together.
    """
    paid = [option for option in _take_outs(fight) if option.target in foes]
    for option in paid:
        take_outs.pay(fight, option)
    for foe in foes:
        fight.spared.append(foe)
        for member in fight.field.members(fight[foe]):
            member.standing = False
    if not paid:  # nobody is left but minions, so the round is not played out
        rounds.rout(fight, turn)
        fight.agenda.clear()
