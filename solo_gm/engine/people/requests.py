"""Ruling on what is asked of a person: better terms, their company, a favour or their purse."""

from collections.abc import Callable
from dataclasses import replace

from solo_gm.core.entities import Entity, EntityId, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.companions import membership, roster
from solo_gm.engine.improvise.model import NO_RISK, Plan
from solo_gm.engine.people import attitudes, company, talk
from solo_gm.engine.people.model import Request
from solo_gm.engine.people.persona import folk
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.things import records
from solo_gm.scenario.check.walk import parts
from solo_gm.scenario.tags import Tag

MOST_FOLLOWERS = 2
MOST_PROMISES = 5
TESTED = (Request.HAGGLE, Request.RECRUIT, Request.ROB)


def key_for(request: str, who: Entity) -> str:
    """Marks the one try that the heroes get at each request of each person, in a job or a visit."""
    return key_of_request(request, who.person or who.id)


def key_of_request(request: str, who: EntityId) -> str:
    return f"requests/{request}/{who}"


def check(stage: Stage, plan: Plan, who: Entity, means: list[Entity]) -> Plan:
    """The plan with what the request itself decides. Refused if it cannot be made."""
    request, name = Request(plan.request), capital(who.name)
    if who.kind is EntityKind.ALLY and request not in (
        Request.DISMISS,
        Request.GIVE,
        Request.PROMISE,
    ):
        raise Refusal(say("people.one_of_you", who=name))
    held = attitudes.is_a_prisoner(stage, who)
    if held and request is Request.ATTACK:
        raise Refusal(say("parley.quarter_given", who=who.name))
    if held and request not in (Request.ROB, Request.GIVE):
        raise Refusal(say("parley.in_no_position", who=name))
    if Tag.SPEAKS not in who.traits and request not in (Request.GIVE, Request.ATTACK):
        raise Refusal(say("people.no_dealing", who=who.name))
    if stage.is_done(key_for(request, who)):
        raise Refusal(say("people.had_your_answer", who=name))
    if reason := _REASONS[request](stage, who, means):
        raise Refusal(reason)
    if request in TESTED and not held:
        return plan
    given = tuple(each.id for each in means[:1]) if request is Request.GIVE else ()
    return replace(plan, works=NO_RISK, means=given, used_up=given)


def haggles_over_pay(stage: Stage, who: Entity) -> bool:
    return who.name == company.patron(stage)


def has_a_price(stage: Stage, who: Entity) -> bool:
    """Whether they pay the heroes or sell to them."""
    sells = stage.between_adventures or (
        stage.scene.wares and talk.place_of(stage, who.id) is not None
    )
    return haggles_over_pay(stage, who) or bool(sells and stage.rules.plans.terms.money)


def _no_haggling(stage: Stage, who: Entity, _: list[Entity]) -> str:
    return "" if has_a_price(stage, who) else say("people.no_price", who=capital(who.name))


def _is_needed(stage: Stage, who: Entity) -> bool:
    """Whether the adventure has a part for them that they could not play on the road."""
    here, place = stage.adventure.scene, talk.place_of(stage, who.id)
    if stage.adventure.outing is Outing.SCENE:  # the player's own has no plot to need them
        return place is None
    others = [scene for key, scene in stage.scenario.scenes.items() if key != here]
    elsewhere = (each.name for scene in others for each in (*scene.people, *scene.things))
    if place is None or who.name in (company.patron(stage), *elsewhere, *stage.scenario.cast):
        return True
    topics = enumerate(stage.scene.people[place].topics)
    left = [each for at, each in topics if not stage.is_done(stage.key("people", place, at))]
    results = [part for each in left for part in (each, *(inner for _, inner in parts(each)))]
    return any(getattr(each, key, None) for each in results for key in ("go", "end", "fight"))


def _no_recruiting(stage: Stage, who: Entity, _: list[Entity]) -> str:
    if len(stage.adventure.dealings.followers) >= MOST_FOLLOWERS:
        return say("people.crowd_enough", most=MOST_FOLLOWERS)
    if stage.between_adventures or _is_needed(stage, who):
        return say("people.has_business", who=capital(who.name))
    return say("people.would_sooner_not", who=capital(who.name)) if who.attitude < 0 else ""


def _no_dismissing(stage: Stage, who: Entity, _: list[Entity]) -> str:
    if roster.find(stage, who.id):
        return membership.why_not_dismiss(stage)
    follows = any(each.id == who.id for each in stage.adventure.dealings.followers)
    return "" if follows else say("people.not_following", who=capital(who.name))


def _no_favour(stage: Stage, who: Entity, _: list[Entity]) -> str:
    if who.attitude < 1:
        return say("people.owes_nothing", who=capital(who.name))
    busy = stage.rules.plans.has_edge(stage.game.party) or not stage.rules.plans.terms.edge
    return say("plans.ready_enough") if busy else ""


def _no_gift(stage: Stage, who: Entity, means: list[Entity]) -> str:
    if not means:
        return say("people.give_what", who=who.name)
    if records.is_the_plots(means[0]):
        return say("things.needed", thing=means[0].name)
    return (
        ""
        if records.can_be_lost(means[0])
        else say("people.not_yours_to_give", thing=means[0].name)
    )


def _no_promise(stage: Stage, who: Entity, _: list[Entity]) -> str:
    owed = stage.game.world.promises
    if len(owed) >= MOST_PROMISES or any(each.person == who.id for each in owed):
        return say("people.promised_enough", who=capital(who.name))
    return ""


def _no_robbing(stage: Stage, who: Entity, _: list[Entity]) -> str:
    records.check_room(stage)
    return ""


def _no_attack(stage: Stage, who: Entity, _: list[Entity]) -> str:
    if stage.between_adventures or not folk(stage.rules.system).bystander:
        return say("people.the_watch")
    is_a_person = Tag.SPEAKS in who.traits and (
        not stage.challenge or company.is_a_sworn_enemy(stage, who)
    )
    return "" if is_a_person else say("people.no_quarrel", who=capital(who.name))


_REASONS: dict[Request, Callable[[Stage, Entity, list[Entity]], str]] = {
    Request.HAGGLE: _no_haggling,
    Request.RECRUIT: _no_recruiting,
    Request.DISMISS: _no_dismissing,
    Request.FAVOUR: _no_favour,
    Request.GIVE: _no_gift,
    Request.PROMISE: _no_promise,
    Request.ROB: _no_robbing,
    Request.ATTACK: _no_attack,
}
