"""Drawing a fight from the bestiary to suit the party."""

from itertools import combinations

from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.rules.fable import danger
from solo_gm.rules.fable.bestiary import BESTIARY, foes_of
from solo_gm.rules.fable.foes import Foe
from solo_gm.rules.fable.party import Fight, Party
from solo_gm.rules.ruleset import Opponent

# What winning should cost, as a share of the heroes' Initial STAMINA.
GRADES = {"ordinary": 0.35, "boss": 0.65}
# The great monsters appear only where an adventure has prepared for them.
WANDERING = [kind for kind, creature in BESTIARY.items() if creature.skill <= 7]
MOST = 6
KINDS_TRIED = 3


def build(party: Party, grade: str, turn: Turn) -> list[Foe]:
    """Of the bands that a few kinds drawn by chance can make, the nearest to the grade."""
    kinds = turn.streams.sample(Stream.ORACLE, WANDERING, KINDS_TRIED)
    sizes = range(1, min(MOST, len(party.living) + 2) + 1)
    bands = [[kind] * size for kind in kinds for size in sizes]
    bands += [
        [one] + [many] * (size - 1) for one, many in combinations(kinds, 2) for size in sizes[1:]
    ]
    # A man-at-arms is hired to make fights easier, not bigger.
    heroes = Party(party.living, 0)
    wanted = GRADES[grade] * sum(hero.stamina.initial for hero in party.living)
    fights = [Fight(foes_of([Opponent(kind) for kind in band]), True) for band in bands]
    return min(fights, key=lambda fight: abs(danger.toll(heroes, fight) - wanted)).foes
