"""Reads a line that surely matches no choice: as a look, a question back or a free action."""

from collections.abc import Sequence
from contextlib import suppress

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.core.words import tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.people.model import Matter
from solo_gm.parser import answers, fallback, queries
from solo_gm.parser.free_actions import FreeAction
from solo_gm.parser.match import choosing
from solo_gm.parser.match.matching import BYPLAY, TWICE_NAMED, Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.plans import handling
from solo_gm.parser.plans.mentions import good_named
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import listeners, matters
from solo_gm.parser.speech import reader as speech
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary

A_SENTENCE = 4  # words


def read(
    line: str,
    said: Sequence[Sentence],
    meant: Sequence[Clause],
    found: Sequence[Match],
    situation: Situation,
) -> Parsed:
    clause = max(meant, key=lambda each: fallback.weight(each, situation), default=Clause(()))
    if reading := _yes_or_no(said, meant, situation):
        return reading
    near = [each for each in found if each.plausible and each.candidate.offers]
    if not situation.closed and (handled := _handled(meant, near, situation)):
        return handled
    alike = [each for each in near if each.hits >= TWICE_NAMED and each.verb >= VerbMatch.ECHO]
    if not (alike and all_words(said)[A_SENTENCE:]) and _is_a_look(clause, bool(near), situation):
        return fallback.look(clause, all_words(said), situation)
    sense, attempt = fallback.sense_of(clause, situation), fallback.attempt(clause, situation)
    if situation.closed and sense not in BYPLAY:
        attempt = None  # anything else is likelier an answer
    plainly_an_act = not clause.buried and (bool(sense) or fallback.is_an_act(clause, situation))
    ruled = attempt if plainly_an_act else None
    if ruled:
        near = [each for each in near if _is_a_close_call(each, clause, sense)]
    if near and near[0].candidate.verb == "begin" and sense == "talk":
        raise queries.ask_to_take_job(near[0].candidate)
    if near:
        raise _question_back(near, clause, ruled, line, all_words(said), situation)
    whom = situation.entity(clause.object)
    if sense in ("talk", "greet") and whom and whom.alive and not all_words(said)[4:]:
        return matters.reading(whom, Matter.GREETING)
    if sense == "talk" and listeners.speakers(situation):
        return speech.to_somebody(said, found, situation)
    if ruled:
        try:
            return ruled.reading(situation)
        except Refusal:
            if not all_words(said)[A_SENTENCE + 2 :] or not (
                guess := _best_guess(found, said, situation)
            ):
                raise
            raise guess from None
    if attempt and situation.entity(clause.object):
        lead = say("parser.unknown_word", word=excerpt(clause.verb))
        raise AskBack(say("parser.do_you_mean"), [attempt.reading(situation)], lead=lead)
    if not sense and listeners.in_a_talk(situation) and all_words(said)[1:]:
        return speech.to_somebody(said, found, situation)
    if _is_only_prose(said, clause, situation):
        return Reading(Action(ActionKind.COLOUR, option="other"), say("parser.colour"))
    raise _best_guess(found, said, situation) or fallback.refusal(clause, line, situation)


def foraging(
    meant: Sequence[Clause], found: Sequence[Match], situation: Situation
) -> Reading | None:
    """Picking up something that is on sale here, and also lying about for nothing."""
    sold = [e for e in found[:1] if e.candidate.verb == "buy" and "take" in e.clause.senses[:1]]
    goods = [good for each in sold for good in map(good_named, each.clause.object) if good]
    free = any(entities.can_forage(situation.stage, each) for each in goods)
    return _handled(meant, (), situation) if free else None


def _handled(
    meant: Sequence[Clause], near: Sequence[Match], situation: Situation
) -> Reading | None:
    """The first clause that handles a thing, unless a deed does much the same to it."""
    if any(e.hits >= POINTED and e.verb and e.candidate.kind is not ActionKind.GO for e in near):
        return None
    plain = (each for each in meant if not (each.buried or each.spoken or each.hedged))
    return next(filter(None, (handling.read(each, situation) for each in plain)), None)


