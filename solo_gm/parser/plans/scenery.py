"""Finding what a stunt uses, where it is no entity: something described, or a hero's clothing."""

from collections.abc import Sequence
from itertools import takewhile

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.things import records
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import named
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary

_LONGEST = 3  # words in the name of a thing
_OWN = ("my", "our")
# What follows one of these is only where a thing is done, or who it is done to.
_WHERE = frozenset(
    [
        "across",
        "through",
        "past",
        "from",
        "in",
        "on",
        "at",
        "to",
        "by",
        "for",
        "of",
        "near",
        "round",
        "around",
    ]
)
_NOT_THINGS = ("FOE", "PERSON", "BODY", "WEAPON", "MONEY", "LOOT", "IDLE", "SPENDABLE", "AMOUNT")


def used(words: Sequence[str], situation: Situation) -> Entity | None:
    """The first such thing that the words make use of."""
    book, told = vocabulary(), set(tokens(situation.all_told))
    foes = [each for each in situation.entities if each.kind is EntityKind.FOE]
    for at, word in enumerate(words):
        if not at or word not in DETERMINERS or word in ("his", "her", "their", "its"):
            continue
        verb = book.find(words[at - 1 : at])
        aimed = verb and verb.senses[:1] == ("attack",) and not named(words, foes)
        if aimed or words[at - 1] in _WHERE:
            continue
        name = list(takewhile(_is_telling, words[at + 1 : at + 1 + _LONGEST]))
        if word in _OWN:
            # Where stunts are not limited, a trick needs no means, and each sock would be one more.
            worn = (each for each in name if phrase_lists.heard("clothes", [each]))
            if situation.stage.rules.plans.terms.one_stunt and (garment := next(worn, "")):
                return records.scenery(f"your {garment}")
            continue
        name = list(takewhile(lambda each: not told.isdisjoint(book.forms(each)), name))
        if name and not (book.any_is_a(name, *_NOT_THINGS) or named(name, situation.entities)):
            return records.scenery(" ".join(["the", *name]))
    return None


def _is_telling(word: str) -> bool:
    return bool(meaningful([word])) and word.isalpha() and word not in {*DIRECTIONS, *PRONOUNS}
