"""The level of a built fight's foes: a sum of terms, each measured for each size of party.

`tests/benchmarks/encounters.py --calibrate` prints the table afresh.
"""

from collections import Counter
from collections.abc import Sequence

from solo_gm.rulebooks.querulents.heroes import POWER_LEVELS, QuerulentsHero

USUAL_CLASS = 18  # Attack + Defense + Combat Pool

# In hundredths of a level, for parties of 1, 2, 3 and 4.
TERMS: dict[str, tuple[int, int, int, int]] = {
    "base": (214, 189, 170, 168),
    "Controller": (246, 115, 30, 21),
    "ground": (-14, -16, -5, -10),
    "hold": (150, 14, 14, 8),
    "stop-rite": (61, 19, 11, 27),
    "level": (83, 80, 86, 84),
    "class points": (54, 36, 18, 24),
    "skirmish": (-80, -80, -80, -80),
    "boss": (35, 26, 44, 31),
    "Arcane": (-42, 7, -3, -2),
    "Defender": (19, 45, 44, 32),
    "Divine": (7, 15, 11, 1),
    "Leader": (-1, -54, -32, -19),
    "Martial": (13, -6, 0, -16),
    "Primal": (55, 11, 5, 8),
    "Psionic": (1, -5, -8, -3),
    "Striker": (10, -26, -11, -19),
    "Talented": (-9, -4, -5, 8),
    "break-through": (57, 19, 4, 2),
    "even level": (23, 6, 1, 9),
    "power": (-14, -5, -24, -16),
    "protect": (-31, 2, -12, -7),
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
