"""Corrects obvious typos, and nothing looser: "spear" is a letter away from "speak"."""

from collections.abc import Collection

from rapidfuzz.distance import DamerauLevenshtein
from rapidfuzz.process import extract

from solo_gm.parser.vocabulary import vocabulary

_VERBS = (
    *("attack", "search", "talk", "speak", "take", "give", "look", "examine", "inspect", "wait"),
    *("sneak", "flee", "cast", "rest", "climb", "leave", "accept", "listen", "defend", "visit"),
    *("begin", "throw", "retreat", "escape", "inventory", "sheet", "quests", "help", "undo"),
    *("open", "enter", "follow", "persuade", "threaten", "intimidate", "strike", "shoot", "drink"),
)


def _near(word: str, names: Collection[str], distance: int) -> list[str]:
    found = extract(
        word, names, scorer=DamerauLevenshtein.distance, score_cutoff=distance, limit=None
    )
    return [name for name, _, _ in found if name[0] == word[0]]


def _slipped(word: str, meant: str) -> bool:
    """Whether the word has two letters swapped, one doubled, or one left out of a long word."""
    if len(word) == len(meant):
        return sorted(word) == sorted(meant)
    return set(word) == set(meant) or 4 <= len(word) < len(meant)


def verb_for(word: str, own: Collection[str]) -> tuple[str, bool]:
    """The verb that is one slip away, if any, and whether that is beyond doubt."""
    near = _near(word, sorted({*_VERBS, *own}), 1) if 3 < len(word) < 15 else []
    swaps = (
        word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word[:15]) - 1)
    )
    near = near or [each for each in swaps if len(each) > 4 and vocabulary().find([each])]
    if len(near) != 1:
        return "", False
    return near[0], _slipped(word, near[0]) or len(word) > 6


def name_for(word: str, names: Collection[str]) -> str:
    """The one name that the word is a typo of, or else the word."""
    near = _near(word, names, 2 if len(word) > 7 else 1) if 3 < len(word) < 30 else []
    near = [name for name in near if min(len(word), len(name)) > 4 or _slipped(word, name)]
    return near[0] if len(near) == 1 else word
