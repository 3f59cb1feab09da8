"""Whether a line gives enough evidence to play an offer without asking."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import Entity
from solo_gm.core.words import meaningful
from solo_gm.parser.match.matching import TWICE_NAMED, Match, VerbMatch
from solo_gm.parser.match.naming import HEADED, POINTED
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.vocabulary import vocabulary

_MOVES = (ActionKind.GO, ActionKind.DEED, ActionKind.BUY, ActionKind.REST)
_NEGATIONS = frozenset({"no", "not", "never"})
_CONDITIONS = frozenset(
    {"but", "if", "unless", "except", "provided", "until", "instead", "later", "tomorrow"}
    | {"maybe", "perhaps", "might", "almost", "nearly", "pretend"}
)


def unexplained(words: Sequence[str], found: Match) -> list[str]:
    """The telling words of the line that the offer does not account for."""
    book, told, clause = vocabulary(), found.candidate.wording, found.clause
    known = told.words | told.aka | told.leads | told.kindred | told.said | PRONOUNS
    known |= {*clause.lead_in, *([clause.verb, *clause.idiom] if found.verb else [])}
    known |= {word for word in words if found.candidate.priced and book.is_a(word, "MONEY")}
    left = [word for word in meaningful(words) if known.isdisjoint(book.forms(word))]
    return [w for w in left if not (w.isdecimal() or book.is_a(w, "IDLE", "SPENDABLE", "AMOUNT"))]


def is_enough(words: Sequence[str], found: Match, situation: Situation) -> bool:
    """Whether verb and object both agree, and no word left over could change the meaning.

    Anything that is free, and changes nothing but what is known, needs no more than a match.
    """
    candidate, clause, left = found.candidate, found.clause, unexplained(words, found)
    if situation.closed or not (candidate.costly or candidate.kind in _MOVES) or candidate.topic:
        return True
    said = candidate.wording.words | candidate.wording.said
    # What is refused before the move, as in "No fighting: pay him", is no doubt about it.
    start = words.index(clause.words[0]) if clause.position > 0 and clause.words[0] in words else 0
    doubts = (_CONDITIONS.intersection(words) | _NEGATIONS.intersection(words[start:])) - said
    if doubts and not (situation.fighting and doubts <= _NEGATIONS):
        return False
    if candidate.kind is ActionKind.GO and situation.talking and left and found.hits < POINTED:
        return False
    if found.likeness:
        return True
    others = [
        each for word in left if word in situation.heads and (each := situation.entity([word]))
    ]
    if any(_is_beside_the_point(each, found) for each in others):
        return False
    if candidate.counted:
        return True  # an amount says what the verb would
    if not found.verb and clause.found:
        return False
    if not left and (found.verb or not clause.verb):
        return (
            found.verb >= VerbMatch.AKA
            or found.hits >= HEADED
            or not clause.object
            or clause.verb in ("", "use", "try")
        )
    if found.verb < VerbMatch.AKA:
        moves = candidate.kind is ActionKind.GO or situation.fighting
        return found.hits >= (POINTED if moves and found.verb else TWICE_NAMED) and not left[2:]
    return not found.stray or found.hits >= TWICE_NAMED


def _is_beside_the_point(entity: Entity, found: Match) -> bool:
    """Whether the line would have a thing used that the offer has no use for."""
    fights = found.candidate.kind in (ActionKind.ATTACK, ActionKind.GO) or found.candidate.provokes
    return not (entity.alive or fights)
