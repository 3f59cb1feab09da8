"""Lines with more than one move in them, which are played in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.errors import Refusal
from solo_gm.core.text import ORDINALS
from solo_gm.datafiles.messages import say
from solo_gm.engine.people.model import Matter
from solo_gm.parser import free_text
from solo_gm.parser.answering import answers
from solo_gm.parser.line import TypedLine
from solo_gm.parser.parts import LinePart, is_in_doubt, is_small_talk
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import plain_words, sentences
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary

# These can be done on the way to something else.
_FIRST_MOVES = (Do.HANDLE, Do.DEED, Do.BUY, Do.SELL, Do.EAT, Do.REST, Do.SPARE, Do.OPEN)
_NO_MOVES = (Do.COLOUR, Do.ASK, Do.ORACLE)
_PARTING = (Do.GO, Do.LEAVE)


def read(text: str, situation: Situation) -> Parsed:
    """The line's first move, with the words for any that follow it."""
    if answer := _pick_and_more(text, situation) or _answer_and_more(text, situation):
        return answer
    line = free_text.typed(text, situation)
    parts = free_text.parts_of(line)
    if situation.fighting:
        return _order_and_more(parts) or free_text.read_typed(line)
    try:
        whole = free_text.read_typed(line)
    except Refusal as refusal:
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
        raise
    if not isinstance(whole, Reading):
        return whole
    if whole.action.kind is Do.PLAN:
        return _as_a_yes(whole, line) or whole
    first = _with_the_other_wares(_first_move(parts, whole) or whole, line)
    _ask_about_what_is_skipped(parts, first, situation)
    return first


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


def _pick_and_more(line: str, situation: Situation) -> Parsed | None:
    """The answer to the GM's question in a line such as "The first one. We crawl."."""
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
