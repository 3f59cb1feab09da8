"""The rule-based bidder. It is handed the field, which holds no bid of the current round."""

from collections.abc import Sequence
from dataclasses import dataclass

from solo_gm.bidder import choices, shares, splits, targets
from solo_gm.bidder.situation import Situation
from solo_gm.bidder.skill import ADVISER, COMPANION, EASY, FAIR, HARD, Skill
from solo_gm.rules.options import Difficulty
from solo_gm.rules.querulents.field import Field, Fighter, Stance
from solo_gm.rules.querulents.tactics import Bidders, Option, Outlook, Plan


@dataclass(frozen=True)
class RuleBidder:
    skill: Skill

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Plan[str]]:
        return targets.targets(field, fighter, self.skill)

    def shares(self, field: Field) -> Sequence[Plan[dict[str, int]]]:
        return shares.shares(field, self.skill.name)

    def splits(self, field: Field, fighter: Fighter, points: int) -> Sequence[Plan[int]]:
        return splits.splits(Situation(field, fighter, points, self.skill), self.skill)

    def tells(self, fighter: Fighter, intent: Stance) -> Sequence[Plan[Stance]]:
        """A brute hardly troubles to hide what it means to do. A skirmisher lives by it."""
        guile = {"brute": 1, "skirmisher": 3}.get(fighter.temperament, 2)
        lies = (100 - self.skill.honesty) * guile // 2
        feint = Stance.GUARD if intent is Stance.PRESS else Stance.PRESS
        return [Plan(intent, 100 - lies, "plain"), Plan(feint, lies, "bluff")]

    def choices(
        self, field: Field, options: Sequence[Option], otherwise: Outlook | None
    ) -> Sequence[Plan[Option | None]]:
        return choices.choices(field, options, otherwise, self.skill)


def bidders(difficulty: Difficulty) -> Bidders:
    skill = {Difficulty.EASY: EASY, Difficulty.FAIR: FAIR, Difficulty.HARD: HARD}[difficulty]
    return Bidders(RuleBidder(skill), RuleBidder(COMPANION), RuleBidder(ADVISER))
