"""When no choice is sure, the line may be a look, a question back, or the GM's to rule on."""

from collections.abc import Sequence
from contextlib import suppress

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, excerpt
from solo_gm.parser import answers, fallback, queries
from solo_gm.parser.free_actions import FreeAction
from solo_gm.parser.match import choosing
from solo_gm.parser.match.matching import BYPLAY, Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary


def read(
    line: str,
    said: Sequence[Sentence],
    meant: Sequence[Clause],
    found: Sequence[Match],
    situation: Situation,
) -> Parsed:
    action = max(meant, key=lambda each: fallback.weight(each, situation), default=Clause(()))
    if reading := _yes_or_no(said, meant, situation):
        return reading
    near = [each for each in found if each.plausible and each.aim.offers]
    if _is_a_look(action, bool(near), situation):
        return fallback.look(action, all_words(said), situation)
    sense, attempt = fallback.sense_of(action, situation), fallback.attempt(action, situation)
    if situation.closed and sense not in BYPLAY:
        attempt = None  # anything else is likelier an answer
    plainly_an_act = not action.buried and (bool(sense) or fallback.is_an_act(action, situation))
    ruled = attempt if plainly_an_act else None
    if ruled:
        near = [each for each in near if _is_a_close_call(each, action, sense)]
    if near and near[0].aim.verb == "begin" and sense == "talk":
        raise queries.pitch(near[0].aim)
    if near:
        raise _doubt(near, action, ruled, line, all_words(said), situation)
    if ruled:
        return ruled.reading(situation)
    if attempt and situation.entity(action.object):
        lead = f"I don't know the word {excerpt(action.verb)}."
        raise AskBack("Do you mean:", [attempt.reading(situation)], lead=lead)
    if not sense and situation.talking and all_words(said)[1:]:
        put_to_them(situation)
    raise fallback.refusal(action, line, situation)


def put_to_them(situation: Situation) -> None:
    """Words for somebody here that fit no topic: the player is told what would get an answer."""
    if situation.closed:
        return
    if situation.talking:  # no one choice is likelier than another, so this is no Doubt
        raise NotUnderstood(
            f"{capital(situation.talking)} has no answer to that. You could:", "talk"
        )
    if ways := [aim for aim in situation.aims if aim.listed and aim.hails]:
        raise AskBack("Do you mean:", [Reading.of(aim.offers[0]) for aim in ways], "talk")


def _is_a_look(action: Clause, near: bool, situation: Situation) -> bool:
    """Going over to a thing, or just naming it, costs nothing if it is taken for a look."""
    sense, entity = fallback.sense_of(action, situation), situation.entity(action.object)
    if sense == "search" and action.verb == "look" and "for" not in action.idiom:
        return bool(entity and entity.look)
    if sense == "look" or not entity:
        return sense == "look"
    if sense == "go":
        return (
            bool(entity.look) and not near and (action.verb == "approach" or "to" in action.words)
        )
    bare = not (action.verb or action.lead_in or action.tells_of_another or situation.fighting)
    return bare and len(action.content) < 4


def _is_a_close_call(found: Match, action: Clause, sense: str) -> bool:
    """Where the GM could simply rule, only these are worth a question first."""
    if sense in ("conjure", "shortcut", "despair"):
        return False
    if found.aim.topic:
        return found.hits >= POINTED and found.verb > VerbMatch.NONE
    return found.hits >= POINTED or (found.verb >= VerbMatch.SENSE and found.action is action)


def _doubt(
    near: Sequence[Match],
    action: Clause,
    attempt: FreeAction | None,
    line: str,
    words: Sequence[str],
    situation: Situation,
) -> AskBack:
    best = near[0]
    close = [each for each in near if each.score > best.score - 2 * choosing.CLEAR_LEAD]
    absent = best.action.object if best.stray and best.verb >= VerbMatch.SENSE else []
    vague = vocabulary().any_is_a(absent, "PLACE", "FOE", "PERSON") or {"somewhere", "they"} & {
        *absent
    }
    lead = f"I see no {excerpt(' '.join(absent))} for that." if absent and not vague else ""
    doubt = choosing.which(close, words, "Do you mean:", lead)
    if attempt:
        with suppress(Refusal):  # what cannot be done is not worth offering
            doubt.readings.append(attempt.reading(situation))
    if action.found and (absent or not doubt.understood or best.verb < VerbMatch.AKA):
        doubt.understood = (
            attempt.command if attempt else fallback.refusal(action, line, situation).understood
        )
    return doubt


def _yes_or_no(
    said: Sequence[Sentence], meant: Sequence[Clause], situation: Situation
) -> Parsed | None:
    """ "Nah, I'll save it" and "I'll pay", to a question that takes a yes or a no."""
    senses, question = (
        {sense for action in meant for sense in action.senses[:1]},
        situation.question,
    )
    asked = any(offer.kind is ActionKind.DECLINE for offer in question.menu)
    yes = answers.agrees(said[0].words[:1]) if said and asked else None
    if "decline" in senses or "accept" in senses:
        yes = "accept" in senses
    elif yes is None and asked and senses & {"pay", "use"}:
        yes = True if all(situation.grammar.currency.issuperset(a.object) for a in meant) else None
    if yes is None or any(action.hedged for action in meant):
        return None
    return answers.yes_or_no(yes, question)
