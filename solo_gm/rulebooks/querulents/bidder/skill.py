"""How well a bidder plays. Skill never changes a stat, or what the bidder may see."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Skill:
    name: str
    slack: int  # how many points of Momentum worse than the best a split may be, and get played
    memory: int  # the weight of each habit seen, against 12 for all that it assumes beforehand
    honesty: int  # of 100 tells, how many show what the foe intends
    alertness: int  # of 100 chances to buy a power at a profit, how many it takes
    second_thoughts: int = 0  # of 100 intents that have turned out badly, how many it drops
    duellist: bool = False  # knows the rule for one against one
    trust: int = 36  # the weight of a tell


EASY = Skill("easy", slack=400, memory=0, honesty=100, alertness=25)
FAIR = Skill("fair", slack=4, memory=6, honesty=90, alertness=85)
HARD = Skill(
    "hard", slack=2, memory=12, honesty=92, alertness=100, second_thoughts=75, duellist=True
)
# Companions follow their temperaments more than is good for them, which leaves room for the player.
COMPANION = Skill("companion", slack=11, memory=2, honesty=100, alertness=75)
ADVISER = replace(COMPANION, alertness=100)
