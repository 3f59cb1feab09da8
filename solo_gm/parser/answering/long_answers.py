"""A yes, a no or a pick that goes on, as in "The first one. We crawl."."""

from dataclasses import replace

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.core.text import ORDINALS
from solo_gm.parser import free_text
from solo_gm.parser.answering import answers
from solo_gm.parser.line import TypedLine
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words, sentences
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary

_NO_MOVES = (Do.COLOUR, Do.ASK, Do.ORACLE)


def read(line: str, situation: Situation) -> Parsed | None:
    return _pick_and_more(line, situation) or _answer_and_more(line, situation)


def _pick_and_more(line: str, situation: Situation) -> Parsed | None:
    """The reading that the line starts by picking, of those that the GM has asked about."""
    doubt, said = situation.doubt, sentences(line)
    if (
        not (doubt and doubt.readings and said)
        or "?" in line
        or not said[0].parts[1:] + tuple(said[1:])
    ):
        return None
    first, words = said[0].parts[0], plain_words(line)
    if NEGATIONS.intersection(words) or vocabulary().any_is_a(words, "DOUBT", "SPENDABLE"):
        return None
    agrees = not doubt.aside and answers.agrees(first, awaited=True) and not words[len(first) + 3 :]
    picked = doubt.readings[0] if agrees else None
    if not picked and first[-1] in ("one", *ORDINALS):
        picked = answers.picked(first, situation)
    return None if isinstance(picked, Reading) and picked.incomplete else picked


def _answer_and_more(line: str, situation: Situation) -> Parsed | None:
    """A yes or a no that goes on. What follows a no is played instead, if it is a move."""
    said, words = sentences(line), plain_words(line)
    aloud = situation.stage.adventure.plan and all(each.spoken for each in said)
    heard = {answers.agrees(part, awaited=True) for each in said for part in each.parts if aloud}
    more_to_it = "?" in line or vocabulary().any_is_a(words, "DOUBT", "SPENDABLE")
    if heard - {None} == {True} and not (more_to_it or NEGATIONS.intersection(words)):
        return answers.yes_or_no(True, situation.question)
    yes, rest = answers.opening(line)
    hedged = "?" in rest or vocabulary().any_is_a(plain_words(rest), "DOUBT")
    if yes is None or hedged or not situation.closed:
        return None
    if (answer := answers.yes_or_no(yes, situation.question)) is None:
        return None
    deeds = [each.text for each in said if not each.spoken]
    if not yes and line.startswith('"') and deeds and situation.stage.adventure.plan:
        return replace(answer, left=" ".join(deeds))  # the no is said, and something else is done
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


def as_a_yes(plan: Reading, line: TypedLine) -> Reading | None:
    """A yes to the ruling that waits, if the line agrees and only says the plan again."""
    waiting, action = line.situation.stage.adventure.plan, plan.action
    same = waiting and waiting.approach == action.approach and {*action.means} <= {*waiting.means}
    agrees = any(answers.agrees(part, awaited=True) for each in line.said for part in each.parts)
    return answers.yes_or_no(True, line.situation.question) if same and agrees else None
