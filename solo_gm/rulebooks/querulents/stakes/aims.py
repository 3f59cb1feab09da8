"""A fight's aim: a way to win besides taking everybody out, or something more to lose."""

from collections.abc import Collection
from dataclasses import replace

from solo_gm.core.events import FighterRef, Turn, Who
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.stakes.events import AimMoved, AimSet
from solo_gm.rulebooks.querulents.stakes.model import NEEDED, AimKind, AimState, FightAim

RITE = 8  # the DM's Momentum for each hero, when a rite is finished
WARD_TIME = 2  # the segments of the clock that it takes to get a ward back

Hits = Collection[tuple[str, str]]  # attacker and defender


def begin(field: Field, kind: AimKind, ward: str, turn: Turn) -> None:
    first = _named_foes(field)[0]
    field.aim = FightAim(kind, ward, first.group if kind is AimKind.STOP_RITE else "")
    turn.log(AimSet(kind, NEEDED[kind], first, ward, len(field.side(True)) == 1))


def _named_foes(field: Field) -> list[Fighter]:
    foes = field.leaders(False)
    return [foe for foe in foes if not foe.mob] or foes


def begin_round(field: Field, turn: Turn) -> None:
    """Send one foe after the ward."""
    if field.aim and field.open_aim is AimKind.PROTECT:
        stalker = turn.streams.pick(Stream.DM, _named_foes(field))
        field.aim = replace(field.aim, mark=stalker.group)


def progress(field: Field, hits: Hits, out: Collection[str]) -> int:
    """What a round does for the aim: 1 if it helps, -1 if it harms, or 0.

    The field is as the round leaves it, and `out` has those who have fallen in it.
    """
    fighters = field.fighters
    match field.open_aim:
        case AimKind.HOLD:
            return -1 if any(fighters[who].is_hero for who in out) else 0
        case AimKind.PROTECT:
            stopped = [*(whom for _, whom in hits), *out]
            return 0 if any(field.is_marked(fighters[e], AimKind.PROTECT) for e in stopped) else -1
        case AimKind.BREAK_THROUGH:
            landed = sum(fighters[who].is_hero for who, _ in hits)
            return 1 if landed >= max(1, len(hits) - landed) else 0
        case AimKind.STOP_RITE:
            return 0 if any(field.is_marked(e, AimKind.STOP_RITE) for e in field.side(False)) else 1
    return 0


def end_round(fight: BidFight, turn: Turn) -> None:
    """Count the round for or against the aim. Meeting it wins the fight."""
    field, aim = fight.field, fight.field.aim
    if aim is None or not field.open_aim or fight.over:
        return
    hits = {(each.attacker, each.defender) for each in fight.clashes if each.hit}
    moved = progress(field, hits, [who for who in field.targets if not fight[who].standing])
    by_rounds = aim.kind in (AimKind.HOLD, AimKind.STOP_RITE)
    if not (moved or by_rounds):
        return
    count = aim.count + 1
    field.aim = aim = replace(aim, count=count, state=_state(aim.kind, count, moved))
    cost = _settle(fight, aim)
    marked = next((each for each in field.fighters.values() if each.group == aim.mark), None)
    who: Who = FighterRef(marked.name, marked.id) if marked else ""
    turn.log(AimMoved(aim.kind, aim.state, count, NEEDED[aim.kind], who, aim.ward, cost))


def _state(kind: AimKind, count: int, moved: int) -> AimState:
    if kind is AimKind.HOLD and moved:
        return AimState.FAILED
    if kind is AimKind.STOP_RITE and moved:
        return AimState.MET
    if count < NEEDED[kind]:
        return AimState.OPEN
    return AimState.MET if kind in (AimKind.HOLD, AimKind.BREAK_THROUGH) else AimState.FAILED


def _settle(fight: BidFight, aim: FightAim) -> int:
    """Apply the end of an aim, if it has come. Returns the Momentum that the DM gains by it."""
    field = fight.field
    if aim.state is AimState.MET:
        for foe in field.side(False):
            foe.standing = False
    elif aim.state is AimState.FAILED and aim.kind is AimKind.PROTECT:
        fight.time += WARD_TIME
    elif aim.state is AimState.FAILED and aim.kind is AimKind.STOP_RITE:
        gained = RITE * len(field.side(True))
        field.dm_momentum += gained
        return gained
    return 0
