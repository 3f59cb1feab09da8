"""Reading a question for the oracle into an action, with whatever already answers it."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind, EarlierRoll, OracleFinding, OracleQuery
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure.shown import TextPassage
from solo_gm.engine.stage import Stage
from solo_gm.parser.oracle import claims, from_rolls, from_text, questions
from solo_gm.parser.oracle.knowledge import Knowledge, Settled
from solo_gm.parser.oracle.questions import OracleQuestion

MAX_QUESTION = 500  # characters; the world keeps each that is rolled for


def read(text: str, stage: Stage) -> Action:
    question = questions.read(text)
    if len(question.text) > MAX_QUESTION:
        raise Refusal(say("tools.question_too_long", most=MAX_QUESTION))
    return _action(question, Knowledge(stage))


def _action(question: OracleQuestion, known: Knowledge) -> Action:
    about = known.meant_by_pronoun(question.core)
    query = replace(question.query, about=about)
    if question.alternatives:
        query = _choice(question, query, known)
    elif question.spark:
        query = replace(query, settled=known.open_ended(question.core, about, question.spark))
    else:
        query = replace(query, settled=known.yes_or_no(question.core, about))
    if not (query.settled or about):
        query = replace(query, settled=from_rolls.word_for_word(question, known.rolls, known.place))
    return Action(ActionKind.ORACLE, text=question.text, details=query)


def _choice(question: OracleQuestion, query: OracleQuery, known: Knowledge) -> OracleQuery:
    """The alternative that is known to hold, or else those that are left for the dice."""
    if not question.alternatives[0].question:
        return replace(query, settled=from_rolls.pick(question, known.rolls, known.place))
    found = {
        each.label: _as_finding(known.yes_or_no(each.question, query.about), known)
        for each in question.alternatives
    }
    settled = {label: each for label, each in found.items() if each}
    if holds := [label for label, each in settled.items() if each.answer == "yes"]:
        return replace(query, settled=replace(settled[holds[0]], answer=holds[0]))
    left = tuple(label for label in found if label not in settled)
    if unsure := [each for each in settled.values() if not each.answer]:
        return replace(query, settled=unsure[0])
    if not left:
        return replace(query, settled=next(iter(settled.values())))
    return replace(query, alternatives=left)


def _as_finding(settled: Settled, known: Knowledge) -> OracleFinding | None:
    if not isinstance(settled, EarlierRoll):
        return settled
    rolled = known.rolls[settled.index]
    yes = rolled.yes != settled.opposite
    return OracleFinding("yes" if yes else "no", "earlier", rolled.question)


def with_screen(action: Action, screen: Sequence[str], stage: Stage) -> Action:
    """The question read again, if anything lately on the screen bears on it.

    The state has no record of a look, nor of the GM's own lines about the town or a fight.
    """
    query, question = action.details, questions.shape(action.text)
    assert isinstance(query, OracleQuery)
    asked = claims.asked(f"{query.about} {question.core}" if query.about else question.core)
    if not from_text.mention(asked, [TextPassage(paragraph) for paragraph in screen], ""):
        return action
    return _action(replace(question, chance=query.chance), Knowledge(stage, screen))
