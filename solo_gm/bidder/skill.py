"""How well a bidder plays. Skill never changes a stat, or what the bidder may see."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    name: str
    slack: int  # how many points of Momentum worse than the best a split may be, and get played
    memory: int  # the weight of each habit seen, against 12 for all that it assumes beforehand
    honesty: int  # of 100 tells, how many show what the foe intends
    alertness: int  # of 100 chances to buy a power at a profit, how many it takes


EASY = Skill("easy", slack=400, memory=0, honesty=100, alertness=40)
FAIR = Skill("fair", slack=40, memory=3, honesty=90, alertness=80)
HARD = Skill("hard", slack=2, memory=12, honesty=80, alertness=100)
COMPANION = Skill("companion", slack=4, memory=2, honesty=100, alertness=100)
