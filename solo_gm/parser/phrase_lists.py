"""The files of `oracles/words/` that list phrases under names."""

from collections.abc import Iterator, Sequence
from functools import cache

from solo_gm.datafiles.loading import built_in, parse
from solo_gm.parser.vocabulary import Phrase, phrases, vocabulary

_NOT = frozenset({"no", "not", "never", "without"})


@cache
def _by_first_word(file: str) -> dict[str, list[tuple[Phrase, str]]]:
    listed = parse(built_in("solo_gm.oracles.words", prefix=file)[f"{file}.toml"], file)
    found: dict[str, list[tuple[Phrase, str]]] = {}
    for name, words in listed.items():
        for phrase in phrases(words):
            found.setdefault(phrase[0], []).append((phrase, name))
    return found


def heard(file: str, words: Sequence[str], denied: bool = False) -> set[str]:
    """The names of the file's phrases in the words. One soon after a "not" counts if `denied`."""
    starts = (at for at in range(len(words)) if denied or _NOT.isdisjoint(words[:at][-2:]))
    return {name for at in starts for _, name in starting(file, words[at:])}


def starting(file: str, words: Sequence[str]) -> Iterator[tuple[Phrase, str]]:
    """Each phrase of the file that the words start with, and its name."""
    book, index = vocabulary(), _by_first_word(file)
    for form in dict.fromkeys(book.forms(words[0])) if words else ():
        yield from (pair for pair in index.get(form, ()) if book.follows(pair[0][1:], words[1:]))
