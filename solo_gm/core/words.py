"""Splitting a typed line into words, and matching them against names."""

import re
from collections.abc import Collection, Iterable

from solo_gm.core.english import base_forms

_WORD = re.compile(r"(?<![^\W_])-\d+|[^\W_]+")
_FILLER = {
    *("a", "about", "across", "along", "an", "and", "at", "by", "for", "from", "in", "into", "my"),
    *("of", "on", "onto", "over", "past", "please", "s", "some", "the", "through", "to"),
    *("towards", "using", "with", "your", "am", "are", "i", "you"),
}


def tokens(text: str) -> list[str]:
    """The lower-case words and numbers of a text, without punctuation."""
    return _WORD.findall(text.casefold())


def meaningful(words: Iterable[str]) -> list[str]:
    """The words, less filler such as "the" and "with"."""
    return [word for word in words if word not in _FILLER]


def words_of(text: str) -> list[str]:
    """The lower-case words of a text, less filler."""
    return meaningful(tokens(text))


def matches_any_name(word: str, names: Collection[str]) -> bool:
    """Whether a typed word matches one of the names.

    It may be an inflection of the name, three or more of its first letters, or the end of a
    compound, as "crab" is of "spellcrab".
    """
    if any(form in names for form in base_forms(word)):
        return True
    starts = len(word) > 2 and any(name.startswith(word) for name in names)
    return starts or (len(word) > 3 and any(name[4:].endswith(word) for name in names))


def all_words_match(typed: Iterable[str], text: str) -> bool:
    """Whether every typed word matches a word of the text."""
    known = words_of(text)
    return all(matches_any_name(word, known) for word in typed)


def split_at_means(words: list[str]) -> tuple[list[str], list[str]]:
    """Split words at "with" or "using", and drop the filler from both parts."""
    cut = next((at for at, word in enumerate(words) if word in ("with", "using")), len(words))
    return meaningful(words[:cut]), meaningful(words[cut:])
