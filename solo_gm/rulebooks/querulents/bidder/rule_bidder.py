"""The rule-based bidder. It is handed the field, which holds no bid of the current round."""

from collections.abc import Sequence
from dataclasses import dataclass

from solo_gm.rulebooks.querulents.bidder import choices, shares, splits, targets, tells
from solo_gm.rulebooks.querulents.bidder.bid_context import BidContext
from solo_gm.rulebooks.querulents.bidder.skill import Skill
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, Stance
from solo_gm.rulebooks.querulents.combat.tactics import Option, Outlook, Tactic


@dataclass(frozen=True)
class RuleBidder:
    skill: Skill

    def targets(self, field: Field, fighter: Fighter) -> Sequence[Tactic[str]]:
        return targets.targets(field, fighter, self.skill)

    def second_look(self, field: Field, hero: Fighter) -> Sequence[Tactic[str]]:
        return targets.second_look(field, hero, self.skill)

    def shares(self, field: Field) -> Sequence[Tactic[dict[str, int]]]:
        return shares.shares(field, self.skill.name)

    def intents(self, field: Field, foe: Fighter, points: int) -> Sequence[Tactic[Stance]]:
        return tells.intents(field, foe, points, self.skill)

    def tells(self, foe: Fighter, intent: Stance) -> Sequence[Tactic[Stance]]:
        return tells.tells(foe, intent, self.skill)

    def splits(
        self, field: Field, fighter: Fighter, points: int, intent: Stance | None = None
    ) -> Sequence[Tactic[int]]:
        return splits.splits(BidContext(field, fighter, points, self.skill), self.skill, intent)

    def choices(
        self, field: Field, options: Sequence[Option], otherwise: Outlook | None
    ) -> Sequence[Tactic[Option | None]]:
        return choices.choices(field, options, otherwise, self.skill)
