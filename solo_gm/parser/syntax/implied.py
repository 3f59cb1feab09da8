"""Which clauses a line means: those that it implies without a verb, and which is its point."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import tokens
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import FoundPhrase, vocabulary

# What can be done by saying it.
_SAYABLE = {"accept", "decline", "leave", "buy", "sell", "pay", "greet", "borrow", "order", "talk"}
_WANTING = re.compile(
    r"\b(please|it is( then)?$|sounds? (good|fun|interesting|great|best|nice)|^just one)\b"
)
_INTO = {"in", "into", "on", "at", "through", "across", "between"}
WEIGHTY = 4
_A_FEW = 5  # words
_SUBJECTS = {"i", "we", "she", "he", "they", "try", "attempt"}
# Said on the way to doing something, more often than for their own sake.
_FLOURISHES = (
    *("ready", "fume", "greet", "laugh", "thank", "think", "sit", "groom", "go", "shift", "back"),
)


def implied(
    verb: str, words: Sequence[str], spoken: bool = False, names: frozenset[str] = frozenset()
) -> Clause:
    found = FoundPhrase((verb,), ({"say": "talk", "ask": "talk"}.get(verb, verb),), 1, ())
    return Clause((verb, *words), verb, found, position=-1, spoken=spoken, names=names)


def as_meant(
    doing: Sequence[Clause], said: Sequence[Sentence], situation: Situation
) -> list[Clause]:
    meant = [
        a
        for a in doing
        if not a.shows
        and not (a.verb and a.tells_of_another)
        and not (a.spoken and _SAYABLE.isdisjoint(a.senses))
    ]
    if spoken := [word for each in said if each.spoken for word in each.words]:
        tags = [w for a in meant if "talk" in a.senses and not a.spoken for w in a.rest]
        meant = [clause for clause in meant if clause.spoken or "talk" not in clause.senses]
        meant.append(implied("say", [*tags, *spoken], spoken=True))
    text = " ".join(all_words(said))
    if _WANTING.search(text) and "not" not in text.split():
        meant.append(implied("want", _WANTING.sub("", text).split()))
    handing_over = any({"control", "release"} & set(clause.senses) for clause in meant)
    orders = [] if handing_over else _orders(said, situation)
    # In a fight, what a companion is told to do is not the hero's own move.
    told = orders and situation.fighting and not situation.allies.isdisjoint(all_words(said)[:1])
    return orders if told else meant + orders + _implied_attacks(said, meant, situation)


def _orders(said: Sequence[Sentence], situation: Situation) -> list[Clause]:
    """The order implied by a line such as "Lark, guard!" or "Lark should hang back"."""
    words = all_words(said)
    ally = not situation.allies.isdisjoint(words[:2] + words[-1:])
    # "Lark leaps across" tells what she does, and "Lark, what now?" asks her.
    tells = any(who in situation.allies and _is_inflected(does) for who, does in pairwise(words))
    asks = not WH.isdisjoint(words[:2])
    if not situation.fighting:  # "North, Lark" and "Let us press on, Lark" are the hero's moves
        orders = (each.wording for each in situation.candidates if each.verb == "order")
        named = {word for each in orders for word in each.words | each.aka} - situation.allies
        tells |= words[-1] in situation.allies and named.isdisjoint(words)
        tells |= words[0] in ("we", "let") or words[-2:-1] == ["on"] or words[1:2] == ["i"]
    if not ally or tells or asks or "not" in words or "order" not in situation.leads:
        return []
    return [implied("order", words, names=situation.nouns)]


def _is_inflected(word: str) -> bool:
    found = vocabulary().find([word])
    return found is not None and word.endswith("s") and found.phrase[0] != word


def _implied_attacks(
    said: Sequence[Sentence], meant: Sequence[Clause], situation: Situation
) -> list[Clause]:
    """The attack implied in a fight when a weapon goes into a foe, whatever the verb."""
    book, words = vocabulary(), [word for each in said if not each.spoken for word in each.words]
    armed = next((at for at, word in enumerate(words) if book.is_a(word, "WEAPON", "ARROW")), None)
    if (
        armed is None
        or "attack" not in situation.leads
        or not meant
        or {"not", "never"} & set(words)
    ):
        return []
    for at in range(armed, len(words)):
        after = words[at + 1 : at + 5]
        foe = situation.entity(after)
        if words[at] in _INTO and (
            (foe and foe.kind in (EntityKind.FOE, EntityKind.PERSON))
            or book.any_is_a(after, "BODY")
        ):
            hedged = any(each.hedged for each in meant)
            return [] if hedged else [implied("attack", words[at + 1 :])]
    return []


def sense_of(clause: Clause, situation: Situation) -> str:
    """The sense of the clause's verb. Of two, it is the one that suits the clause's object."""
    senses, entity = clause.senses, situation.entity(clause.object)
    if senses[:1] == ("attack",) and senses[1:]:
        foe = entity.alive if entity else situation.fighting and not clause.object
        return "attack" if foe else senses[1]
    if senses[:1] in (("flee",), ("surrender",)) and senses[1:] and not situation.fighting:
        return senses[1]
    if senses[:1] == ("go",) and "shift" in senses and clause.direct:
        return "shift"
    offered = {sense for candidate in situation.candidates for sense in candidate.wording.senses}
    if (
        senses[1:]
        and senses[0] in ("begin", "buy", "order", "decline", "accept", "leave")
        and senses[0] not in offered
    ):
        return senses[1]
    return "" if not senses or (clause.verb == "do" and not clause.idiom) else senses[0]


def weight(clause: Clause, situation: Situation) -> int:
    """A score for how likely the clause is to be the point of its line."""
    sense = sense_of(clause, situation)
    if not sense:
        return 1 if is_an_act(clause, situation) else 0
    if clause.shows or clause.buried or clause.outer:
        return 0
    aimed = situation.entity([word for word in clause.object if word not in PRONOUNS]) is not None
    slight = sense in _FLOURISHES and not (sense in ("go", "back") and clause.object)
    if clause.spoken:  # a whole speech matters more than the glance that goes with it
        return WEIGHTY + 1 if len(clause.rest) > _A_FEW else 3
    return (2 if slight else WEIGHTY) + aimed


def is_an_act(clause: Clause, situation: Situation) -> bool:
    """Whether an unknown first word is surely a verb."""
    subjects = _SUBJECTS | set(tokens(situation.you))
    state = {"am", "are", "is", "have", "has"} & set(clause.lead_in) and "to" not in clause.lead_in
    acts = not state or clause.verb.endswith("ing")
    commanded = clause.words[1:2] in (("the",), ("my",), ("a",), ("his",), ("her",))
    acts &= not clause.verb.endswith("ed") and not vocabulary().is_a(
        clause.verb, "STATE", "IDLE", "CHATTER", "SMALL"
    )
    return bool(clause.verb) and acts and (commanded or not subjects.isdisjoint(clause.lead_in))
