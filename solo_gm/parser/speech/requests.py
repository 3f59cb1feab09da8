"""Reading a request of a person, or an attempt to sway them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import excerpt, one_line
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise import proposing
from solo_gm.engine.people import attitudes, company
from solo_gm.engine.people.model import IN_PASSING, Matter, Request, Tone
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import Nameable
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.mentions import good_named, mentions
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners, matters
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import SOCIAL, Approach

LONGEST_PROMISE = 120
_SHOW, _BORROW = "show", "borrow"
# These are done, and not said, so their verb must lead the line.
_DEEDS = (Request.ATTACK, Request.ROB, Request.GIVE, Request.DISMISS, _SHOW)
_SEVERAL = frozenset({"two", "both", "friends", "everyone", "everybody", "lads"})
_APPROACHES = {
    Request.ROB: Approach.SNEAK,
    Request.ATTACK: Approach.FORCE,
    Request.GIVE: Approach.BRIBE,
}


def refuse_a_stranger(line: TypedLine) -> None:
    """Refuses to order or dismiss somebody who is not here, as in "Dob, attack the gnoll"."""
    situation, book, parts = line.situation, vocabulary(), line.said[0].parts
    dismisses = line.words[0] == Request.DISMISS
    orders = parts[1:] and line.sense in ("attack", "defend") and line.main.words == parts[1]
    name = meaningful(parts[0][1:] if dismisses else parts[0] if orders else ())
    known = situation.known | {*tokens(situation.you)}
    strange = not (
        known.intersection(name) or any(map(book.has, name)) or book.lead(name, book.lead_ins)
    )
    if len(name) == 1 and strange and (dismisses or name[0].title() in line.text):
        reason = say("people.no_such_companion", name=excerpt(name[0].title()))
        raise Refusal(reason, "dismiss" if dismisses else "order")


def guess(line: TypedLine) -> tuple[Nameable, str, Callable[[], Reading]] | None:
    """Of whom the line makes a request, which request, and how to read it."""
    said, words, situation = line.said, line.words, line.situation
    if situation.fighting or not listeners.present(situation):
        return None
    for intent, at in line.intents:
        before = words[max(0, at - 3) : at]
        leads = at < 4 and not (said[0].asks or {"you", "if"} & {*before})
        negated = {"not", "never"} & {*before} and intent != Request.HAGGLE
        negated = negated and "why" not in words[:at]  # as in "Why don't you come?"
        if intent not in (*Request, _SHOW, _BORROW) or (intent in _DEEDS and not leads) or negated:
            continue
        if intent == Request.GIVE and {"me", "us", "your"} & {*words[at + 1 : at + 3]}:
            continue  # it is they who are to give
        present = {each.id: each for each in situation.entities}
        named = mentions(["the", *words], situation).here
        meant = [present[each.id] for each in named if each.id in present]
        who = listeners.named_outright(said, situation) or next((e for e in meant if e.alive), None)
        unnamed = intent not in (Request.ATTACK, Request.ROB, Request.DISMISS)
        if who is None and (unnamed or {"you", *PRONOUNS} & {*words}):
            who = listeners.listening(situation) or _dealer(intent, situation)
        things = [
            e for e in meant if not e.alive and (e.kind is EntityKind.ITEM or intent == _SHOW)
        ]
        if who is None or (intent in (Request.GIVE, _SHOW) and not things):
            continue
        if _is_a_turn_of_phrase(intent, who, line):
            continue
        stage = situation.stage
        aside = intent == Request.DISMISS or attitudes.is_a_prisoner(stage, who)
        sworn = intent == Request.ATTACK and company.is_a_sworn_enemy(stage, who)
        aside |= sworn and not proposing.is_the_obstacle(stage, who)
        if aside or intent in (_SHOW, _BORROW) or not stage.obstacle:
            return who, intent, partial(_request, intent, who, things[:1], said, situation)
    return None


def _is_a_turn_of_phrase(intent: str, who: Entity, line: TypedLine) -> bool:
    """Whether the request's phrase means something else here, as "come along" does to a friend."""
    if intent == _SHOW:  # what is shown to back a story is the means of a plan
        backs = any(name in SOCIAL for name, _ in line.intents)
        return backs or bool(line.situation.stage.obstacle and not line.enquires)
    if intent == _BORROW:
        plainly = {"borrow", "lend", "loan", "spare"} & {*line.words}
        return not (plainly or any(map(good_named, line.words)))
    party = line.situation.allies and not line.called and _SEVERAL.intersection(line.words)
    ours = party or who.kind is EntityKind.ALLY
    return intent == Request.RECRUIT and bool(ours) and intent not in line.words


