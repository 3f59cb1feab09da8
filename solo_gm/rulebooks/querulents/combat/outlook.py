"""What an option leads to, found by playing out the rest of a revealed round on a copy."""

from collections.abc import Sequence
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.querulents.combat import round_steps
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option, Outlook, urgency_to_the_dm
from solo_gm.rulebooks.querulents.stakes import aims
from solo_gm.rulebooks.querulents.traits import Feature

WORTH_DRAINING = 5  # the least loss of DM Momentum that is worth a question
MENACING = 10  # and only when the DM would be left with the usual price of a hero


def foresee(fight: BidFight, option: Option | None) -> Outlook:
    """The outlook of taking an option, or of taking none."""
    sketch, unseen = fight.sketch(), Turn(Streams(0))
    pressed: set[str] = set()
    spent = 0
    while True:
        if option and option.what is Move.TAKE_OUT:
            if sketch[option.who].is_hero:
                spent += option.amount
            else:
                pressed.add(option.target)
        round_steps.choose(sketch, option, unseen)
        while sketch.agenda and not isinstance(sketch.agenda[0].what, Move):
            round_steps.carry_out(sketch, sketch.agenda.pop(0), unseen)
        # Only Take Outs are left by now, and there is none without an opening.
        if not sketch.agenda or not (sketch.openings or sketch.agenda[0].what is Move.AVOID):
            break
        options = round_steps.options(sketch, sketch.agenda[0])
        option = options[0] if options else None
        if option and option.what is Move.TAKE_OUT and not sketch[option.who].is_hero:
            option = max(options, key=partial(urgency_to_the_dm, sketch.field))
    fighters = sketch.field.fighters.values()
    hits = frozenset((each.attacker, each.defender) for each in sketch.clashes if each.hit)
    out = frozenset(e.id for e in fighters if not e.standing and fight[e.id].standing)
    progress = 0
    if fight.field.aim:
        fallen = [who for who in fight.field.targets if not sketch[who].standing]
        progress = aims.progress(sketch.field, hits, fallen)
    return Outlook(
        momentum={each.id: each.momentum for each in fighters if each.is_hero},
        dm_momentum=sketch.field.dm_momentum,
        hits=hits,
        out=out,
        spent=spent,
        pressed=frozenset(pressed),
        pool_lost={e.id: lost for e in fighters if (lost := fight[e.id].pool - e.pool)},
        progress=progress,
    )


def weigh(fight: BidFight, options: Sequence[Option]) -> Outlook | None:
    """Give each option its outlook, and return the outlook of taking none."""
    what, asked = options[0].what, fight[options[0].who].player
    if not fight.revealed or what is Move.AVOID or (what is Move.TAKE_OUT and not asked):
        return None
    for option in options:
        option.outlook = foresee(fight, option)
    return foresee(fight, None)


def worth_asking(fight: BidFight, options: Sequence[Option], otherwise: Outlook | None) -> bool:
    """Whether the player's answer could change who falls or pays, or drain the DM."""
    if options[0].what is Move.TAKE_OUT and len(fight.field.side(False)) == 1:
        return False  # there is nothing left to save Momentum for
    outlooks = [option.outlook for option in options if option.outlook]
    if otherwise is None or not outlooks or options[0].what is Move.TAKE_OUT:
        return True
    if options[0].what is Feature.SURGE_OF_POWER:
        # The points must go somewhere, so only the differences between the splits count.
        return any(helps(one, other) for one in outlooks for other in outlooks)
    fights_on = any(foe.id not in otherwise.out for foe in fight.field.side(False))
    menacing = fights_on and otherwise.dm_momentum >= MENACING
    return any(
        helps(outlook, otherwise)
        or (menacing and otherwise.dm_momentum - outlook.dm_momentum >= WORTH_DRAINING)
        for outlook in outlooks
    )


def helps(one: Outlook, other: Outlook) -> bool:
    """Whether `one` is better than `other`: for the aim, by a foe out, or by a loss spared."""
    heroes = one.momentum.keys()
    spared = (other.out - one.out) & heroes or other.pressed - one.pressed
    cheaper = sum(one.pool_lost.values()) < sum(other.pool_lost.values())
    return bool(one.out - other.out - heroes or spared or cheaper or one.progress > other.progress)


def costs_nothing(option: Option, otherwise: Outlook | None) -> bool:
    """Whether the option pays for itself, so that it can be taken for the player unasked."""
    outlook = option.outlook
    if outlook is None or otherwise is None:
        return False
    kept = all(outlook.momentum[who] >= had for who, had in otherwise.momentum.items())
    unhurt = sum(outlook.pool_lost.values()) <= sum(otherwise.pool_lost.values())
    return kept and unhurt and outlook.dm_momentum <= otherwise.dm_momentum
