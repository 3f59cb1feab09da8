"""Scores a clause against a candidate: how near its verb is, and how far it names it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.parser.match import naming
from solo_gm.parser.match.candidates import BROAD, Candidate
from solo_gm.parser.match.naming import POINTED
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
_COMPASS = DIRECTIONS - {"in", "on", "over", "off", "away", "round", "around", "into", "out"}


@dataclass(frozen=True)
class Match:
    clause: Clause
    candidate: Candidate
    verb: VerbMatch
    hits: int
    stray: bool  # it acts on something that is not here
    elsewhere: bool  # it acts on something here that the choice is not about
    score: int

    @property
    def whole(self) -> bool:
        """Whether the verb agrees, and the clause acts on nothing else."""
        return self.verb >= VerbMatch.SENSE and not (self.stray or self.elsewhere)


def best_matches(
    clauses: Sequence[Clause], among: Sequence[Candidate], situation: Situation
) -> list[Match]:
    """Every clause matched against every candidate, the best first."""
    words = {
        clause.position: {w for e in clauses if e.position != clause.position for w in e.content}
        for clause in clauses
    }
    every = set().union(*words.values())
    naming_it = [{w for w in every if naming.hit(w, each, situation) >= POINTED} for each in among]
    found = [
        match_clause(clause, candidate, len(names & words[clause.position]), situation)
        for clause in clauses
        for candidate, names in zip(among, naming_it, strict=True)
    ]
    return sorted(found, key=lambda each: (-each.score, each.clause.position))


def match_clause(clause: Clause, candidate: Candidate, nearby: int, situation: Situation) -> Match:
    """Scores the clause against the candidate.

    `nearby` is how many words of other clauses name it, as this one may leave it unsaid.
    """
    verb, points = _verb(clause, candidate), naming.points(clause, candidate, situation)
    # A pronoun could stand for anything, so the verb must be plain.
    if verb < VerbMatch.SENSE and clause.verb not in ("will", "use", "play"):
        points = {word: 0 if word in PRONOUNS else worth for word, worth in points.items()}
    hits = sum(points.values()) + naming.heading(clause, candidate)
    spare = [w for w, n in points.items() if n < POINTED and not naming.is_incidental(w, candidate)]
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
    score += NEARBY * nearby
    if candidate.listed:
        score += ON_SHOW
    if candidate.reason:
        score -= BLOCKED
    if stray or elsewhere:
        score -= ASTRAY
    if clause.buried:
        score -= ASTRAY
    return Match(clause, candidate, verb, hits, stray, elsewhere, score)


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
    if literal and wording.lead in (clause.forms or set(clause.lead_in[-1:]) & {"go"}):
        return VerbMatch.SAME
    # To take a road is to go along it.
    by_way_of = clause.verb == "take" and candidate.kind is ActionKind.GO and clause.object
    if shared or (by_way_of and wording.words.issuperset(clause.object)):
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


def overreaches(found: Match) -> bool:
    """Whether the words fit, but the choice is much more than was said, or its opposite."""
    clause, candidate, senses = found.clause, found.candidate, set(found.clause.senses)
    if candidate.verb == "go":
        return _is_the_wrong_way(found)
    if candidate.verb == "buy" and "pilfer" in senses and "buy" not in senses:
        return True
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
    says_more &= not (clause.spoken and found.hits)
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