def _dealer(intent: str, situation: Situation) -> Nameable | None:
    """Whom a bare `haggle` is with: the patron, or else the first who is here."""
    people = [each for each in listeners.speakers(situation) if each.kind is EntityKind.PERSON]
    people.sort(key=lambda each: each.name != company.patron(situation.stage))
    return people[0] if people and intent == Request.HAGGLE else None


def _request(
    intent: str,
    who: Entity,
    things: Sequence[Entity],
    said: Sequence[Sentence],
    situation: Situation,
) -> Reading:
    words = all_words(said)
    if intent == _SHOW:
        return matters.reading(who, Matter.ABOUT, things[0])
    if intent == _BORROW:
        if good := next(filter(None, map(good_named, words)), ""):
            return handling.borrowing(good, who, situation)
        raise Refusal(say("people.nothing_to_lend", who=who.name), f"borrow from {who.name}")
    gift = things if intent == Request.GIVE else []
    weights = cues.approaches_in(words, situation.nouns)
    pressed = [
        each for each in (Approach.THREATEN, Approach.LIE) if weights.get(each, 0) >= cues.SURE
    ]
    approach = _APPROACHES.get(Request(intent), next(iter(pressed), Approach.CHARM))
    text = one_line(" ".join(each.text for each in said)) if intent == Request.PROMISE else ""
    text = re.sub(
        rf"(?i)^(i |we )?promise ({re.escape(who.name)}|you|him|her),? (that )?", "", text
    )
    means = tuple(each.id for each in gift)
    action = Action(ActionKind.PLAN, who.id, intent, means, approach, text=text[:LONGEST_PROMISE])
    verb = "haggle with" if intent == Request.HAGGLE else intent
    command = " ".join([verb, who.name, *(each.name for each in gift)])
    with understood_as(command):
        proposing.rule(situation.stage, action)
    return Reading(action, command)


def swaying(who: Entity, line: TypedLine) -> Callable[[], Reading] | None:
    """How to read the line as a threat, a lie, a bribe or flattery, if its words plainly say so."""
    plan, situation = line.plan, line.situation
    weights = {
        e: weight for e, weight in plan.weights.items() if e in SOCIAL and weight >= cues.SURE
    }
    if any(name in IN_PASSING and at < 3 for name, at in line.intents):
        # "Thank you kindly" is no flattery, and "Sorry I frightened you" no threat.
        weights = {e: weights[e] for e in weights if e not in (Approach.CHARM, Approach.THREATEN)}
    if line.enquires and {"i", "we", "if", "ask"}.isdisjoint(line.words):
        weights.pop(Approach.BRIBE, None)  # "Do they give you trouble?" offers nothing
    if matters.tone_of(line) in (Tone.FEELING, Tone.ACCUSATION):
        weights = {}  # "I am frightened" is no threat, and "You tricked me" no lie
    if any(name == Matter.INSULT for name, _ in line.intents):
        weights.pop(Approach.LIE, None)  # nor is "You fool"
    if all(each.spoken for each in line.said):
        weights.pop(Approach.CHARM, None)  # good manners are no plan
    weights |= {Approach(name): cues.SURE + 2 for name, _ in line.intents if name in SOCIAL}
    if {"me", "us"} & {*line.words[:3]}:
        weights.pop(Approach.BRIBE, None)  # it is they who are to give
    if not weights or who.kind is EntityKind.ALLY or situation.stage.challenge:
        return None
    means = tuple(e for e in (plan.target, *plan.means) if e and e.kind is EntityKind.ITEM)
    plan = replace(plan, weights=weights, target=who, means=means, absent=())
    return partial(reading.ruled, plan, situation)
