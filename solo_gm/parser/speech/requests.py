"""Reading a request of a person, or an attempt to sway them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import one_line
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise import proposing
from solo_gm.engine.improvise.proposing import NothingAtStake
from solo_gm.engine.people import company
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser.plans import cues, handling, reading
from solo_gm.parser.plans.mentions import good_named, mentions
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners, matters
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.scenario.tags import SOCIAL, Approach

LONGEST_PROMISE = 120
_SHOW, _BORROW = "show", "borrow"
# These are done, and not said, so their verb must lead the line.
_DEEDS = (Request.ATTACK, Request.ROB, Request.GIVE, Request.DISMISS, _SHOW)
_APPROACHES = {
    Request.ROB: Approach.SNEAK,
    Request.ATTACK: Approach.FORCE,
    Request.GIVE: Approach.BRIBE,
}


def read(said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """The line as a request of somebody here, if it plainly is one."""
    words = all_words(said)
    if situation.fighting or situation.closed or not listeners.present(situation):
        return None
    for intent, at in listeners.intents(said):
        before = words[max(0, at - 3) : at]
        leads = at < 4 and not (said[0].asks or {"you", "if"} & {*before})
        negated = {"not", "never"} & {*before} and intent != Request.HAGGLE
        if intent not in (*Request, _SHOW, _BORROW) or (intent in _DEEDS and not leads) or negated:
            continue
        if intent == Request.GIVE and {"me", "us", "your"} & {*words[at + 1 : at + 3]}:
            continue  # it is they who are to give
        present = {each.id for each in situation.entities}
        meant = [e for e in mentions(["the", *words], situation).here if e.id in present]
        who = listeners.named_outright(said, situation) or next((e for e in meant if e.alive), None)
        if who is None and (intent in _DEEDS[2:] or intent not in _DEEDS or PRONOUNS & {*words}):
            who = listeners.listening(situation) or _dealer(intent, situation)
        things = [each for each in meant if not each.alive]
        if who and (found := _request(intent, who, things, said, situation)):
            return found
    return None


def _dealer(intent: str, situation: Situation) -> Entity | None:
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
) -> Reading | None:
    words, obstacle = all_words(said), situation.stage.obstacle
    if intent == _SHOW:
        return matters.reading(who, Matter.ABOUT, things[0]) if things else None
    if intent == _BORROW:
        if good := next(filter(None, map(good_named, words)), ""):
            return handling.borrowing(good, who, situation)
        if obstacle or situation.in_town:
            return None
        raise Refusal(say("people.nothing_to_lend", who=who.name), f"borrow from {who.name}")
    gift = (
        [each for each in things if each.kind is EntityKind.ITEM][:1]
        if intent == Request.GIVE
        else []
    )
    if (intent == Request.GIVE and not gift) or (obstacle and intent != Request.DISMISS):
        return None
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


def swaying(who: Entity, said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """The line as a threat, a lie, a bribe or flattery, if its words plainly say so."""
    plan = reading.sketch(all_words(said), situation)
    weights = {
        each: plan.weights[each] for each in SOCIAL if plan.weights.get(each, 0) >= cues.SURE
    }
    weights |= {
        Approach(name): cues.SURE + 2 for name, _ in listeners.intents(said) if name in SOCIAL
    }
    if {"me", "us"} & {*all_words(said)[:3]}:
        weights.pop(Approach.BRIBE, None)  # it is they who are to give
    if not weights or who.kind is EntityKind.ALLY or situation.stage.challenge:
        return None
    means = tuple(e for e in (plan.target, *plan.means) if e and e.kind is EntityKind.ITEM)
    plan = replace(plan, weights=weights, target=who, means=means, absent=())
    try:
        return reading.ruled(plan, situation)
    except NothingAtStake:
        return None
