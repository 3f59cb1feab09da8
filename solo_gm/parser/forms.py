"""Verbs whose words the rules read for themselves, such as `cast`."""

import re
from collections.abc import Sequence

from solo_gm.core.words import tokens
from solo_gm.parser.fallback import spelt_out
from solo_gm.parser.situation import AskBack, Reading, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.implied import implied
from solo_gm.parser.vocabulary import vocabulary

_CHATTER = ("ooc", "npc", "lol", "omg", "wtf")
_SPELL_LENGTH = 3


def read(line: str, meant: Sequence[Clause], situation: Situation) -> Reading | None:
    for form in situation.question.forms:
        for action in meant:
            if form.verb == "cast" and "cast" in action.senses:
                return _cast(action, line, situation)
            if form.verb in action.forms:
                return Reading(" ".join([form.verb, *action.rest]))
        if form.verb == "cast" and meant and (name := _in_capitals(line, situation)):
            return _cast(implied("cast", tokens(line[name.start() :])), line, situation)
    return None


def _in_capitals(line: str, situation: Situation) -> re.Match[str] | None:
    """A spell's name needs no verb, but "RUN" is only somebody shouting."""
    name = re.search(r"\b[A-Z]{3}\b", line)
    word = name[0].casefold() if name else ""
    shouted = line.isupper() and (len(line) > _SPELL_LENGTH or vocabulary().has(word))
    offered = any(aim.verb == "cast" and word in aim.wording.nouns for aim in situation.aims)
    ordinary = word in _CHATTER or (word in situation.known and not offered)
    return None if shouted or ordinary else name


def _cast(action: Clause, line: str, situation: Situation) -> Reading:
    """A name is never mended, but in a fight a wrong one costs the action: so no guesses."""
    words = [w for w in action.rest if w not in ("spell", "a", "the", "my", "her", "his", "one")]
    if not words or words[0] not in action.content or situation.sight(words[:1]):
        return Reading("cast")
    # The target may have come before the name, as in "heal Edric with DOC".
    target = None if words[1:] else situation.sight(tokens(line))
    command = f"cast {spelt_out(words, situation)}"
    command += f" on {target.name}" if target and target.alive else ""
    if len(words[0]) == _SPELL_LENGTH or words[0].upper() in line.split():
        return Reading(command)
    command = command.replace(f" {words[0]}", f" {words[0].upper()}", 1)  # in capitals, it is meant
    raise AskBack("A spell's name has three letters. Say that one anyway?", [command], command)
