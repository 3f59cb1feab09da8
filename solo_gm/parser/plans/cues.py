"""Finding the approaches that a line points to, wherever their words come in it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from pydantic import RootModel

from solo_gm.datafiles.loading import Strict, built_in, parse, validate
from solo_gm.parser.vocabulary import DETERMINERS, Phrase, phrases, vocabulary
from solo_gm.scenario.tags import Approach

SURE, LIKELY, FAINT = 6, 4, 2
_FILE = "approaches.toml"
_BEFORE_A_NOUN = ("of", "with", "on", "in", "from")  # after these, "her" says whose
_TO_US = frozenset({"me", "us"})  # "pay me" is no bribe


class ApproachWords(Strict):
    sure: str
    likely: str


@cache
def _cues() -> dict[str, list[tuple[Phrase, Approach, int]]]:
    """Each phrase with its approach and weight, by its first word."""
    text = built_in("solo_gm.oracles.words", prefix="approaches")[_FILE]
    listed = validate(RootModel[dict[Approach, ApproachWords]], parse(text, _FILE), _FILE).root
    book, cues = vocabulary(), defaultdict(list)
    sources = [(each, words.sure, SURE) for each, words in listed.items()]
    sources += [(each, words.likely, LIKELY) for each, words in listed.items()]
    sources += [(Approach(s.approach), s.words, FAINT) for s in book.senses.values() if s.approach]
    for approach, words, weight in sources:
        for phrase in phrases(words):
            for first in book.classes.get(phrase[0], phrase[:1]):
                cues[first].append((phrase, approach, weight))
    return dict(cues)


def approaches_in(words: Sequence[str], nouns: frozenset[str]) -> dict[Approach, int]:
    """The weight of each approach that the words point to, in the order in which they come.

    A word after "the" or "my" is taken for a noun, and counts for little; one that names
    something here counts for nothing.
    """
    book, found = vocabulary(), dict[Approach, int]()
    for at, word in enumerate(words):
        fitting = [
            (approach, weight, len(phrase))
            for form in dict.fromkeys(book.forms(word))
            for phrase, approach, weight in _cues().get(form, ())
            if book.follows(phrase[1:], words[at + 1 :])
            if approach is not Approach.BRIBE or _TO_US.isdisjoint(words[at + 1 : at + 2])
        ]
        a_noun = at > 0 and words[at - 1] in DETERMINERS - {"her", "that"}
        a_noun |= at > 1 and words[at - 1] == "her" and words[at - 2] in _BEFORE_A_NOUN
        if not fitting or (a_noun and word in nouns):
            continue
        best = max((weight, size > 1) for _, weight, size in fitting)
        for approach in dict.fromkeys(a for a, w, size in fitting if (w, size > 1) == best):
            weight = max(FAINT, best[0] - FAINT) if a_noun else best[0]
            found[approach] = max(weight, found[approach]) + 1 if approach in found else weight
        for approach, weight, size in fitting:  # a whole phrase counts beside a surer word
            if size > 1 and weight == LIKELY and not a_noun:
                found.setdefault(approach, weight)
    return found
