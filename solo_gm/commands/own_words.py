"""Telling the player's own words, which the book keeps, from a number or a bare command."""

import re
from collections.abc import Sequence
from contextlib import suppress

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital
from solo_gm.core.words import all_words_match, tokens, words_of
from solo_gm.engine.improvise.model import Aim
from solo_gm.parser.answering import answers
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.scenario.tags import Approach

_ATTEMPT = "try to "
_PROSE = re.compile(r'(?i)^i\b|["“”]|[.!?]$')  # a sentence, or somebody speaking
_BID = re.compile(r"(?i)attack(?: \S+){1,3} \d+")  # by whichever of the foe's names
_RESTATING = re.compile(r"(?i)^(?:\w+[,.] )?i (?:meant?|said)\b|\bi meant?\W*$")
_FRAMING = ("try", "ask", "oracle", "gm", "dm")
_PLAN_TERMS = frozenset({*Aim, *Approach})


def of(line: str, reading: Reading, situation: Situation) -> str:
    """The line, if it says more than which move to play. Otherwise nothing."""
    is_colour = reading.action.kind is ActionKind.COLOUR  # which has no other words
    if not is_colour and (_only_picks(line, situation) or _is_a_bare_command(line, reading)):
        return ""
    return capital(line.removeprefix(_ATTEMPT)) if line.startswith(_ATTEMPT) else line


def answers_question(line: str, outcome: Parsed | AskBack, situation: Situation) -> bool:
    """Whether the line only answers what the GM asked back, so that an earlier one is the move.

    The `outcome` is what came of the line: a move, or a further question.
    """
    if (doubt := situation.doubt) is None:
        return False
    readings = _moves(outcome.readings if isinstance(outcome, AskBack) else [outcome])
    short = len(words_of(line)) < 2 or _only_picks(line, situation)
    if not readings:  # "How much?" has none
        return short
    short |= not doubt.aside and any(_is_a_bare_command(line, each) for each in readings)
    short |= not doubt.aside and bool(_RESTATING.search(line))
    return short and any(_was_asked_about(each, doubt) for each in readings)


def names_another_place(line: str, reading: Reading) -> bool:
    """Whether a move goes somewhere other than the place that the line asked for by name."""
    names = [word for word in re.findall(r"(?<=[a-z] )[A-Z]\w+", line) if word != "The"]
    going = reading.action.kind in (ActionKind.GO, ActionKind.TRAVEL)
    return (
        going
        and bool(names)
        and not any(all_words_match(words_of(n), reading.command) for n in names)
    )


def _moves(readings: Sequence[Parsed]) -> list[Reading]:
    return [each for each in readings if isinstance(each, Reading)]


def _was_asked_about(reading: Reading, doubt: AskBack) -> bool:
    """Whether it is one of the question's readings, perhaps with its means or amount added."""
    actions = (reading.action, *(each.action for each in _moves(doubt.readings)))
    meant, *offered = ((each.kind, each.target, each.option, each.approach) for each in actions)
    return meant in offered or bool(doubt.stem and reading.command.startswith(doubt.stem))


def _only_picks(line: str, situation: Situation) -> bool:
    """Whether the line is a number, a yes or a no, "again" or the like."""
    words = plain_words(line)
    if all(map(str.isdecimal, words)) or answers.repeats(words):
        return True
    asked_back = bool(situation.doubt and not situation.doubt.aside)
    if answers.agrees(words, asked_back) is not None:
        return True
    with suppress(Refusal):
        return bool(answers.picked(words, situation) or answers.left_to_the_gm(words, situation))
    return True  # it was a pick, of something that is not on this menu


def _is_a_bare_command(line: str, reading: Reading) -> bool:
    """Whether the line has one word, or only words of the command."""
    kind, said = reading.action.kind, tokens(line)
    if kind is ActionKind.PLAN:
        return not said[1:] or (said[0] == "plan" and said[1] in _PLAN_TERMS)
    if line.casefold() == reading.command.casefold() or _BID.fullmatch(line):
        return True
    if _PROSE.search(line) and not (kind is ActionKind.ORACLE and said[0] in _FRAMING):
        return False
    words = [word for word in words_of(line) if not word.isdecimal()]
    added = [word for word in words if not answers.agrees([word]) and word not in _FRAMING]
    alone = sum(not word.isdecimal() for word in said) < 2
    return alone or all_words_match(added, reading.command)
