"""Finding the numbers in a piece of prose, whether in digits or in words."""

import re

from solo_gm.core.english import plural
from solo_gm.core.text import CARDINALS, ORDINALS

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(CARDINALS)} | {
    w: 10 * n for n, w in enumerate(_TENS, 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_ALIKE = {
    **dict.fromkeys(("twice", "pair", "couple", "double"), "2"),
    **{"thrice": "3", "triple": "3", "trio": "3"},
}
# These stand for themselves.
_OTHERS = {
    *(*ORDINALS, "ninth", "twelfth", "half", "quarter", "fortnight"),
    *(f"{word}th" for word in (*CARDINALS[10:], *_SCALES)),
    *(f"{word[:-1]}ieth" for word in _TENS),
    *map(plural, _SCALES),
}
_PRONOUN = re.compile(r"\b(no|any|every|some)[ -]one\b|\bone another\b")
_TOKEN = re.compile(r"(?<![\w-])[-+](?=\d)|\d+(?:[.,]\d+)*|[^\W\d_]+|[.,;:!?%]")


def numbers(text: str) -> list[str]:
    """The numbers in order, as digits where possible: "two hundred" is "200"."""
    found: list[str] = []
    run: list[str] = []
    for word in [*_TOKEN.findall(_PRONOUN.sub(" ", text.casefold())), "."]:
        if word == "and" and run and run[-1] in _SCALES:
            continue
        if run and not _continues(run[-1], word):
            found.append(str(_value(run)))
            run = []
        if word in _VALUES or word in _SCALES:
            run.append(word)
        elif word in _ALIKE or word in _OTHERS or word in "+-%" or any(map(str.isnumeric, word)):
            found.append(_ALIKE.get(word, word.replace(",", "")))
    return found


def _continues(last: str, word: str) -> bool:
    if word in _SCALES:
        return True
    return word in _VALUES and (last in _SCALES or (last in _TENS and _VALUES[word] < 10))


def _value(words: list[str]) -> int:
    total = part = 0
    for word in words:
        part = part + _VALUES[word] if word in _VALUES else max(1, part) * _SCALES[word]
        if _SCALES.get(word, 0) >= 1000:
            total, part = total + part, 0
    return total + part
