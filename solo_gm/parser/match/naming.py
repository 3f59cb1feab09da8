"""Scores how far a clause's words name a candidate, leaving its verb aside."""

from functools import lru_cache

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import matches_any_name
from solo_gm.parser.grammar import NUMBERS
from solo_gm.parser.match.candidates import BROAD, Candidate
from solo_gm.parser.names import Nameable
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary

# Points for a word that is in the choice's name, among its other words, and so on down.
NAMED, ALIASED, POINTED, HEADED = 10, 8, 7, 4
_ONWARD = {"on", "onward", "onwards", "forward", "ahead", "continue", "proceed", "advance", "going"}
_LINKS = ("to", "at", "about", "with", "for", "of")
_SHORT = 5  # words, below which one may be cut short, as "prod" for "prodder"


def points(clause: Clause, candidate: Candidate, situation: Situation) -> dict[str, int]:
    """The points for each word that could name the candidate.

    In a talk, the name of whoever is spoken to does not count towards a topic.
    """
    idiom = [word for word in clause.idiom if word not in DIRECTIONS and word not in _LINKS]
    idiom = [word for word in idiom if word in candidate.wording.nouns or candidate.verb != "go"]
    words = [
        *clause.content,
        *idiom,
        *(word for word in clause.lead_in if word in situation.allies),
    ]
    if "about" in clause.rest and "talk" in clause.senses:
        topic = clause.rest[clause.rest.index("about") :]
        words = [word for word in words if (word in topic) != candidate.hails]
    elif candidate.verb == "leave" and not {"leave", "go", "back"} & {*clause.senses}:
        words = []  # to name somebody is not to leave them
    elif (
        situation.talking and situation.addressed and candidate.listed and candidate.verb != "leave"
    ):
        words = [
            word
            for word in words
            if word in candidate.wording.nouns
            or situation.entity([word]) is not situation.addressed
        ]
    found = {w: hit(w, candidate, situation, len(clause.words) < _SHORT) for w in words}
    for person in (each for each in situation.entities if each.kind is EntityKind.PERSON):
        # "Mrs Pell" names her once, not twice.
        if len(own := person.own_words.intersection(found)) > 1:
            for word in sorted(own, key=lambda w: (-found[w], w))[1:]:
                del found[word]
    vague = [word for word in found if word in PRONOUNS or vocabulary().is_a(word, "FOE", "PERSON")]
    if (
        entity := situation.entity([w for w in found if w not in vague])
    ) and entity.kind is EntityKind.FOE:
        found = {w: n for w, n in found.items() if w not in vague}  # "the one with the net"
    # The verb itself may be in the name, as "attack" is in "use Surge on attack".
    first = clause.words[0] if clause.verb and candidate.wording.lead not in clause.forms else ""
    if (
        first
        and candidate.verb != "go"
        and any(same(first, noun) for noun in candidate.wording.nouns)
    ):
        found[first] = NAMED
    elif first and situation.closed:
        found[first] = hit(first, candidate, situation)
    return found


@lru_cache(maxsize=8192)
def same(word: str, noun: str) -> bool:
    return not set(vocabulary().forms(word)).isdisjoint(vocabulary().forms(noun))


@lru_cache(maxsize=1024)
def _forms_of(nouns: tuple[str, ...]) -> frozenset[str]:
    return frozenset(form for noun in nouns for form in vocabulary().forms(noun))


def hit(word: str, candidate: Candidate, situation: Situation, short: bool = False) -> int:
    if (found := situation.hits.get(key := (word, candidate, short))) is None:
        found = situation.hits[key] = _hit(word, candidate, situation, short)
    return found


def _hit(word: str, candidate: Candidate, situation: Situation, short: bool) -> int:
    wording, book = candidate.wording, vocabulary()
    forms = () if word in PRONOUNS else book.forms(word)
    if not _forms_of(wording.nouns).isdisjoint(forms):
        return NAMED
    if not wording.aka.isdisjoint(forms):
        return ALIASED
    entity = situation.entity([word])
    if entity and _is_about(candidate, entity, situation):
        return POINTED
    # Another word for one of its own counts unless it is the very name of something else here.
    if not wording.kindred.isdisjoint(forms) and not (
        entity and word in entity.own_words and not entity.alive
    ):
        return POINTED
    if (
        forms
        and (again := book.find([word]))
        and not wording.senses.isdisjoint(set(again.senses) - BROAD)
    ):
        return POINTED  # "a good night's sleep"
    strange = candidate.verb == "attack" or not (book.has(word) or word in situation.known)
    if short and strange and forms and matches_any_name(word, wording.nouns):
        return POINTED
    return 0


def _is_about(candidate: Candidate, entity: Nameable, situation: Situation) -> bool:
    wording = candidate.wording
    if entity.kind not in (EntityKind.FOE, EntityKind.ALLY):
        return not entity.head.isdisjoint(wording.words | wording.aka)
    # Foes may share a word of their names, so it must be about no other more.
    shared = {
        each: len(each.own_words & set(wording.nouns))
        for each in situation.entities
        if each.kind is entity.kind
    }
    return shared[entity] == max(shared.values()) > 0


def heading(clause: Clause, candidate: Candidate) -> int:
    """Points for the small words that say which way, or to whom."""
    wording = candidate.wording
    ways = (DIRECTIONS - {"on"}) & set(clause.words) & (wording.words | wording.aka)
    if " up and down " in f" {' '.join(clause.words)} ":
        ways = frozenset()
    onward = "onward" in wording.aka and not clause.object and not _ONWARD.isdisjoint(clause.words)
    hails = candidate.hails and clause.rest[:1] in (("to",), ("with",))
    return (POINTED if candidate.topic else HEADED) * len(ways) + HEADED * [onward, hails].count(
        True
    )


def is_incidental(word: str, candidate: Candidate) -> bool:
    """Whether the word only describes the move, and does not say what it is aimed at."""
    book = vocabulary()
    if (
        word == "one"
        or (candidate.counted and word in NUMBERS)
        or book.is_a(word, "SPENDABLE")
        or any(word in o.manner.casefold().split() for o in candidate.offers)
    ):
        return True
    if candidate.verb == "attack" or "attack" in candidate.wording.senses:
        return book.is_a(word, "WEAPON", "BODY", "ARROW", "AMOUNT")
    if candidate.verb in ("eat", "feed"):
        return book.is_a(word, "FOOD", "AMOUNT")
    return "pay" in candidate.wording.senses and book.is_a(word, "MONEY", "AMOUNT")
