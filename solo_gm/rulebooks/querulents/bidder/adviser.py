"""The bidder behind `hint`: the best reply to what the DM is likely to bid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solo_gm.rulebooks.querulents.bidder.bid_context import (
    HUNDREDTHS,
    PATIENCE,
    BidContext,
    least_attack,
)
from solo_gm.rulebooks.querulents.bidder.exchange import Exchange
from solo_gm.rulebooks.querulents.bidder.forecast import WHOLE, Forecast
from solo_gm.rulebooks.querulents.bidder.rule_bidder import RuleBidder
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance, held_back
from solo_gm.rulebooks.querulents.combat.tactics import Tactic

RULE = "best_reply"
_COARSE = 4  # targets are compared on bids that are so many equal steps apart


class WeighedBid(NamedTuple):
    """A bid, its worth in hundredths, and its chances in 100."""

    worth: int
    attack: int
    target: str
    hits: int
    fells: int
    struck: int


@dataclass(frozen=True, kw_only=True)
class Adviser(RuleBidder):
    dm: RuleBidder

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Tactic[str]]:
        if not field.tells or len(field.leaders(False)) == 1:
            return super().targets(field, fighter)
        return [Tactic(self._best_target(field, fighter, self._forecast(field)), 1, RULE)]

    def splits(
        self, field: Field, fighter: Fighter, points: int, intent: Stance | None = None
    ) -> Sequence[Tactic[int]]:
        target, forecast = field.fighters[field.targets[fighter.id][0]], self._forecast(field)
        return [Tactic(self._best(field, fighter, target, forecast).attack, 1, RULE)]

    def best_reply(self, field: Field, hero: Fighter) -> WeighedBid:
        forecast = self._forecast(field)
        target = field.fighters[self._best_target(field, hero, forecast)]
        return self._best(_aimed(field, hero, target), hero, target, forecast)

    def _forecast(self, field: Field) -> Forecast:
        return Forecast(field, self.dm, heeds_tells=self.skill.trust > 0)

    def _best_target(self, field: Field, hero: Fighter, forecast: Forecast) -> str:
        foes = [field.in_line(hero, leader)[0] for leader in field.leaders(False)]
        if len(foes) == 1:
            return foes[0].id

        def worth(foe: Fighter) -> int:
            aimed = _aimed(field, hero, foe)
            # A foe who is attacked holds something back from the hero's allies too.
            eased = self._on_allies(field, hero, foe, forecast)
            eased -= self._on_allies(aimed, hero, foe, forecast)
            return self._best(aimed, hero, foe, forecast, coarsely=True).worth + eased

        return max(foes, key=worth).id

    def _on_allies(self, field: Field, hero: Fighter, foe: Fighter, forecast: Forecast) -> int:
        """What the foe can expect from its clashes with the other heroes, in hundredths."""
        if not field.allies(hero):
            return 0
        points = self.dm.shares(field)[0].value[foe.group]
        now, bids = BidContext(field, foe, points, self.skill), forecast.bids_of(field, foe, points)
        return sum(now.worth(bid.attack, hero) * weight for bid, weight in bids.items()) // WHOLE

    def _best(
        self,
        field: Field,
        hero: Fighter,
        target: Fighter,
        forecast: Forecast,
        coarsely: bool = False,
    ) -> WeighedBid:
        groups = {foe.group: foe for foe in field.attackers(hero) if foe.group != target.group}
        foes = [target, *groups.values()]
        ways, exchange = (
            forecast.together(field, foes),
            Exchange(field, hero, foes, _spill(field, hero)),
        )
        total, points = sum(weight for _, weight in ways), field.points(hero)
        held = held_back(hero, points)
        free = points - held
        least = least_attack(free, field.round - PATIENCE)
        attacks: Iterable[int] = range(least, free + 1)
        if coarsely:
            attacks = {least + (free - least) * step // _COARSE for step in range(_COARSE + 1)}

        def reply(attack: int) -> WeighedBid:
            sums = [0, 0, 0, 0]
            for bids, weight in ways:
                for at, figure in enumerate(exchange.ending(attack, free - attack, held, bids)):
                    sums[at] += weight * figure
            worth, hits, fells, struck = (HUNDREDTHS * each // total for each in sums)
            return WeighedBid(worth, attack, target.id, hits, fells, struck)

        return max(map(reply, attacks))


def _aimed(field: Field, hero: Fighter, foe: Fighter) -> Field:
    return replace(field, targets={**field.targets, hero.id: [foe.id]})


def _spill(field: Field, hero: Fighter) -> int:
    """The Momentum that the DM can expect from the other heroes' clashes: about 3 an attack."""
    return 3 * sum(len(field.attackers(ally)) for ally in field.allies(hero))
