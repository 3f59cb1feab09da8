"""When a line is said to a person, and not played as one of the offers."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import Entity
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer
from solo_gm.datafiles.messages import say
from solo_gm.engine.people.model import Matter
from solo_gm.parser import queries
from solo_gm.parser.match import evidence
from solo_gm.parser.match.matching import TWICE_NAMED, Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.plans import precedence
from solo_gm.parser.readings import AskBack, Parsed, Reading, View
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import companions, listeners, matters, requests
from solo_gm.parser.syntax.clauses import find_clauses
from solo_gm.parser.syntax.sentences import Sentence, all_words

MOST_OFFERED = 5
_TRADING = (ActionKind.BUY, ActionKind.SELL, ActionKind.PAY, ActionKind.BORROW, ActionKind.BEGIN)
_ANYBODY_KNOWS = (Matter.SELF, Matter.ADVICE, Matter.NEWS)


def read(said: Sequence[Sentence], found: Sequence[Match], situation: Situation) -> Parsed | None:
    """The line as said to somebody, unless it is better taken for an offer or a view."""
    if to_a_companion := companions.read(said, situation):
        return to_a_companion
    words = all_words(said)
    best = next((each for each in found if each.sure and each.candidate.offers), None)
    left = evidence.unexplained(words, best) if best else words
    only_hails = (
        best and best.candidate.hails and (listeners.questions(said) or best.verb < VerbMatch.SAME)
    )
    if best and not left and not only_hails:
        return None
    plain = best and best.hits >= TWICE_NAMED and evidence.is_enough(words, best, situation)
    if not plain and (request := requests.read(said, situation)):
        return request
    if best and not left and not listeners.questions(said):
        return None
    if not (plain and left[:1]) and (parting := _parting(said, found, situation)):
        return Reading.of(parting)
    if not listeners.is_addressed(said, situation) or _is_an_offer(
        said, found, best, left, situation
    ):
        return None
    asks = listeners.questions(said)
    if asks and _is_of_the_world(said, found, situation):
        return None
    if situation.stage.obstacle and (
        precedence.is_a_plan(said, situation) or not (asks or words[0] in ("ask", "greet", "thank"))
    ):
        return None  # what is told to whoever is in the way is a plan
    return (_about_the_game(said, situation) if asks else None) or to_somebody(
        said, found, situation
    )


def _is_of_the_world(
    said: Sequence[Sentence], found: Sequence[Match], situation: Situation
) -> bool:
    """Whether it is a question such as "Is it going to rain?", which the oracle is for."""
    last, who = said[-1], listeners.listening(situation)
    if (
        last.gist[:2] not in (["is", "it"], ["does", "it"], ["will", "it"])
        or last.spoken
        or not who
    ):
        return False
    theirs = (
        last.to_you or listeners.named_outright(said, situation) or any(e.likeness for e in found)
    )
    return not theirs and {Matter.LOOKS}.issuperset(matters.matters_in(said))


def _parting(
    said: Sequence[Sentence], found: Sequence[Match], situation: Situation
) -> Offer | None:
    """The offer to end the talk, if the line takes its leave and names nowhere to go."""
    leave = next((o for o in situation.question.menu if o.kind is ActionKind.LEAVE), None)
    goes = any(name == "farewell" for name, _ in listeners.intents(said))
    named = (
        e
        for e in found
        if e.sure and e.hits >= POINTED and e.candidate.kind is not ActionKind.LEAVE
    )
    return leave if goes and not (listeners.questions(said) or any(named)) else None


def _is_an_offer(
    said: Sequence[Sentence],
    found: Sequence[Match],
    best: Match | None,
    left: Sequence[str],
    situation: Situation,
) -> bool:
    traded = [e for e in found if e.hits >= POINTED and e.candidate.kind in _TRADING]
    asks = listeners.questions(said)
    of_a_job = not listeners.named_outright(said, situation)
    if any(
        of_a_job if e.candidate.kind is ActionKind.BEGIN else e.plausible and not asks
        for e in traded
    ):
        return True
    if best is None or best.candidate.hails:
        return False
    return (best.hits >= TWICE_NAMED and not left[3:]) or (
        not left[2:] and (best.hits >= POINTED or not best.candidate.topic)
    )


def _about_the_game(said: Sequence[Sentence], situation: Situation) -> View | None:
    """The view that a question asks for, if no person could be meant to answer it."""
    last, by_phrase = said[-1], queries.shown(find_clauses(said, situation), situation)
    view = by_phrase or queries.about_the_game(last, situation)
    if not isinstance(view, View) or last.spoken or listeners.named_outright(said, situation):
        return None
    theirs = last.to_you and not view.command.startswith(("recap", "rules", "help"))
    theirs |= view.command.startswith(("look", "choices", "hint", "quests")) and bool(
        matters.matters_in(said) or not by_phrase
    )
    return None if theirs else view


def to_somebody(said: Sequence[Sentence], found: Sequence[Match], situation: Situation) -> Reading:
    """The line as said to whoever it is put to."""
    able = listeners.speakers(situation)
    who = listeners.named_outright(said, situation) or listeners.listening(situation)
    if who is None and able and situation.in_town:
        who = able[0]  # asking around
    if who:
        return _to(who, said, found, situation)
    if not able:
        raise Refusal(say("people.nobody"))
    each_way = [
        matters.read(each, said, situation) or matters.reading(each, Matter.NEWS) for each in able
    ]
    raise AskBack(say("people.who_to"), each_way[:MOST_OFFERED], "ask")


def _to(
    who: Entity, said: Sequence[Sentence], found: Sequence[Match], situation: Situation
) -> Reading:
    """What their author has written comes first, where the line has its words."""
    theirs = [e for e in found if any(o.action.target == who.id for o in e.candidate.offers)]
    topics = [each for each in theirs if each.candidate.kind is ActionKind.DEED]
    stock, heard = matters.matters_in(said), matters.read(who, said, situation)
    if not (matters.is_a_question(said) and stock) and (
        sway := requests.swaying(who, said, situation)
    ):
        return sway
    vague = heard is None or heard.action.option == Matter.REMARK
    unknown_name = heard is not None and not (stock or heard.action.means or vague)
    for each in (e for e in topics if e.candidate.topic and not e.candidate.costly):
        worded = each.hits >= (TWICE_NAMED if each.likeness else POINTED)
        if worded and (
            (vague and each.hits >= TWICE_NAMED)
            or heard is None
            or (unknown_name and (each.verb >= VerbMatch.SENSE or each.hits >= TWICE_NAMED))
        ):
            return Reading.of(each.candidate.offers[0])
    resembled = any(e.likeness or e.hits >= TWICE_NAMED for e in topics)
    by_name = "about" in all_words(said)[:4] and heard is not None and bool(heard.action.means)
    if heard and (stock or by_name or not resembled):
        return heard
    open_topics = [
        o
        for o in situation.question.menu
        if o.kind is ActionKind.DEED and o.action.target == who.id
    ]
    readings = [*(e.candidate.offers[0] for e in topics if e.hits), *open_topics]
    offered = list(dict.fromkeys(map(Reading.of, readings)))[:3] + ([heard] if heard else [])
    offered += [matters.reading(who, each) for each in _ANYBODY_KNOWS]
    raise AskBack(say("parser.do_you_mean"), offered[:MOST_OFFERED], "ask")
