"""Scores a clause against a candidate. A match is sure only if verb and object both agree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from solo_gm.core.entities import EntityKind
from solo_gm.parser.match import naming
from solo_gm.parser.match.candidates import BROAD, Candidate
from solo_gm.parser.match.naming import ALIASED, HEADED, POINTED
from solo_gm.parser.names import Nameable
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary


class VerbMatch(IntEnum):
    """How near the clause's verb is to the candidate's, in points."""

    NONE = 0
    KIN = 10
    ECHO = 14  # it shares a sense with one of the choice's other words
    AKA = 20
    SENSE = 26
    SAME = 30


NEARBY, ON_SHOW, ASTRAY, BLOCKED = 3, 3, 8, 2
TWICE_NAMED = 2 * POINTED
_NO_OBJECT = ("flee", "wait", "rest", "leave", "auto", "pass", "listen", "back", "stand", "avoid")
# For these a name is enough: there is one thing to do with a place, a person or a class.
_NEEDS_NO_VERB = ("go", "talk", "choose", "begin", "visit", "raise")
_COMPASS = DIRECTIONS - {"in", "on", "over", "off", "away", "round", "around", "into", "out"}
BYPLAY = frozenset({"greet", "shout", "laugh", "insult", "sing", "dance", "fume", "weep"})
# What is done for its own sake, and so is no way of doing a deed that names the same things.
_GESTURES = frozenset(
    {"look", "smell", "taste", "listen", "think", "laugh", "fume", "weep", "dance", "insult"}
    | {"embrace", "attack", "force", "kindle", "sit", "conjure", "shortcut", "flee", "decline"}
)


@dataclass(frozen=True)
class Match:
    clause: Clause
    candidate: Candidate
    verb: VerbMatch
    hits: int
    spare: int  # words that the choice does not account for
    stray: bool  # it acts on something that is not here
    elsewhere: bool  # it acts on something here that the choice is not about
    score: int
    sure: bool = False
    likeness: float = 0  # of the whole line to one of the deed's other wordings

    @property
    def plausible(self) -> bool:
        """Whether the match is good enough to ask about."""
        if self.candidate.offstage and (self.verb < VerbMatch.SENSE or self.spare > 1):
            return False
        # Whatever is done to somebody has their name in it, as taking leave of them has.
        if self.clause.tells_of_another or (
            self.candidate.verb == "leave" and self.clause.found and not self.verb
        ):
            return False
        if self.verb >= VerbMatch.ECHO and not (self.elsewhere or self.clause.buried):
            return True
        if self.candidate.listed and self.clause.verb in self.candidate.wording.nouns[-1:]:
            return True  # "churn", where there is a turn to take at the churn
        return self.hits >= (POINTED if self.verb or not self.clause.found else TWICE_NAMED)


def match_clause(
    clause: Clause, candidate: Candidate, nearby: Iterable[str], situation: Situation
) -> Match:
    """Scores the clause against the candidate.

    `nearby` are the words of other clauses, which may name what this one leaves out.
    """
    verb, points = _verb(clause, candidate), naming.points(clause, candidate, situation)
    # A pronoun could stand for anything, so the verb must be plain.
    if verb < VerbMatch.SENSE and clause.verb not in ("will", "use", "play"):
        points = {word: 0 if word in PRONOUNS else worth for word, worth in points.items()}
    hits = sum(points.values()) + naming.heading(clause, candidate)
    spare = [
        w
        for w, n in points.items()
        if n < POINTED and not naming.is_incidental(w, clause, candidate)
    ]
    missed = _missed(clause, candidate, points, spare, situation)
    entity = situation.entity(missed)
    if entity and _is_neutral(entity, candidate, hits, situation):
        missed, entity = [], None
    elsewhere = entity is not None and not PRONOUNS.issuperset(missed)
    if candidate.verb == "attack" and "and" in clause.rest and (other := situation.entity(spare)):
        elsewhere |= (
            other.kind is EntityKind.FOE
        )  # two foes are named, and this is an attack on one
    stray = not elsewhere and _is_stray(clause, candidate, missed, entity, hits)
    covered = sum(
        any(naming.same(word, noun) for word in points) for noun in candidate.wording.nouns
    )
    score = verb + hits + 5 * covered // max(1, len(candidate.wording.nouns))
    score += NEARBY * sum(naming.hit(word, candidate, situation) >= POINTED for word in nearby)
    if candidate.listed:
        score += ON_SHOW
    if candidate.reason:
        score -= BLOCKED
    if stray or elsewhere:
        score -= ASTRAY
    if clause.buried:
        score -= ASTRAY
    found = Match(clause, candidate, verb, hits, len(spare), stray, elsewhere, score)
    return replace(found, sure=not elsewhere and _is_sure(found, situation))


def _missed(
    clause: Clause,
    candidate: Candidate,
    points: dict[str, int],
    spare: list[str],
    situation: Situation,
) -> list[str]:
    """The words for what is acted on, unless one of them names the choice."""
    fitting = [word for word in clause.object if points.get(word, 0) >= POINTED]
    if candidate.verb == "give":  # to whom says nothing of what
        fitting = [w for w in fitting if not ((whom := situation.entity([w])) and whom.alive)]
    return [] if fitting else [word for word in clause.object if word in spare]


def _verb(clause: Clause, candidate: Candidate) -> VerbMatch:
    wording, senses, book = candidate.wording, set(clause.senses), vocabulary()
    shared = (senses | {"go"} if "back" in senses else senses) & wording.senses
    # "Hit the hay" has nothing to do with hitting.
    literal = shared or (wording.words | wording.aka | DIRECTIONS).issuperset(clause.idiom)
    if literal and wording.lead in clause.forms:
        return VerbMatch.SAME
    if shared:
        return VerbMatch.SENSE
    if literal and not (wording.aka | wording.leads).isdisjoint(clause.forms):
        return VerbMatch.AKA
    if senses & wording.aka_senses - BROAD:
        return VerbMatch.ECHO
    if {name for sense in senses for name in book.senses[sense].kin.split()} & wording.senses:
        return VerbMatch.KIN
    # To use, try or want something is to do whatever is done with it.
    uses = clause.verb == "use" or (not clause.verb and clause.lead_in[-1:] == ("try",))
    if "want" in senses or (uses and candidate.verb not in ("buy", "sell", "talk")):
        return (
            VerbMatch.NONE
            if candidate.verb in ("attack", "talk") or candidate.offstage
            else VerbMatch.KIN
        )
    return VerbMatch.NONE


def _is_neutral(entity: Nameable, candidate: Candidate, hits: int, situation: Situation) -> bool:
    """Whether naming the entity says nothing against the candidate.

    That holds for a tool, and for whoever is in the way, whom every deed here is about.
    """
    if entity.kind is EntityKind.ITEM:
        return hits >= POINTED and candidate.verb != "give"
    return entity is situation.addressed and not (
        candidate.hails or candidate.verb in ("go", "aid", "eat")
    )


def _is_stray(
    clause: Clause, candidate: Candidate, missed: list[str], entity: Nameable | None, hits: int
) -> bool:
    book, ways = vocabulary(), _COMPASS & set(clause.words)
    if (
        candidate.verb == "go"
        and hits < POINTED
        and not ways <= candidate.wording.words | candidate.wording.aka
    ):
        return True
    if not entity and all(word in PRONOUNS or book.is_a(word, "PERSON", "FOE") for word in missed):
        return False
    anywhere = all(word in PRONOUNS or book.is_a(word, "PLACE") for word in missed)
    if candidate.verb in _NO_OBJECT:
        return clause.direct and not anywhere and not clause.idiom
    return not (anywhere and candidate.verb == "search")


def _is_sure(found: Match, situation: Situation) -> bool:
    clause, candidate, verb, named = (
        found.clause,
        found.candidate,
        found.verb,
        found.hits >= POINTED,
    )
    if candidate.verb == "order" or (clause.buried and candidate.verb not in _NO_OBJECT):
        return verb >= VerbMatch.AKA and found.hits >= (
            TWICE_NAMED if candidate.verb == "order" else ALIASED
        )
    if candidate.reason and not candidate.wording.nouns:
        return verb >= VerbMatch.SENSE and not clause.buried
    if _overreaches(found):
        return False
    if verb is VerbMatch.NONE:
        return _is_sure_by_name(found, situation)
    if found.stray and not (named and verb >= VerbMatch.AKA) and found.hits < TWICE_NAMED:
        return False
    if verb < VerbMatch.AKA:
        # "Creep down" is a way of going down, and in a fight to defend is to wait.
        plainly = (candidate.verb == "go" and found.hits >= HEADED) or (
            situation.fighting and candidate.verb == "wait"
        )
        return not candidate.offstage and (named or (plainly and not clause.object))
    if candidate.topic and found.spare and not named:
        return False  # something else is being said
    if (
        named
        or verb is VerbMatch.SAME
        or (found.hits and verb is VerbMatch.SENSE)
        or candidate.verb != "try"
    ):
        return True
    senses = set(clause.senses) & candidate.wording.senses or clause.senses
    return not senses or not BROAD.issuperset(senses)


def _overreaches(found: Match) -> bool:
    """Whether the words fit, but the choice is much more than was said, or its opposite."""
    clause, candidate, senses = found.clause, found.candidate, set(found.clause.senses)
    if candidate.verb == "go":
        return _is_the_wrong_way(found)
    if candidate.verb in ("begin", "borrow") and "talk" in senses:
        return True  # asking about it is not agreeing to it
    if candidate.verb == "borrow":
        return found.verb < VerbMatch.AKA
    if candidate.hails and found.verb < VerbMatch.SENSE:
        return any(vocabulary().senses[each].approach for each in senses)
    if candidate.topic:
        return found.verb is VerbMatch.KIN and "greet" in senses
    if (
        candidate.verb != "try"
        or not candidate.costly
        or found.hits >= TWICE_NAMED
        or found.verb is VerbMatch.SAME
    ):
        return False
    # "Ask the boy the way" is not a lie to tell him, and "throw a rock" is no tossing of a coin.
    says_more = clause.senses[:1] == ("talk",) and "that" in candidate.wording.words
    return says_more or (found.stray and clause.direct and candidate.priced)


def _is_the_wrong_way(found: Match) -> bool:
    clause, candidate = found.clause, found.candidate
    if clause.senses[:1] == ("take",) and "go" not in clause.senses:
        return clause.verb != "take"  # a road can be taken, but not grabbed
    if found.hits >= POINTED:
        return False
    if clause.senses[:1] == ("back",):
        return "onward" in candidate.wording.aka and "back" not in candidate.wording.words
    leaves = "leave" in clause.senses or not {"out", "away", "home"}.isdisjoint(clause.words)
    return candidate.retraces and not found.hits and not leaves


def _is_sure_by_name(found: Match, situation: Situation) -> bool:
    """Whether the rest of the line makes the match sure, though the verb does not agree."""
    clause, candidate, hits = found.clause, found.candidate, found.hits
    if situation.closed:
        return hits >= POINTED and BYPLAY.isdisjoint(clause.senses)
    if clause.tells_of_another or candidate.offstage:
        return False
    if not clause.verb and found.spare <= (candidate.verb != "attack") and not found.stray:
        answers = (
            (situation.question.busy or candidate.verb == "buy")
            and hits >= POINTED
            and candidate.listed
        )
        if answers or (hits >= HEADED and candidate.verb in _NEEDS_NO_VERB):
            return True
    if candidate.topic and clause.verb:
        return False
    if candidate.hails:
        return not clause.found and hits >= POINTED and "with" in clause.rest
    peaceful = not candidate.provokes and _GESTURES.isdisjoint(clause.senses)
    return peaceful and hits >= TWICE_NAMED and candidate.listed and found.spare * POINTED <= hits