def _best_guess(
    found: Sequence[Match], said: Sequence[Sentence], situation: Situation
) -> AskBack | None:
    """A question about the choices that the line at least names, whatever its verb."""
    named = [each for each in found if each.hits >= POINTED and each.candidate.listed]
    named = [
        each
        for each in named
        if not (each.clause.tells_of_another or (each.candidate.hails and each.clause.found))
    ]
    return choosing.which(named, all_words(said), say("parser.do_you_mean")) if named else None


def _is_only_prose(said: Sequence[Sentence], clause: Clause, situation: Situation) -> bool:
    """Whether the line is a sentence of story, which asks nothing of the rules."""
    words, sense = all_words(said), fallback.sense_of(clause, situation)
    ours = words[:1] in (
        ["i"],
        ["we"],
        tokens(situation.you)[:1],
    ) or not situation.allies.isdisjoint(words[:1])
    return (
        ours and len(words) > A_SENTENCE and sense in ("", "wait", "rest") and not situation.closed
    )


def _is_a_look(clause: Clause, near: bool, situation: Situation) -> bool:
    """Whether to take the clause for a look, as when it only names a thing or goes over to it."""
    sense, entity = fallback.sense_of(clause, situation), situation.entity(clause.object)
    if sense == "search" and clause.verb == "look" and "for" not in clause.idiom:
        return bool(entity and entity.look)
    if sense == "look" or not entity:
        return sense == "look"
    if sense == "go":
        return (
            bool(entity.look) and not near and (clause.verb == "approach" or "to" in clause.words)
        )
    bare = not (clause.verb or clause.lead_in or clause.tells_of_another or situation.fighting)
    return bare and len(clause.content) < 4


def _is_a_close_call(found: Match, clause: Clause, sense: str) -> bool:
    """Whether the match is near enough to ask about before ruling on a free action."""
    if sense in ("conjure", "shortcut", "despair"):
        return False
    if found.likeness and found.hits < TWICE_NAMED and sense in BYPLAY:
        return False
    if found.candidate.hails and sense and vocabulary().senses[sense].approach:
        return False
    if found.candidate.topic:
        return found.hits >= POINTED and found.verb > VerbMatch.NONE
    return found.hits >= POINTED or (found.verb >= VerbMatch.SENSE and found.clause is clause)


def _question_back(
    near: Sequence[Match],
    clause: Clause,
    attempt: FreeAction | None,
    line: str,
    words: Sequence[str],
    situation: Situation,
) -> AskBack:
    best = near[0]
    close = [each for each in near if each.score > best.score - 2 * choosing.CLEAR_LEAD]
    absent = best.clause.object if best.stray and best.verb >= VerbMatch.SENSE else []
    vague = vocabulary().any_is_a(absent, "PLACE", "FOE", "PERSON") or {"somewhere", "they"} & {
        *absent
    }
    lead = say("parser.not_seen", thing=excerpt(" ".join(absent))) if absent and not vague else ""
    doubt = choosing.which(close, words, say("parser.do_you_mean"), lead)
    if attempt:
        with suppress(Refusal):  # what cannot be done is not worth offering
            doubt.readings.append(attempt.reading(situation))
    if clause.found and (absent or not doubt.understood or best.verb < VerbMatch.AKA):
        doubt.understood = (
            attempt.command if attempt else fallback.refusal(clause, line, situation).understood
        )
    return doubt


def _yes_or_no(
    said: Sequence[Sentence], meant: Sequence[Clause], situation: Situation
) -> Parsed | None:
    """The yes or no in a longer line, such as "Nah, I'll save it", if the question takes one."""
    senses, question = (
        {sense for clause in meant for sense in clause.senses[:1]},
        situation.question,
    )
    asked = any(offer.kind is ActionKind.DECLINE for offer in question.menu)
    yes = answers.agrees(said[0].words[:1]) if said and asked else None
    if "decline" in senses or "accept" in senses:
        yes = "accept" in senses
    elif yes is None and asked and senses & {"pay", "use"}:
        yes = True if all(situation.grammar.currency.issuperset(a.object) for a in meant) else None
    if yes is None or any(clause.hedged for clause in meant):
        return None
    return answers.yes_or_no(yes, question)
