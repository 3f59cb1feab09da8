"""The level of a built fight's foes: a sum of terms, each measured for each size of party.

`tests/benchmarks/encounters.py --calibrate` prints the table afresh.
"""

from collections import Counter
from collections.abc import Sequence

from solo_gm.rulebooks.querulents.heroes import POWER_LEVELS, QuerulentsHero

USUAL_CLASS = 18  # Attack + Defense + Combat Pool

# In hundredths of a level, for parties of 1, 2, 3 and 4.
TERMS: dict[str, tuple[int, int, int, int]] = {
    "base": (219, 193, 163, 170),
    "Controller": (241, 103, 37, 18),
    "ground": (-28, -14, -17, -39),
    "hold": (139, 72, 44, -9),
    "stop-rite": (28, 40, 20, 32),
    "level": (83, 72, 78, 83),
    "class points": (51, 35, 30, 22),
    "skirmish": (-80, -80, -80, -80),
    "boss": (33, -5, 39, 41),
    "Arcane": (-30, -12, 7, -4),
    "Defender": (18, 55, 21, 32),
    "Divine": (15, 18, 1, 2),
    "Leader": (7, -44, -28, -17),
    "Martial": (25, -7, -13, -7),
    "Primal": (17, 4, 5, 7),
    "Psionic": (5, 6, -10, 2),
    "Striker": (13, -28, -19, -12),
    "Talented": (-3, 16, -10, 2),
    "break-through": (22, -1, 2, -23),
    "even level": (26, 10, 25, 0),
    "power": (-23, 20, 1, -3),
    "protect": (-34, -7, -24, -4),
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
    return counts


def in_tenths(size: int, counts: Counter[str]) -> int:
    return (
        sum(TERMS[term][size - 1] * times for term, times in counts.items() if term in TERMS) // 10
    )
