"""One hero's part in a round, played out in arithmetic, and what the result is worth.

It is much quicker than the rules' own outlook, and leaves out what seldom changes a bid.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solo_gm.rulebooks.querulents.bidder.bid_context import (
    worth_of_hit,
    worth_of_take_out,
)
from solo_gm.rulebooks.querulents.bidder.forecast import FoeBid
from solo_gm.rulebooks.querulents.combat.field import (
    Field,
    Fighter,
    momentum_from_defense,
    take_out_cost,
)
from solo_gm.rulebooks.querulents.stakes.model import AimKind
from solo_gm.rulebooks.querulents.traits import COST, STRIKER_POINTS, Feature, Power, Special


class Values(NamedTuple):
    """What things are worth, in points of Momentum."""

    take_out: int  # in percent of its usual worth, on top of its price
    pool: int  # each point of Combat Pool
    fall: int  # being Taken Out
    win: int


# Measured. One hero has nobody to fall back on, and does best to be patient.
ALONE = Values(take_out=0, pool=6, fall=70, win=20)
TOGETHER = Values(take_out=100, pool=2, fall=28, win=30)


class RoundEnding(NamedTuple):
    """How the round ends for the hero."""

    worth: int
    hits: bool
    fells: bool
    struck: bool


class _Foe(NamedTuple):
    """A foe or a mob that attacks the hero, or is attacked."""

    attack: int
    defense: int
    attacks: int  # on the hero
    id: str
    cost: int  # of taking it out
    prize: int
    wins: bool  # the fight, if it is taken out
    price: int  # that the DM pays for it to take the hero out
    for_a_hit: int  # on the hero
    burns: bool
    sneaky: bool
    swaps: bool


class Exchange:
    """The hero's clashes with these foes, of whom the first is the target."""

    def __init__(self, field: Field, hero: Fighter, foes: Sequence[Fighter], spill: int) -> None:
        self.hero, self.dm = hero, field.dm_momentum + spill
        self.attack, self.defense = field.base_attack(hero), field.base_defense(hero)
        self.for_a_hit = worth_of_hit(field, hero, foes[0])
        self.values = values = TOGETHER if field.allies(hero) else ALONE
        self.foes = [_foe(field, hero, foe, values) for foe in foes]
        lead, aim = hero.momentum - self.dm, field.open_aim
        self.fall = lead - values.fall * (2 if aim is AimKind.HOLD else 1)
        self.win = lead + values.win * (2 if aim is AimKind.STOP_RITE else 1)
        self.bones, self.dances = (
            hero.has(Feature.BONES_OF_EARTH),
            hero.has(Feature.DANCE_OF_BLADES),
        )
        self.drains = hero.has(Special.CONTROLLER)
        self.strikes = hero.has(Special.STRIKER) and hero.momentum >= COST
        self.swaps = hero.has(Power.FAST_REACTIONS) and hero.momentum >= COST

    def ending(self, attack: int, defense: int, held: int, bids: Sequence[FoeBid]) -> RoundEnding:
        """How it ends with these bids, if each side makes the best of what follows the reveal."""
        tries = [(attack + more, defense + held - more, 0) for more in {0, held}]
        if self.swaps:
            tries += [(defense + more, attack + held - more, COST) for more in {0, held}]
        if self.strikes:
            plain = tries[: len({0, held})]
            tries += [(a + STRIKER_POINTS, d, COST) for a, d, _ in plain]
            tries += [(a, d + STRIKER_POINTS, COST) for a, d, _ in plain]
        worst = max([self._play(*each, bids, 0) for each in tries])
        for at, foe in enumerate(self.foes):
            if foe.swaps:
                swapped = [*bids[:at], FoeBid(bids[at].defense, bids[at].attack), *bids[at + 1 :]]
                worst = min(worst, max([self._play(*each, swapped, COST) for each in tries]))
        return worst

    def _play(
        self, attack: int, defense: int, paid: int, bids: Sequence[FoeBid], dm_paid: int
    ) -> RoundEnding:
        attack, defense = self.attack + attack, self.defense + defense
        mine, dm, worth = self.hero.momentum - paid, self.dm - dm_paid, 0
        margin = attack - self.foes[0].defense - bids[0].defense
        open_to_me, open_to_them = [], []  # a foe for each opening
        if margin > 0:
            mine, worth = mine + margin, self.for_a_hit
            open_to_me.append(self.foes[0])
        else:
            dm += (1 - margin) // 2
        for foe, bid in zip(self.foes, bids, strict=True):
            blow = foe.attack + bid.attack - defense if foe.attacks else 0
            if blow > 0:
                dm, worth = dm + blow * foe.attacks, worth - foe.for_a_hit * foe.attacks
                open_to_them += [foe] * foe.attacks
            elif blow < 0:
                mine += foe.attacks * momentum_from_defense(
                    -blow, full=self.bones, sneaky=foe.sneaky
                )
                if self.dances:
                    open_to_me = [e for e in open_to_me if e is not foe] + [foe] * foe.attacks
        struck = bool(open_to_them)
        if margin < 0 and self.foes[0].burns:
            open_to_them.append(self.foes[0])
        best = self._take_outs(mine, dm, open_to_me, open_to_them)
        if self.drains and mine >= COST and dm > COST:
            drained = self._take_outs(mine - COST, max(0, dm - attack), open_to_me, open_to_them)
            best = max(best, drained)
        return RoundEnding(worth + best[0], margin > 0, best[1], struck)

    def _take_outs(
        self, mine: int, dm: int, open_to_me: list[_Foe], open_to_them: list[_Foe]
    ) -> tuple[int, bool]:
        """The worth of the round's end, and whether a foe falls."""
        worth, left, fells, won = 0, open_to_them, False, False
        for foe in open_to_me:
            if foe.cost <= mine:
                mine, worth, fells = mine - foe.cost, worth + foe.cost + foe.prize, True
                won = won or foe.wins
                if foe in left:
                    left = left[:]
                    left.remove(foe)
        pool, staying_in = self.hero.pool, self.hero.original_pool
        for foe in left:
            price = max(0, foe.price - self.hero.pool + pool)
            if price > dm:
                continue
            if mine + pool < staying_in:
                return self.fall + worth, fells
            paid = min(mine, staying_in)
            mine, dm, pool = mine - paid, dm - price, pool - staying_in + paid
            worth -= price + self.values.pool * (staying_in - paid)
        return (self.win if won else worth + mine - dm), fells


def _foe(field: Field, hero: Fighter, foe: Fighter, values: Values) -> _Foe:
    members, can_buy = field.members(foe), field.dm_momentum >= COST
    # Minions run when their betters are out, and a rite ends with whoever works it.
    others = [each for each in field.side(False) if each is not foe]
    is_last = not others or (not foe.mob and all(each.mob for each in others))
    wins = is_last or field.is_marked(foe, AimKind.STOP_RITE)
    return _Foe(
        field.base_attack(foe),
        field.base_defense(foe),
        sum(hero.id in field.targets.get(each.id, ()) for each in members),
        foe.id,
        take_out_cost(hero, foe),
        worth_of_take_out(field, foe) * values.take_out // 100,
        wins,
        take_out_cost(foe, hero),
        worth_of_hit(field, foe, hero),
        can_buy and foe.has(Power.BURNING),
        can_buy and foe.has(Power.SNEAKY),
        can_buy and foe.has(Power.FAST_REACTIONS),
    )
