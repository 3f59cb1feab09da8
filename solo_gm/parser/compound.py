"""Lines with more than one move in them, which are played in order."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.engine.people.model import Matter
from solo_gm.parser import answers, free_text
from solo_gm.parser.line import TypedLine
from solo_gm.parser.parts import LinePart, is_small_talk
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

# These can be done on the way to something else.
_FIRST_MOVES = (Do.HANDLE, Do.DEED, Do.BUY, Do.SELL, Do.EAT, Do.SPARE, Do.OPEN)
_NO_MOVES = (Do.COLOUR, Do.ASK, Do.ORACLE)
_PARTING = (Do.GO, Do.LEAVE)


def read(text: str, situation: Situation) -> Parsed:
    """The line's first move, with the words for any that follow it."""
    if answer := _answer_and_more(text, situation):
        return answer
    line = free_text.typed(text, situation)
    # At an obstacle, what is picked up is likelier part of a plan.
    parts = [] if situation.fighting or situation.stage.obstacle else free_text.parts_of(line)
    try:
        whole = free_text.read_typed(line)
    except Refusal as refusal:
        offered = refusal.readings if isinstance(refusal, AskBack) else []
        first = _first_move(parts, None)
        if first and first.action in [each.action for each in offered if isinstance(each, Reading)]:
            return first
        raise
    if not isinstance(whole, Reading):
        return whole
    if whole.action.kind is Do.PLAN:
        return _as_a_yes(whole, line) or whole
    return _first_move(parts, whole) or whole


def _as_a_yes(plan: Reading, line: TypedLine) -> Reading | None:
    """A yes to the ruling that waits, if the line agrees and only says the plan again."""
    waiting, action = line.situation.stage.adventure.plan, plan.action
    same = waiting and waiting.approach == action.approach and {*action.means} <= {*waiting.means}
    agrees = any(answers.agrees(part, awaited=True) for each in line.said for part in each.parts)
    return answers.yes_or_no(True, line.situation.question) if same and agrees else None


def _first_move(parts: Sequence[LinePart], whole: Reading | None) -> Reading | None:
    """The first of the parts' moves, up to the one that the `whole` line has been read as."""
    for at, part in enumerate(parts):
        later = parts[at + 1 :]
        if not (part.sure and later and isinstance(part.reading, Reading)):
            continue
        if whole and part.reading.action == whole.action:
            return replace(whole, left=_left(part, later) or whole.left)
        if _comes_first(part, later, whole) and not any(map(_is_hedged, parts)):
            return replace(part.reading, left=_words(later), others=())
    return None


def _comes_first(part: LinePart, later: Sequence[LinePart], whole: Reading | None) -> bool:
    parting = whole is not None and whole.action.kind in _PARTING
    if part.kind is Do.TALK:  # to whom the rest is said
        return not parting and not part.line.spoken and any(e.line.enquires for e in later)
    if isinstance(part.reading, Reading) and part.reading.action.option == Matter.THANKS:
        return whole is not None and whole.action.kind is Do.GO
    return part.kind in _FIRST_MOVES and not part.line.spoken and not part.line.enquires


def _left(part: LinePart, later: Sequence[LinePart]) -> str:
    """The words for the moves after this one, without what only goes with it."""
    if part.kind is Do.ASK:
        later = [each for each in later if not each.line.enquires]
    asked = part.kind in (Do.TALK, Do.OPEN) and any(each.line.enquires for each in later)
    moves = [each for each in later if _is_a_move(each, part)]
    return _words(later if asked else moves)


def _is_a_move(part: LinePart, after: LinePart) -> bool:
    """Whether it is a move now, or has the verb of one that may be open by then."""
    if part.reading == after.reading or (part.kind is Do.LEAVE and after.kind is Do.GO):
        return False
    if part.sure and not is_small_talk(part.reading):
        return part.kind not in (Do.TALK, Do.PLAN)
    sense = vocabulary().senses.get(part.line.sense)
    return bool(sense and sense.verb != "try" and not (sense.manner or part.line.spoken))


def _words(parts: Sequence[LinePart]) -> str:
    texts = [each.line.text for each in parts]
    return " ".join([*(f"{e}." if e[-1].isalnum() else e for e in texts[:-1]), *texts[-1:]])


def _is_hedged(part: LinePart) -> bool:
    line: TypedLine = part.line
    return not line.spoken and vocabulary().any_is_a(line.words, "DOUBT")


def _answer_and_more(line: str, situation: Situation) -> Parsed | None:
    """A yes or a no that goes on. What follows a no is played instead, if it is a move."""
    yes, rest = answers.opening(line)
    hedged = "?" in rest or vocabulary().any_is_a(plain_words(rest), "DOUBT")
    if yes is None or hedged or not situation.closed:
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
