"""Telling a tool's command, such as `roll 2d6`, from a deed that starts the same way."""

import re

from solo_gm.core import dice
from solo_gm.core.words import words_of
from solo_gm.parser.oracle import questions
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import WH, plain_words
from solo_gm.parser.tools import table_rolls
from solo_gm.parser.vocabulary import vocabulary

_ROLL = re.compile(
    r"(?:(?:(?:can |could )?i(?:'ll| will)? |let me |let's |please )?"
    r"/?r(?:oll)? (?:me )?(?:an? )?)?"
    r"(?P<dice>.*#.*|.+?)(?: (?:for|to|please)\b.*|[.?])?",
    re.IGNORECASE,
)
_TABLE = re.compile(r"roll (?:(?:on|table) (?:the )?(.+?)(?: table)?|([^\W\d]\S*))", re.IGNORECASE)
_NOTE = re.compile(
    r"(?:/remember|/note|note to self|make a note|take a note|write down|jot down|note down|note)\b"
    r"(?: that\b)?[:,]? *(?P<text>.*)",
    re.IGNORECASE,
)
# With odds after it, such a question is for the oracle even in a talk.
_ASKS_OF_THE_WORLD = re.compile(r"(?i)(is|are|was|were|does|did|has|will) (?!you\b)[^?]*\? *\S")
_SHAPES = {
    "set": re.compile(
        r"$|(title|dice|memory|xp|(the )?difficulty|names|places|complications)\b"
        r"|(.* )?pronouns?\b|.*\d\.?$"
    ),
    "add": re.compile(r"$|(an? )?(person|place|thread|item)\b"),
    "remove": re.compile(r"item\b"),
    "forget": re.compile(r"(?!(it|that|about|this)\b)"),
    "roll": re.compile(r"$|\S*\d"),
}


def tool_line(line: str, situation: Situation) -> str:
    """The line with a tool's own verb first, or nothing if it is not for a tool."""
    if (rolled := _ROLL.fullmatch(line[:300])) and dice.looks_like_dice(rolled["dice"]):
        return f"roll {rolled['dice']}"
    if for_a_table := table_rolls.tool_line(line[:500], situation):
        return for_a_table
    idiom = vocabulary().find(plain_words(line[:100]))  # such as "roll away"
    if (table := _TABLE.fullmatch(line[:500])) and not (idiom and idiom.length > 1 and table[2]):
        return f"roll on {table[1] or table[2]}"
    if note := _NOTE.fullmatch(line):
        return f"note {note['text']}".strip()
    first, _, rest = line.partition(" ")
    verb = first.casefold().rstrip(":,")
    if verb in ("ask", "oracle"):
        return _ask(rest, situation, plainly=verb == "oracle")
    if _ASKS_OF_THE_WORLD.match(line) and questions.split_odds(line)[0] is not None:
        return f"ask {line}"
    # At a question that takes any words, "forget me not" may well be the answer.
    if verb == "forget" and situation.question.free:
        return ""
    return f"{verb} {rest}".strip() if verb in _SHAPES and _SHAPES[verb].match(rest.lower()) else ""


def _ask(text: str, situation: Situation, plainly: bool) -> str:
    """The line as a question for the oracle, or "" if it is for a person, as "ask Orla" is."""
    question = re.sub(r"(?i)^(the )?(oracle|gm|dm)\b[:,]? *", "", text)
    first = "".join(plain_words(question)[:1])
    if plainly or question != text or first in questions.AUXILIARIES or not first:
        return f"ask {question}".strip()
    if questions.split_odds(question)[0] is not None:
        return f"ask {question}".strip()
    deeds = [offer.label for offer in situation.question.offers if offer.label.startswith("ask ")]
    for_a_deed = any(set(words_of(text)) <= set(words_of(deed)) for deed in deeds)
    if for_a_deed or first in ("about", "for", "around", "to", "after"):
        return ""
    entity = situation.entity(words_of(text)[:2])
    if first in (*WH, "if", "whether"):
        return (
            ""
            if situation.talking and (first not in WH or not text.endswith("?"))
            else f"ask {question}"
        )
    asks = text.endswith("?") or questions.shape(text).alternatives
    return "" if (entity and entity.alive) or not asks else f"ask {question}"
