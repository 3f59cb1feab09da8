"""Lines with more than one move in them, which are played in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine.people.model import Matter
from solo_gm.parser import free_text
from solo_gm.parser.answering import long_answers
from solo_gm.parser.line import TypedLine
from solo_gm.parser.parts import LinePart, is_in_doubt, is_small_talk
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary

# These can be done on the way to something else.
_FIRST_MOVES = (Do.HANDLE, Do.DEED, Do.BUY, Do.SELL, Do.EAT, Do.REST, Do.SPARE, Do.OPEN)
_PARTING = (Do.GO, Do.LEAVE)


def read(text: str, situation: Situation) -> Parsed:
    """The line's first move, with the words for any that follow it."""
    if answer := long_answers.read(text, situation):
        return answer
    line = free_text.typed(text, situation)
    parts = free_text.parts_of(line)
    if situation.fighting:
        return _order_and_more(parts) or free_text.read_typed(line)
    try:
        whole = free_text.read_typed(line)
    except Refusal as refusal:
        if move := _in_spite_of(refusal, line, parts):
            return move
        raise
    if not isinstance(whole, Reading):
        return whole
    if whole.action.kind is Do.PLAN:
        return long_answers.as_a_yes(whole, line) or whole
    first = _with_the_other_wares(_first_move(parts, whole) or whole, line)
    _ask_about_what_is_skipped(parts, first, situation)
    return first


def _in_spite_of(refusal: Refusal, line: TypedLine, parts: Sequence[LinePart]) -> Reading | None:
    """The first move of a line that was refused or asked about only for having several."""
    offered = refusal.readings if isinstance(refusal, AskBack) else []
    shops = line.sense in ("buy", "sell") and not (line.main.hedged or line.enquires)
    ware = offered[0] if shops and offered and isinstance(offered[0], Reading) else None
    if ware and (several := _with_the_other_wares(ware, line)).left:
        return several
    first = _first_move(parts, None)
    if first and first.action in [each.action for each in offered if isinstance(each, Reading)]:
        return first
    # What stands against the whole line may only belong to where the heroes go first.
    way = parts[0] if parts and not (offered or is_in_doubt(parts[0], parts)) else None
    if way and way.sure and isinstance(way.reading, Reading) and way.kind is Do.GO:
        return replace(way.reading, left=_left(way, parts[1:]))
    return None


def _with_the_other_wares(move: Reading, line: TypedLine) -> Reading:
    """A purchase or a sale, with any others that the line lists after it left over."""
    offer, words = line.situation.question.offer_for(move.action), line.words
    if not (offer and offer.verb in ("buy", "sell")) or move.left or NEGATIONS & {*words}:
        return move
    listed = {b for a, b in pairwise(words) if a in ("a", "an", "the", "some", "those")}
    wares = (e for e in line.situation.candidates if (e.verb, e.kind) == (offer.verb, offer.kind))
    others = [
        each
        for each in wares
        if each.offers[0].action != move.action and listed.intersection(each.wording.nouns[-1:])
        if each.wording.nouns[-1] not in plain_words(move.command)
    ]
    if not others or "and" not in words:
        return move
    return replace(move, left=f"{offer.verb} {' and '.join(each.noun for each in others)}")


def _ask_about_what_is_skipped(
    parts: Sequence[LinePart], first: Reading, situation: Situation
) -> None:
    """Asks which comes first, if an earlier part of the line may be a deed to do first."""
    offer = situation.question.offer_for(first.action)
    if not (offer and offer.kind in (Do.GO, Do.DEED)) or situation.stage.obstacle:
        return
    earlier = takewhile(lambda each: each.guess.choice != offer.stem, parts)
    for part in earlier if any(each.guess.choice == offer.stem for each in parts) else ():
        deed = part.named
        acts = part.line.main.found and not (part.line.spoken or part.line.negated)
        another = deed and deed.kinds[-1] == "offer deed" and deed.choice != offer.stem
        if deed and deed.offered and acts and another:
            raise AskBack(say("parser.which_first"), [deed.offered(), first])


def _order_and_more(parts: Sequence[LinePart]) -> Reading | None:
    """An order called out in a fight, with the hero's own move left over."""
    orders = [e.reading for e in parts if e.sure and e.kind is Do.ORDER and e.line.called]
    own = [each for each in parts if not (each.line.called or each.line.spoken)]
    moves = any(each.guess.choice and each.line.clues["we lead"] for each in own)
    if len(orders) == 1 and isinstance(orders[0], Reading) and moves:
        return replace(orders[0], left=_words(own))
    return None


def _first_move(parts: Sequence[LinePart], whole: Reading | None) -> Reading | None:
    """The first of the parts' moves, up to the one that the `whole` line has been read as."""
    for at, part in enumerate(parts):
        later = parts[at + 1 :]
        if not (part.sure and later and isinstance(part.reading, Reading)):
            continue
        if whole and part.reading.action == whole.action:
            return replace(whole, left=_left(part, later) or whole.left)
        if _comes_first(part, later, whole) and not is_in_doubt(part, parts):
            return replace(part.reading, left=_words(later), others=())
    return None


def _comes_first(part: LinePart, later: Sequence[LinePart], whole: Reading | None) -> bool:
    if part.line.situation.stage.obstacle:
        return False  # what is picked up there is likelier part of a plan
    parting = whole is not None and whole.action.kind in _PARTING
    if part.kind is Do.TALK:  # to whom the rest is said
        return not parting and not part.line.spoken and any(e.line.enquires for e in later)
    if isinstance(part.reading, Reading) and part.reading.action.option == Matter.THANKS:
        return whole is not None and whole.action.kind is Do.GO
    return part.kind in _FIRST_MOVES and not part.line.spoken and not part.line.enquires


def _left(part: LinePart, later: Sequence[LinePart]) -> str:
    """The words for the moves after this one, without what only goes with it."""
    if part.kind in (Do.TALK, Do.OPEN) and any(e.line.enquires or not e.line.spoken for e in later):
        return _words(later)
    return _words([each for each in later if not each.line.enquires and _is_a_move(each, part)])


def _is_a_move(part: LinePart, after: LinePart) -> bool:
    """Whether it is a move now, or has the verb of one that may be open by then."""
    if part.reading == after.reading or (part.kind is Do.LEAVE and after.kind is Do.GO):
        return False
    if part.sure and not is_small_talk(part.reading):
        return part.kind not in (Do.TALK, Do.PLAN)
    sense = vocabulary().senses.get(part.line.sense)
    likely = part.named is part.guess and part.guess.choice != after.guess.choice
    return (
        bool(likely or (sense and sense.verb != "try" and not sense.manner))
        and not part.line.spoken
    )


def _words(parts: Sequence[LinePart]) -> str:
    texts = [each.line.text for each in parts]
    return " ".join([*(f"{e}." if e[-1].isalnum() else e for e in texts[:-1]), *texts[-1:]])
