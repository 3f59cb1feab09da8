"""Answers from what the oracle has rolled before, however the question is worded now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from solo_gm.core.actions import EarlierRoll, OracleFinding
from solo_gm.core.text import slug
from solo_gm.parser.oracle import claims
from solo_gm.parser.oracle.claims import Claim
from solo_gm.parser.oracle.from_state import finding
from solo_gm.parser.oracle.questions import OracleQuestion, shape
from solo_gm.parser.oracle.words import rivals, terms_in
from solo_gm.tables.yes_no import OracleRoll

Names = Sequence[tuple[str, str]]


def claim_of(question: str, about: str, names: Names) -> Claim:
    """The question's claim, with its people named and `about` put for its "he" or "she"."""
    claim = claims.with_names(claims.asked(question), names)
    if not {"he", "she"} & {*claim.terms}:
        return claim
    if not about:
        return replace(claim, local=True)
    named = claims.with_names(claims.asked(about), names).words
    words = [
        replace(part, link=word.link, owner=word.owner)
        for word in claim.words
        for part in (named if word.term in ("he", "she") else [word])
    ]
    return replace(claim, words=tuple(words))


def _kept(
    rolls: Sequence[OracleRoll], place: str, local: bool
) -> Iterator[tuple[int, OracleRoll, OracleQuestion]]:
    """The rolls that count, those made here first. A question about "here" has only those."""
    for index, rolled in sorted(enumerate(rolls), key=lambda pair: pair[1].place != place):
        if rolled.place == place or not local:
            yield index, rolled, shape(rolled.question)


def yes_or_no(
    claim: Claim, rolls: Sequence[OracleRoll], place: str, names: Names
) -> EarlierRoll | OracleFinding | None:
    """The roll for this very question or its opposite, or else an answer that follows from one."""
    follows = None
    near = frozenset().union(*(rivals(key) | terms_in(key) | {key} for key in claim.terms))
    near = near - {claims.HAVE, "the"} or near
    for index, rolled, question in _kept(rolls, place, claim.local):
        if not rolled.about and near.isdisjoint(_terms(rolled.question)):
            continue  # most have no word in common with it, and are not worth reading
        for text, true in _settled_by(rolled, question):
            earlier = claim_of(text, rolled.about, names)
            if earlier.local and rolled.place != place and not claim.exists:
                continue  # "it" was something else
            statement = replace(earlier, negated=earlier.negated == true)
            yes = claims.verdict(statement, claim, whole=True)
            if yes is not None and rolled.roll and len(earlier.words) == len(claim.words):
                return EarlierRoll(index, opposite=yes != true)
            if yes is not None:
                follows = follows or finding(yes, "earlier", rolled.question)
    return follows


@lru_cache(maxsize=512)
def _terms(question: str) -> frozenset[str]:
    return terms_in(question).union(claims.asked(question).terms)


def _settled_by(rolled: OracleRoll, question: OracleQuestion) -> list[tuple[str, bool]]:
    """Each yes-or-no question that the roll has answered, and its answer."""
    if rolled.roll:
        return [(question.core, rolled.yes)]
    alternatives = (each for each in question.alternatives if each.question)
    return [(each.question, each.label == rolled.words) for each in alternatives]


def word_for_word(
    asked: OracleQuestion, rolls: Sequence[OracleRoll], place: str
) -> EarlierRoll | OracleFinding | None:
    """The roll made here for the very same words, if the question has no terms to go by."""
    for index, rolled in enumerate(rolls):
        if (rolled.question, rolled.place) == (asked.text, place):
            chosen = OracleFinding(rolled.words, "earlier", rolled.question)
            return chosen if asked.alternatives else EarlierRoll(index)
    return None


def spark(
    claim: Claim, table: str, rolls: Sequence[OracleRoll], place: str, names: Names
) -> EarlierRoll | None:
    for index, rolled, question in _kept(rolls, place, claim.local):
        if question.spark == table and claims.is_the_same(
            claim_of(question.core, rolled.about, names), claim
        ):
            return EarlierRoll(index)
    return None


def pick(asked: OracleQuestion, rolls: Sequence[OracleRoll], place: str) -> OracleFinding | None:
    """What was picked here before, from the same alternatives in any order."""

    def offered(question: OracleQuestion) -> set[str]:
        return {slug(each.label) for each in question.alternatives}

    for _, rolled, question in _kept(rolls, place, local=True):
        if offered(question) == offered(asked):
            return OracleFinding(rolled.words, "earlier", rolled.question)
    return None
