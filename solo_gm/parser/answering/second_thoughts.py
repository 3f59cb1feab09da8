"""Reading a new move that is typed while a ruling waits. To play it gives the ruling up."""

import re
from dataclasses import replace

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.parser import compound
from solo_gm.parser.answering import answers
from solo_gm.parser.line import TypedLine, typed_line
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.vocabulary import vocabulary

_NO_MOVES = (Do.COLOUR, Do.ASK, Do.ORACLE, Do.WAIT, Do.ORDER)
_ANSWERING = frozenset({"accept", "decline", "use"})


def read(line: str, situation: Situation) -> Reading | None:
    plan = situation.stage.adventure.plan
    if plan is None or situation.question.topic != "plan":
        return None
    yes, rest = answers.opening(line)
    if yes or not re.search(r"\w \w", rest) or _is_about_the_ruling(typed_line(rest, situation)):
        return None
    try:
        move = compound.read(rest, _without_the_ruling(situation))
    except AskBack as asked:
        moves = [each for each in asked.readings if isinstance(each, Reading)]
        attacks = moves and all(each.action.kind is Do.ATTACK for each in moves)
        if asked.stem or attacks:
            raise
        return None
    except Refusal:
        return None
    if not isinstance(move, Reading) or move.action.kind in _NO_MOVES:
        return None
    # To say the plan again is not to give it up.
    again = move.action.kind is Do.PLAN and move.action.approach == plan.approach
    return None if again and yes is None else move


def _is_about_the_ruling(line: TypedLine) -> bool:
    """Whether the line answers the ruling, asks about it, or says what to spend on it."""
    moves = line.sense in ("attack", "flee")
    spends = vocabulary().any_is_a(line.words, "SPENDABLE") and not moves
    answering = not _ANSWERING.isdisjoint(line.main.senses[:1]) and not line.object
    return bool(spends or answering or line.questions or line.negated or not line.main.verb)


def _without_the_ruling(situation: Situation) -> Situation:
    game, content = situation.stage.game, situation.stage.content
    game = replace(game, adventure=replace(game.adventure, plan=None))
    return replace(situation, stage=Stage(game, content), question=step.question(game, content))
