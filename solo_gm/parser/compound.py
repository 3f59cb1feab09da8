"""Lines in several parts: two moves, or one move with a courtesy or a flourish beside it."""

import re
from contextlib import suppress
from dataclasses import replace

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful, words_of
from solo_gm.parser import answers, free_text
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

LONGEST = 160  # characters of a line whose parts are read one by one
_THEN = re.compile(r"(?i),? (?:and then|then|and) |[.;] +")
_JOINT = re.compile(r"(?i)(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)[,.!;]+ +(?:and |then )*| and (?:then )?)")
_SO_THAT = re.compile(r"(?i),? (?:so|because|in order to) ")
_FIRST_MOVES = (Do.HANDLE, Do.DEED, Do.BUY, Do.EAT, Do.LEAVE, Do.SPARE)
_NO_MOVES = (Do.COLOUR, Do.ASK, Do.ORACLE)
_ADDRESS = {"sir", "madam", "friend", "friends", "all", "everyone", "lads", "kindly", "politely"}
_KNOCKS = (["knock"], ["knock", "door"])


def read(line: str, situation: Situation) -> Parsed:
    """The line in plain words, as a whole or by its parts."""
    if '"' in line or len(line) > LONGEST:
        return free_text.read(line, situation)
    ways = (_answer_and_more, _after_a_courtesy, _first_of_two)
    if found := next(filter(None, (way(line, situation) for way in ways)), None):
        return found
    try:
        whole = free_text.read(line, situation)
    except AskBack as asked:
        part = _telling_part(line, situation)
        if part and part in asked.readings[: 2 if part.action.kind is Do.GO else 1]:
            return part
        raise
    said = isinstance(whole, Reading) and whole.action.kind is Do.ASK
    if said and situation.allies.issuperset(plain_words(_JOINT.split(line)[-1])):
        # "North, Lark" is no remark to her.
        part = _telling_part(line, situation)
        return part if part and part.action.kind is Do.GO else whole
    idle = isinstance(whole, Reading) and whole.action.kind is Do.COLOUR
    planned = isinstance(whole, Reading) and whole.action.kind is Do.PLAN
    if idle or (planned and not (situation.stage.obstacle or situation.fighting)):
        part = _telling_part(line, situation)
        return part if part and part.action.kind in (Do.DEED, Do.AID) else whole
    return whole


def _move(text: str, situation: Situation) -> Reading | None:
    """The choice that the words make by themselves, if any."""
    with suppress(Refusal):
        found = _first_of_two(text, situation) or free_text.read(text, situation)
        if isinstance(found, Reading) and situation.question.offer_for(found.action):
            return None if found.action.kind in _NO_MOVES else found
    return None


def _is_hedged(text: str) -> bool:
    return "?" in text or vocabulary().any_is_a(plain_words(text), "DOUBT")


def _answer_and_more(line: str, situation: Situation) -> Parsed | None:
    """A yes or a no that goes on. What follows a no is played instead, if it is a move."""
    yes, rest = answers.opening(line)
    if yes is None or _is_hedged(rest) or not situation.closed:
        return None
    if (answer := answers.yes_or_no(yes, situation.question)) is None:
        return None
    try:
        more = free_text.read(rest, situation)
    except AskBack as asked:
        moves = [each for each in asked.readings if isinstance(each, Reading)]
        attacks = [each for each in moves if each.action.kind is Do.ATTACK]
        if attacks and not yes:
            asked.readings = list(attacks)
            raise
        return answer
    except Refusal:
        return answer
    if not isinstance(more, Reading) or more.action.kind in (*_NO_MOVES, answer.action.kind):
        return answer
    return None if yes or more.action.kind is Do.ACCEPT else more


def _is_a_courtesy(text: str) -> bool:
    book, words = vocabulary(), [word for word in plain_words(text) if word not in ("i", "we")]
    size = book.lead(words, book.courtesies)
    brief = size and len(meaningful(words[size:])) < 4
    return bool(brief) or meaningful(words) in _KNOCKS


def _is_a_name(text: str, situation: Situation) -> bool:
    names = {word for each in situation.entities if each.alive for word in each.words}
    return set(plain_words(text)) <= names | _ADDRESS


def _after_a_courtesy(line: str, situation: Situation) -> Reading | None:
    """The move in a line such as "Much obliged. To the bridge!". Thanks are given first."""
    start, polite = 0, []
    for joint in _JOINT.finditer(line):
        part = line[start : joint.start()]
        if _is_a_courtesy(part):
            polite.append(part)
        elif not _is_a_name(part, situation):
            break
        start = joint.end()
    rest = line[start:]
    if not polite or _is_hedged(line) or _is_a_courtesy(rest) or _is_a_name(rest, situation):
        return None
    if (move := _move(rest, situation)) is None:
        return None
    if move.action.kind in (Do.GO, Do.LEAVE) and "thank" in plain_words(polite[0]):
        with suppress(Refusal):
            thanks = free_text.read(polite[0], situation)
            if isinstance(thanks, Reading) and thanks.action.kind is Do.ASK:
                return replace(thanks, left=rest, others=())
    return move


def _first_of_two(line: str, situation: Situation) -> Reading | None:
    """The first move of a line such as "take the key and go north", with the rest left over."""
    first, *others = _THEN.split(line, maxsplit=1)
    if not others or situation.fighting or len(words_of(first)) > 4:
        return None
    rest = others[0]
    starts_a_move = vocabulary().find([word for word in plain_words(rest) if word != "i"])
    with suppress(Refusal):
        reading = free_text.read(first, situation)
        # At an obstacle, what is picked up is likelier part of a plan.
        if not isinstance(reading, Reading) or situation.stage.obstacle:
            return None
        if reading.action.kind is Do.LEAVE and _is_a_courtesy(rest):
            return reading
        verb = reading.command.partition(" ")[0]
        if verb in ("buy", "sell") and plain_words(rest)[:1] in (["the"], ["a"], ["an"], ["some"]):
            return replace(reading, left=f"{verb} {rest}")
        if starts_a_move and reading.action.kind in _FIRST_MOVES:
            return replace(reading, left=rest)
    return None


def _telling_part(line: str, situation: Situation) -> Reading | None:
    """The choice that the line ends with, or the option that it starts by picking."""
    line, *purpose = _SO_THAT.split(line, maxsplit=1)
    every = _JOINT.split(line)
    # In a fight, a companion's name says whose move it is.
    parts = [each for each in every if situation.fighting or not _is_a_name(each, situation)]
    if not parts or not (every[1:] or purpose) or _is_hedged(" ".join([line, *purpose])):
        return None
    first = _move(parts[0], situation) if situation.closed else None
    if first and first.action.kind is Do.CHOOSE:
        return first
    denied = not {"not", "never", "no"}.isdisjoint(plain_words(line))
    last = None if denied else _move(parts[-1], situation)
    # The rest of the line may say how much, or with what.
    alone = last and not any(
        e.action == last.action and e.manner for e in situation.question.offers
    )
    return last if last and alone and last.action.amount is None else None
