"""How far the words of an action name a choice, leaving its verb aside."""

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import matches_any_name
from solo_gm.parser.grammar import NUMBERS
from solo_gm.parser.match.candidates import BROAD, Candidate
from solo_gm.parser.names import Nameable
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary

# Points for a word that is in the choice's name, among its other words, and so on down.
NAMED, ALIASED, POINTED, HEADED, ECHOED = 10, 8, 7, 4, 4
_ONWARD = {"on", "onward", "onwards", "forward", "ahead", "continue", "proceed", "advance", "going"}
_LINKS = ("to", "at", "about", "with", "for", "of")
_SHORT = 5  # words, below which one may be cut short, as "prod" for "prodder"


def points(action: Clause, aim: Candidate, situation: Situation) -> dict[str, int]:
    """For each word that could name the choice. In talk, who is spoken to is not what about."""
    idiom = [word for word in action.idiom if word not in DIRECTIONS and word not in _LINKS]
    idiom = [word for word in idiom if word in aim.wording.nouns or aim.verb != "go"]
    words = [
        *action.content,
        *idiom,
        *(word for word in action.lead_in if word in situation.allies),
    ]
    if "about" in action.rest and "talk" in action.senses:
        topic = action.rest[action.rest.index("about") :]
        words = [word for word in words if (word in topic) != aim.hails]
    elif situation.talking and situation.addressed and aim.listed and aim.verb != "leave":
        words = [
            word
            for word in words
            if word in aim.wording.nouns or situation.entity([word]) is not situation.addressed
        ]
    short, asks = len(action.words) < _SHORT, "talk" in action.senses
    found = {w: hit(w, aim, situation, short) or _echo(w, aim, situation, asks) for w in words}
    for person in (each for each in situation.entities if each.kind is EntityKind.PERSON):
        # "Mrs Pell" names her once, not twice.
        for word in sorted(person.own_words & found.keys(), key=lambda w: (-found[w], w))[1:]:
            del found[word]
    vague = [word for word in found if word in PRONOUNS or vocabulary().is_a(word, "FOE", "PERSON")]
    if (
        entity := situation.entity([w for w in found if w not in vague])
    ) and entity.kind is EntityKind.FOE:
        found = {w: n for w, n in found.items() if w not in vague}  # "the one with the net"
    # The verb itself may be in the name, as "attack" is in "use Surge on attack".
    first = action.words[0] if action.verb and aim.wording.lead not in action.forms else ""
    if first and aim.verb != "go" and any(same(first, noun) for noun in aim.wording.nouns):
        found[first] = NAMED
    elif first and situation.closed:
        found[first] = hit(first, aim, situation)
    return found


def same(word: str, noun: str) -> bool:
    return not set(vocabulary().forms(word)).isdisjoint(vocabulary().forms(noun))


def hit(word: str, aim: Candidate, situation: Situation, short: bool = False) -> int:
    wording, book = aim.wording, vocabulary()
    forms = () if word in PRONOUNS else book.forms(word)
    if forms and any(same(word, noun) for noun in wording.nouns):
        return NAMED
    if not wording.aka.isdisjoint(forms):
        return ALIASED
    entity = situation.entity([word])
    if entity and _is_about(aim, entity, situation):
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
    strange = aim.verb == "attack" or not (book.has(word) or word in situation.known)
    if short and strange and forms and matches_any_name(word, wording.nouns):
        return POINTED
    return 0


def _echo(word: str, aim: Candidate, situation: Situation, asks: bool) -> int:
    """A word of what the choice would say, and of no other's. It is enough to pick a topic."""
    forms = vocabulary().forms(word)
    only = [each for each in situation.aims if not each.wording.told.isdisjoint(forms)] == [aim]
    return (
        0
        if not only or situation.entity([word]) or (aim.topic and not asks)
        else POINTED
        if aim.topic
        else ECHOED
    )


def _is_about(aim: Candidate, entity: Nameable, situation: Situation) -> bool:
    wording = aim.wording
    if entity.kind not in (EntityKind.FOE, EntityKind.ALLY):
        return not entity.head.isdisjoint(wording.words | wording.aka)
    # Foes may share a word of their names, so it must be about no other more.
    shared = {
        each: len(each.own_words & set(wording.nouns))
        for each in situation.entities
        if each.kind is entity.kind
    }
    return shared[entity] == max(shared.values()) > 0


def heading(action: Clause, aim: Candidate) -> int:
    """Points for the small words that say which way, or to whom."""
    wording = aim.wording
    ways = (DIRECTIONS - {"on"}) & set(action.words) & (wording.words | wording.aka)
    if " up and down " in f" {' '.join(action.words)} ":
        ways = frozenset()
    onward = "onward" in wording.aka and not action.object and not _ONWARD.isdisjoint(action.words)
    hails = aim.hails and action.rest[:1] in (("to",), ("with",))
    return (POINTED if aim.topic else HEADED) * len(ways) + HEADED * (onward + hails)


def is_colour(word: str, action: Clause, aim: Candidate) -> bool:
    """A word that dresses the action up, and does not say what it is aimed at."""
    book = vocabulary()
    if (
        word == "one"
        or (aim.counted and word in NUMBERS)
        or book.is_a(word, "SPENDABLE")
        or any(word in o.manner.casefold().split() for o in aim.offers)
    ):
        return True
    if aim.verb == "attack" or "attack" in aim.wording.senses:
        return book.is_a(word, "WEAPON", "BODY", "ARROW", "AMOUNT")
    if aim.verb in ("eat", "feed"):
        return book.is_a(word, "FOOD", "AMOUNT")
    return "pay" in aim.wording.senses and book.is_a(word, "MONEY", "AMOUNT")
