"""Matching a whole line against the other ways of saying each deed."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from solo_gm.core.words import meaningful
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import TWICE_NAMED, Match, VerbMatch
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

# Likeness runs from 0 to 1.
ALIKE, THE_SAME, CLEAR_LEAD = 0.3, 0.6, 0.15


def _stems(words: Sequence[str]) -> frozenset[str]:
    book = vocabulary()
    telling = (w for w in meaningful(words) if w not in PRONOUNS and not book.is_a(w, "IDLE"))
    return frozenset(min(book.forms(word), key=len).rstrip("e") for word in telling)


@lru_cache(maxsize=4096)
def _stems_of(text: str) -> frozenset[str]:
    return _stems(plain_words(text))


def _ways_of_saying(candidate: Candidate) -> list[frozenset[str]]:
    offer = candidate.offers[0]
    label = _stems_of(offer.stem.removeprefix("try to "))
    return [label, label | _stems_of(offer.aka), *map(_stems_of, offer.says)]


def best(words: Sequence[str], clause: Clause, situation: Situation) -> Match | None:
    """The deed that the line is most like. A word counts for less the more deeds have it."""
    ways = {c: _ways_of_saying(c) for c in situation.candidates if c.offers and c.offers[0].says}
    pooled = {candidate: frozenset().union(*each) for candidate, each in ways.items()}
    shared, line = Counter(word for each in pooled.values() for word in each), _stems(words)

    def weight(stems: frozenset[str]) -> float:
        return sum(1 / shared.get(word, 1) for word in stems)

    def likeness(candidate: Candidate) -> float:
        nearest = max(
            weight(line & way) / sqrt(weight(line) * weight(way)) for way in ways[candidate] if way
        )
        return (nearest + weight(line & pooled[candidate]) / weight(line)) / 2

    ranked = sorted(
        ((likeness(c), at, c) for at, c in enumerate(ways if line else ())), reverse=True
    )
    if not ranked or ranked[0][0] < ALIKE:
        return None
    (score, _, candidate), runner_up = ranked[0], ranked[1][0] if ranked[1:] else 0
    if line & pooled[candidate] <= _stems(sorted(situation.heads)):
        return None  # to name what it is done to says nothing of what is done
    sure = (
        score >= THE_SAME and score - runner_up >= CLEAR_LEAD and len(line & pooled[candidate]) > 1
    )
    verb = VerbMatch.SENSE if sure else VerbMatch.ECHO
    points = verb + TWICE_NAMED + round(10 * score)
    return Match(
        clause, candidate, verb, TWICE_NAMED, 0, False, False, points, sure, paraphrases=True
    )
