"""Whether a line gives enough evidence to play an offer without asking."""

from collections.abc import Sequence

from solo_gm.core.words import meaningful
from solo_gm.parser.match.matching import Match
from solo_gm.parser.situation import PRONOUNS
from solo_gm.parser.vocabulary import vocabulary


def unexplained(words: Sequence[str], found: Match) -> list[str]:
    """The telling words of the line that the offer does not account for."""
    book, told, clause = vocabulary(), found.candidate.wording, found.clause
    known = told.words | told.aka | told.leads | told.kindred | PRONOUNS
    known |= {*clause.lead_in, *([clause.verb, *clause.idiom] if found.verb else [])}
    left = [word for word in meaningful(words) if known.isdisjoint(book.forms(word))]
    return [word for word in left if not book.is_a(word, "IDLE", "SPENDABLE")]
