"""Matching a whole line against the other ways of saying each deed."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from solo_gm.core.words import meaningful
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import TWICE_NAMED, Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

# Likeness runs from 0 to 1. A deed that costs nothing can be played on less.
ALIKE, THE_SAME, THE_SAME_IF_FREE, CLEAR_LEAD = 0.2, 0.5, 0.35, 0.15
STRANGE = 0.5  # the weight of a word that no deed has, which may be only colour
KINDRED = 0.5  # and of one that is only a synonym, or in what the deed would say


def _stems(words: Sequence[str]) -> frozenset[str]:
    book = vocabulary()
    telling = (w for w in meaningful(words) if w not in PRONOUNS and not book.is_a(w, "IDLE"))
    return frozenset(min(book.forms(word), key=len).rstrip("e") for word in telling)


@lru_cache(maxsize=4096)
def _stems_of(text: str) -> frozenset[str]:
    return _stems(plain_words(text))


@lru_cache(maxsize=512)
def _kindred(words: frozenset[str]) -> frozenset[str]:
    return _stems([*words, *vocabulary().also_said(sorted(words))])


def _ways_of_saying(candidate: Candidate) -> list[frozenset[str]]:
    offer = candidate.offers[0]
    label = _stems_of(offer.stem.removeprefix("try to "))
    return [
        way for way in (label, label | _stems_of(offer.aka), *map(_stems_of, offer.says)) if way
    ]


def ranked(words: Sequence[str], situation: Situation) -> list[tuple[float, int, Candidate]]:
    """The deeds that the line is at all like, the likest first, each with how many words agree.

    A word counts for less the more deeds have it. To name what a deed is done to is not enough.
    """
    ways = {c: _ways_of_saying(c) for c in situation.candidates if c.offers and c.offers[0].says}
    pooled = {candidate: frozenset().union(*each) for candidate, each in ways.items()}
    shared, line = Counter(word for each in pooled.values() for word in each), _stems(words)
    names = _stems(sorted(situation.heads))

    def weight(stems: frozenset[str]) -> float:
        return sum(1 / shared[word] if word in shared else STRANGE for word in stems)

    found = []
    for candidate, own in pooled.items():
        told = candidate.wording
        loosely = line & _kindred(told.words | told.aka | told.said | told.told) - own
        if (line & own | loosely) - names:
            nearest = max(
                (weight(line & way) / sqrt(weight(line) * weight(way)) for way in ways[candidate]),
                default=0,
            )
            covered = (weight(line & own) + KINDRED * weight(loosely)) / weight(line)
            found.append(((nearest + covered) / 2, len(line & own), candidate))
    return sorted(found, key=lambda each: -each[0])


def best(words: Sequence[str], clause: Clause, situation: Situation) -> Match | None:
    """The deed that the line is most like, if it is like any."""
    found = ranked(words, situation)
    if not found or found[0][0] < ALIKE:
        return None
    (score, agreeing, candidate), runner_up = found[0], found[1][0] if found[1:] else 0
    enough = score >= (THE_SAME if candidate.costly else THE_SAME_IF_FREE)
    sure = enough and score - runner_up >= CLEAR_LEAD and agreeing > 1
    verb = VerbMatch.SENSE if sure else VerbMatch.ECHO
    hits = TWICE_NAMED if score >= THE_SAME_IF_FREE else POINTED
    points = verb + hits + round(10 * score)
    return Match(clause, candidate, verb, hits, 0, False, False, points, sure, score)
