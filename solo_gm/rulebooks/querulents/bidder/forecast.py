"""What the DM is likely to bid, worked out from the table by the DM's own rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Bidder, odds_of_tells

T = TypeVar("T")

WHOLE = 1000  # what a set of weights comes to
KEPT = 12  # of the ways in which several foes may bid, the likeliest


class FoeBid(NamedTuple):
    attack: int
    defense: int


def _in_parts(weighted: Iterable[tuple[T, int]]) -> Counter[T]:
    """The weights of like values added up, as parts of WHOLE."""
    totals: Counter[T] = Counter()
    for value, weight in weighted:
        totals[value] += weight
    total = totals.total()
    return +Counter({value: WHOLE * weight // total for value, weight in totals.items()})


class Forecast:
    """Predicts the DM's bids from its rules and the tells, without seeing any of its draws."""

    def __init__(self, field: Field, dm: Bidder, heeds_tells: bool) -> None:
        self.dm, self.tells = dm, field.tells if heeds_tells else {}
        # The tells were given before the player declared.
        late = {hero.id for hero in field.side(True) if hero.player} or {field.side(True)[0].id}
        targets = {who: whom for who, whom in field.targets.items() if who not in late}
        self._before = replace(field, targets=targets)
        self._intents: dict[str, Counter[Stance]] = {}
        self._bids: dict[tuple[str, int, int], Counter[FoeBid]] = {}

    def _intents_of(self, foe: Fighter, points: int) -> Counter[Stance]:
        if foe.group not in self._intents:
            odds, tell = (
                odds_of_tells(self.dm, self._before, foe, points),
                self.tells.get(foe.group),
            )
            behind = [odds[tell]] if tell in odds else list(odds.values())
            self._intents[foe.group] = _in_parts(pair for each in behind for pair in each.items())
        return self._intents[foe.group]

    def bids_of(self, field: Field, foe: Fighter, points: int) -> Counter[FoeBid]:
        """The odds of each bid by a foe with so many points, on a field where all have declared."""
        attackers = sum(len(field.attackers(each)) for each in field.members(foe))
        if (key := (foe.group, points, attackers)) not in self._bids:
            # A foe that nobody attacks drops its intent.
            intents = self._intents_of(foe, points).items() if attackers else [(None, 1)]
            self._bids[key] = _in_parts(
                (FoeBid(attack, points - attack), weight * chance)
                for intent, weight in intents
                for attack, chance in _in_parts(
                    (plan.value, plan.weight) for plan in self.dm.splits(field, foe, points, intent)
                ).items()
            )
        return self._bids[key]

    def together(self, field: Field, foes: list[Fighter]) -> list[tuple[tuple[FoeBid, ...], int]]:
        """The likeliest ways in which these foes bid, each with its weight."""
        ways: Counter[tuple[FoeBid, ...]] = Counter()
        for share in self.dm.shares(field):
            each = [self.bids_of(field, foe, share.value[foe.group]).most_common(5) for foe in foes]
            for way in product(*each):
                ways[tuple(bid for bid, _ in way)] += share.weight * prod(w for _, w in way)
        return ways.most_common(KEPT)
