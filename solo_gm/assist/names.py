"""Finding the names in a piece of prose."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from solo_gm.core.english import stem
from solo_gm.datafiles.loading import built_in
from solo_gm.rulebooks.data import all_files

_WORD = re.compile(r"[^\W\d_]+")
_OPENS = re.compile(r"""(^|[.!?:…\n]["”'\u2019)]*|["“(\u2018]|\s')\s*$""")


def names(text: str, known: Collection[str]) -> set[str]:
    """The capitalised words, in lower case.

    One that starts a sentence counts only if it is `known` or is not a common word.
    """
    return {
        word.casefold()
        for word, opens in _capitalised(text)
        if not opens or word.casefold() in known or stem(word.casefold()) not in _common_stems()
    }


def _capitalised(text: str) -> Iterator[tuple[str, bool]]:
    for found in _WORD.finditer(text):
        if found[0][0].isupper() and len(found[0]) > 1:
            yield found[0], bool(_OPENS.search(text[: found.start()][-40:]))


@cache
def _common_stems() -> frozenset[str]:
    """The stem of every word that the game's own prose has in lower case, as a dictionary."""
    texts = [text for _, text in all_files("scenarios") + all_files("wording")]
    texts += built_in("solo_gm.oracles.words").values()
    words = {word for text in texts for word in re.findall(r"(?<![\w.\[-])[a-z]{2,}\b", text)}
    return frozenset(map(stem, words))
