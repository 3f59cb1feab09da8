"""The level of a built fight's foes: a sum of terms, each measured for each size of party.

`tests/benchmarks/encounters.py --calibrate` prints the table afresh. `skirmish` and `showdown` are
set by hand: the second is a tenth of a level below `boss`.
"""

from collections import Counter
from collections.abc import Sequence

from solo_gm.rulebooks.querulents.heroes import POWER_LEVELS, QuerulentsHero
from solo_gm.rulebooks.querulents.traits import Special

USUAL_CLASS = 18  # Attack + Defense + Combat Pool

# In hundredths of a level, for parties of 1, 2, 3 and 4.
TERMS: dict[str, tuple[int, int, int, int]] = {
    "base": (218, 199, 167, 168),
    "Controller": (197, 80, 25, 15),
    "ground": (-21, -22, -10, -9),
    "hold": (155, 6, 14, 9),
    "stop-rite": (70, 23, 27, 23),
    "level": (79, 74, 77, 76),
    "class points": (57, 29, 27, 22),
    "skirmish": (-80, -80, -80, -80),
    "boss": (34, 22, 43, 33),
    "showdown": (24, 12, 33, 23),
    "Arcane": (-35, -10, -5, 2),
    "Defender": (35, 66, 44, 32),
    "Divine": (7, 29, 13, 4),
    "Leader": (7, -38, -28, -18),
    "Martial": (28, 6, -18, -12),
    "Primal": (61, 0, 2, 6),
    "Psionic": (-7, 4, -3, -8),
    "Striker": (40, -8, -20, -13),
    "Talented": (-25, 8, 0, 6),
    "break-through": (56, 22, 15, -11),
    "even level": (16, 21, -1, 8),
    "power": (-7, -5, -7, -3),
    "protect": (-49, -32, 1, -18),
    "Controller level": (21, 14, 4, 4),
    "Controller, break-through": (-17, 0, 0, 0),
    "Controller, hold": (-18, 0, 0, 0),
    "Controller, no aim": (52, 0, 0, 0),
    "Controller, protect": (53, 0, 0, 0),
    "Controller, stop-rite": (-72, 0, 0, 0),
    "Defender, break-through": (-17, 0, 0, 0),
    "Defender, hold": (23, 0, 0, 0),
    "Defender, no aim": (-15, 0, 0, 0),
    "Defender, protect": (-12, 0, 0, 0),
    "Defender, stop-rite": (24, 0, 0, 0),
    "Leader, break-through": (-5, 0, 0, 0),
    "Leader, hold": (11, 0, 0, 0),
    "Leader, no aim": (-7, 0, 0, 0),
    "Leader, protect": (-11, 0, 0, 0),
    "Leader, stop-rite": (9, 0, 0, 0),
    "Striker, break-through": (41, 0, 0, 0),
    "Striker, hold": (-18, 0, 0, 0),
    "Striker, no aim": (-34, 0, 0, 0),
    "Striker, protect": (-22, 0, 0, 0),
    "Striker, stop-rite": (37, 0, 0, 0),
    "ardent": (-8, 0, 0, 0),
    "artificer": (-7, 0, 0, 0),
    "assassin": (25, 0, 0, 0),
    "avenger": (-2, 0, 0, 0),
    "barbarian": (-9, 0, 0, 0),
    "bard": (-3, 0, 0, 0),
    "battlemind": (-13, 0, 0, 0),
    "dervish": (-13, 0, 0, 0),
    "druid": (-51, 0, 0, 0),
    "invoker": (-1, 0, 0, 0),
    "monk": (6, 0, 0, 0),
    "paladin": (3, 0, 0, 0),
    "psion": (2, 0, 0, 0),
    "ranger": (20, 0, 0, 0),
    "shaman": (19, 0, 0, 0),
    "sorcerer": (-5, 0, 0, 0),
    "swashbuckler": (-20, 0, 0, 0),
    "thief": (15, 0, 0, 0),
    "warden": (43, 0, 0, 0),
    "warlock": (-3, 0, 0, 0),
    "warlord": (-9, 0, 0, 0),
    "warpriest": (5, 0, 0, 0),
    "warrior": (-6, 0, 0, 0),
    "wizard": (15, 0, 0, 0),
}


def terms(heroes: Sequence[QuerulentsHero], grade: str, aim: str, has_ground: bool) -> Counter[str]:
    """How many times each term counts in this fight."""
    level = round(sum(hero.level for hero in heroes) / len(heroes))
    counts = Counter({"base": 1, "level": level - 1, "even level": 1 - level % 2, grade: 1})
    counts["power"] = sum(level >= each for each in POWER_LEVELS)
    counts.update(["ground"] if has_ground else [])
    counts.update([aim] if aim else [])
    for each in (hero.hero_class for hero in heroes):
        counts["class points"] += each.attack + each.defense + each.combat_pool - USUAL_CLASS
        counts.update([each.role.value, each.source])
        # A Controller gains more from each level than the other roles do.
        counts["Controller level"] += level - 1 if each.role is Special.CONTROLLER else 0
    if len(heroes) == 1:  # with nobody to even things out, each class and aim has its own way
        counts.update([heroes[0].class_name, f"{heroes[0].hero_class.role}, {aim or 'no aim'}"])
    return counts


def in_tenths(size: int, counts: Counter[str]) -> int:
    return (
        sum(TERMS[term][size - 1] * times for term, times in counts.items() if term in TERMS) // 10
    )
