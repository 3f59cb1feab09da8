"""Reading a line in which the courtesies only go with a move, as in "Thank you. To the bridge!"."""

import re
from collections.abc import Callable
from contextlib import suppress

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import named
from solo_gm.parser.readings import Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.sentences import plain_words

MOST_PIECES = 6
_PIECES = re.compile(r"(?i)[.;!,]+ *| (?:and|then|but) ")
_FAREWELL = "farewell"
_COURTESIES = ("thanks", "apology", "greeting", _FAREWELL)
_WORD_WITH = re.compile(r"(?i)[\w' ]{0,24}\b(?:word|chat|natter) with ([\w' ]+)\W*")


def read(
    line: str, situation: Situation, reader: Callable[[str, Situation], Parsed]
) -> Reading | None:
    if situation.fighting or situation.closed:
        return None
    if hail := _a_word_with(line, situation):
        return hail
    pieces = [each for each in _PIECES.split(line) if each.strip()]
    if "?" in line or not 1 < len(pieces) <= MOST_PIECES:
        return None
    found = [_courtesies(plain_words(each), situation) for each in pieces]
    said = {name for each in found for name in each or ()}
    rest = ", ".join(piece for piece, each in zip(pieces, found, strict=True) if each is None)
    if said and rest:
        with suppress(Refusal):
            move = reader(rest, situation)
            if isinstance(move, Reading) and move.action.kind in (ActionKind.GO, ActionKind.LEAVE):
                return move
    leave = (e for e in situation.question.offers if e.kind is ActionKind.LEAVE)
    return next(map(Reading.of, leave), None) if _FAREWELL in said and not rest else None


def _courtesies(words: list[str], situation: Situation) -> set[str] | None:
    """The courtesies that the words come to, besides names. None if they say anything more."""
    names, left = set(), set(meaningful(words))
    for at in range(len(words)):
        for phrase, name in phrase_lists.starting("speech", words[at:]):
            if name in (*_COURTESIES, "politeness"):
                names.add(name)
                left -= {*words[at : at + len(phrase)]}
    left = left.difference(*(each.words for each in listeners.present(situation)))
    return None if left - {"i", "we", "you"} else names & {*_COURTESIES}


def _a_word_with(line: str, situation: Situation) -> Reading | None:
    wanted = _WORD_WITH.fullmatch(line)
    words = plain_words(wanted[1]) if wanted and "not" not in plain_words(line) else []
    who = named(words, listeners.present(situation)) if "about" not in words else None
    hails = (each for each in situation.question.offers if each.kind is ActionKind.TALK)
    return next((Reading.of(e) for e in hails if who and e.action.target == who.id), None)
