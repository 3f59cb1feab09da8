"""Five fixed ways for heroes to play, against which the DM is measured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from solo_gm.rulebooks.querulents.bidder.rule_bidder import RuleBidder
from solo_gm.rulebooks.querulents.bidder.skill import COMPANION
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option, Outlook, Tactic
from solo_gm.rulebooks.querulents.traits import Feature

Weights = dict[int, int]  # by points on attack


@dataclass(frozen=True, kw_only=True)
class Yardstick(RuleBidder):
    """A fixed strategy.

    It buys nothing, takes out whenever it can, and stays in whenever it can, Momentum first.
    """

    picky: bool  # goes for the lowest Defense + Meat
    split: Callable[[int, int], Weights]  # from the points, and how many foes target the hero

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Tactic[str]]:
        foes = field.enemies(fighter)
        if self.picky:
            foes = [min(foes, key=lambda foe: foe.defense + (foe.meat or 0))]
        return [Tactic(foe.id, 1, "yardstick") for foe in foes]

    def second_look(self, field: Field, hero: Fighter) -> Sequence[Tactic[str]]:
        return ()

    def splits(
        self, field: Field, fighter: Fighter, points: int, intent: Stance | None = None
    ) -> Sequence[Tactic[int]]:
        weights = self.split(field.points(fighter), len(field.attackers(fighter)))
        return [Tactic(attack, weight, "yardstick") for attack, weight in weights.items()]

    def choices(
        self, field: Field, options: Sequence[Option], otherwise: Outlook | None
    ) -> Sequence[Tactic[Option | None]]:
        what = options[0].what
        if what is Feature.SURGE_OF_POWER:
            return [Tactic(options[-1], 1, "yardstick")]  # held from defense, and put back there
        return [Tactic(options[0] if isinstance(what, Move | Feature) else None, 1, "yardstick")]


def _reader(points: int, attackers: int) -> Weights:
    if attackers == 1:
        return {points // 2: 1, points: 2}
    return {0 if attackers else points: 1}


def _yardstick(picky: bool, split: Callable[[int, int], Weights]) -> Yardstick:
    return Yardstick(COMPANION, picky=picky, split=split)


YARDSTICKS = {
    "even": _yardstick(False, lambda points, _: {points // 2: 1}),
    "random": _yardstick(False, lambda points, _: dict.fromkeys(range(points + 1), 1)),
    "all-attack": _yardstick(True, lambda points, _: {points: 1}),
    "all-defense": _yardstick(True, lambda points, _: {0: 1}),
    "reader": _yardstick(True, _reader),
}
