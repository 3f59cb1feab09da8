"""The best ground on the field: who starts with it, and how it changes hands."""

from dataclasses import replace

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.stakes.events import GroundPaid, GroundTaken
from solo_gm.rulebooks.querulents.stakes.model import GROUND_BONUS, Ground, GroundKind, Knack

SURE_FOOTED = 5  # the least margin that shifts a hero who has Sure Feet


def begin(field: Field, kind: GroundKind, turn: Turn) -> None:
    """Give the ground to a random foe who is not a minion."""
    field.ground = Ground(kind)
    if foes := [foe for foe in field.side(False) if not foe.mob]:
        give(field, turn.streams.pick(Stream.ORACLE, foes), "start", turn)


def give(field: Field, fighter: Fighter, how: str, turn: Turn) -> None:
    assert field.ground is not None
    field.ground = replace(field.ground, holder=fighter.id)
    hero, foe = (fighter, None) if fighter.is_hero else (None, fighter)
    turn.log(GroundTaken(field.ground.kind, how, fighter.is_hero, hero or "", foe or ""))


def end_round(fight: BidFight, turn: Turn) -> None:
    """Pass the ground to whoever hit its holder hardest, or with no holder, hit hardest of all."""
    field, ground = fight.field, fight.field.ground
    if ground is None or fight.over:
        return
    holder = field.fighters.get(ground.holder)
    holder = holder if holder and holder.standing else None
    least = SURE_FOOTED if holder and field.has_knack(holder, Knack.SURE_FEET) else 1
    hits = [
        each
        for each in fight.clashes
        if each.attack - each.defense >= least
        and fight[each.attacker].standing
        and not fight[each.attacker].mob
    ]
    on_holder = [each for each in hits if each.defender == ground.holder]
    if claims := on_holder if holder else on_holder or hits:
        hardest = max(claims, key=lambda each: each.attack - each.defense)
        give(field, fight[hardest.attacker], "hit", turn)
    elif holder is None:
        field.ground = replace(ground, holder="")
    elif ground.kind is GroundKind.FOOTING:
        field.add_momentum(holder, GROUND_BONUS)
        hero, foe = (holder, None) if holder.is_hero else (None, holder)
        turn.log(GroundPaid(holder.is_hero, GROUND_BONUS, hero or "", foe or ""))
