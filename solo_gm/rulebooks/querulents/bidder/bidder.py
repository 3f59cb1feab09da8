"""Who bids for the DM, for companions and for hints."""

from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents.bidder.adviser import Adviser
from solo_gm.rulebooks.querulents.bidder.rule_bidder import RuleBidder
from solo_gm.rulebooks.querulents.bidder.skill import ADVISER, COMPANION, EASY, FAIR, HARD
from solo_gm.rulebooks.querulents.combat.tactics import Bidders

_SKILLS = {Difficulty.EASY: EASY, Difficulty.FAIR: FAIR, Difficulty.HARD: HARD}


def adviser(difficulty: Difficulty) -> Adviser:
    return Adviser(ADVISER, dm=RuleBidder(_SKILLS[difficulty]))


def bidders(difficulty: Difficulty) -> Bidders:
    hints = adviser(difficulty)
    return Bidders(hints.dm, RuleBidder(COMPANION), hints)
