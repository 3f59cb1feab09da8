"""Guessing that a line plays nothing: it is table talk, says what not to do, or cannot be done."""

from collections.abc import Iterator
from functools import partial

from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, excerpt
from solo_gm.datafiles.messages import say
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import Nameable
from solo_gm.parser.plans.free_actions import objects_of
from solo_gm.parser.readings import NotUnderstood, Parsed
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import TO_SHOW, Clues, Guess

KIND = "nothing"


def guesses(line: TypedLine) -> Iterator[Guess]:
    sense = vocabulary().senses.get(line.sense)
    a_move = bool(sense and sense.verb != "try" and not sense.manner)
    clues: Clues = {"a move of the game": a_move, "a short command": a_move and not line.words[4:]}
    offered = any(line.sense in each.wording.senses for each in line.situation.candidates)
    plain = a_move and line.words == [line.sense] and not offered
    gives_up = line.sense == "abandon" and vocabulary().any_is_a(line.words, "GOAL")
    plain |= gives_up and not (offered or line.enquires)
    yield Guess((KIND,), clues, partial(_refuse, line), TO_SHOW, plain=plain)


def _refuse(line: TypedLine) -> Parsed:
    if vocabulary().any_is_a(line.words, "CHATTER"):
        raise Refusal(say("parser.table_talk"))
    if line.negated and not any(each.found for each in line.meant):
        raise Refusal(say("parser.not_doing"))
    raise _refusal(line.main, line.sense, line.text, line.situation)


def _refusal(clause: Clause, name: str, line: str, situation: Situation) -> Refusal:
    question, sense = situation.question, vocabulary().senses.get(name)
    if sense and sense.cannot and not sense.needs:
        return Refusal(sense.cannot)
    if not sense or sense.shows or name == "look" or sense.manner not in ("", "take", "ready"):
        return NotUnderstood(say("parser.not_understood", line=excerpt(line)))
    verb = vocabulary().senses[name].verb
    verb = name if verb == "try" else verb
    understood = f"{verb} {situation.spelt_out(objects_of(clause))}".strip()
    entity, absent = situation.entity(clause.object), excerpt(" ".join(clause.object))
    if verb == "attack" and entity and not situation.fighting:
        return Refusal(_why_not_attack(entity), understood)
    if situation.closed and not question.busy:
        return Refusal(say("parser.answer_first"), understood, show_menu=True)
    if question.busy and not any(offer.verb == verb for offer in question.offers):
        return Refusal(say("parser.you_can", reason=question.busy), understood, show_menu=True)
    reasons = {
        "attack": say("parser.nothing_to_fight"),
        "flee": say("parser.nothing_to_flee"),
        "go": say("parser.no_such_way"),
        "cast": say("parser.no_caster"),
        "buy": say("parser.not_sold", thing=absent)
        if clause.object
        else say("parser.nothing_for_sale"),
        "sell": say("parser.no_buyer"),
        "drop": say("parser.keep_it"),
        "aid": say("parser.nobody_to_aid"),
        "pass": say("parser.no_yes_or_no"),
        "accept": say("parser.no_yes_or_no"),
    }
    if name == "leave" and not clause.object:
        return Refusal(say("parser.not_talking"), understood)
    lacking = say("parser.absent", thing=absent, verb=verb)
    reason = reasons.get(verb) or (lacking if clause.object else say("parser.not_now", verb=verb))
    if clause.object and not entity and verb in ("attack", "drop"):
        reason = lacking
    return Refusal(say("parser.you_can", reason=reason), understood, show_menu=True)


def _why_not_attack(entity: Nameable) -> str:
    if entity.kind is EntityKind.ALLY:
        return say("parser.ally", name=entity.name)
    return say("parser.no_quarrel", name=capital(entity.name))
