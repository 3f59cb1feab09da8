"""Taking Out, and avoiding it."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.combat.field import Fighter, take_out_cost
from solo_gm.rulebooks.querulents.combat.fight import BidFight, Step
from solo_gm.rulebooks.querulents.combat.optional_rule import OptionalRule
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option
from solo_gm.rulebooks.querulents.events import (
    FoeTakenOut,
    HeroTakenOut,
    TakeOutAvoided,
    TakeOutTried,
)


def take_outs(fight: BidFight, fighter: Fighter) -> list[Option]:
    """The affordable Take Outs: from a hero's own openings, or for the DM from all DMCs'."""
    options = []
    for who, whom in fight.openings:
        holder, target = fight[who], fight[whom]
        mine = holder is fighter if fighter.is_hero else not holder.is_hero
        if mine and holder.standing and target.standing:
            cost = take_out_cost(holder, target)
            if cost <= fight.field.momentum(holder):
                options.append(Option(Move.TAKE_OUT, who, whom, amount=cost))
    return options


def pay(fight: BidFight, option: Option) -> None:
    """Use up the opening and the Momentum for a Take Out."""
    fight.openings.remove((option.who, option.target))
    fight.field.add_momentum(fight[option.who], -option.amount)


def take_out(fight: BidFight, option: Option, turn: Turn) -> None:
    holder, target = fight[option.who], fight[option.target]
    pay(fight, option)
    if holder.is_hero:
        target.standing = False
        source, minion = CLASSES[holder.kind].source, bool(target.mob)
        who = (holder, target, target.kind, source)
        turn.log(FoeTakenOut(*who, minion, option.amount, holder.momentum))
    else:
        turn.log(TakeOutTried(holder, target, option.amount, fight.field.dm_momentum))
        fight.struck_by = holder.id
        fight.agenda.insert(0, Step(Move.AVOID, target.id))


def fell_minions(fight: BidFight, hero: Fighter, turn: Turn) -> None:
    """Remove every minion on which the hero has an opening, at no cost."""
    for who, whom in list(fight.openings):
        if who == hero.id and fight[whom].mob and fight[whom].standing:
            take_out(fight, Option(Move.TAKE_OUT, who, whom), turn)


def escapes(fight: BidFight, hero: Fighter) -> list[Option]:
    """The ways to pay the original Combat Pool and avoid a Take Out, most Momentum first."""
    price = hero.original_pool
    return [
        Option(Move.AVOID, hero.id, amount=momentum)
        for momentum in range(min(price, hero.momentum), price - hero.pool - 1, -1)
    ]


def avoid(fight: BidFight, option: Option, turn: Turn) -> None:
    hero = fight[option.who]
    from_pool = hero.original_pool - option.amount
    hero.momentum -= option.amount
    hero.pool -= from_pool
    turn.log(TakeOutAvoided(hero, option.amount, from_pool, hero.pool))


def fall(fight: BidFight, hero: Fighter, turn: Turn) -> None:
    hero.standing = False
    turn.log(HeroTakenOut(hero, fight[fight.struck_by]))


MOVES = {
    Move.TAKE_OUT: OptionalRule(take_outs, take_out, costs=False, repeats=True),
    Move.AVOID: OptionalRule(escapes, avoid, costs=False),
}
