"""Stating a ruling: the plan in words, its odds and what is at stake, with a yes and a no."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Facts
from solo_gm.core.offers import Offer, Shown, decline
from solo_gm.core.questions import Question
from solo_gm.core.text import listing
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds, fights
from solo_gm.engine.events import PlanDropped, PlanRuled
from solo_gm.engine.improvise import obstacles, proposing, settling
from solo_gm.engine.improvise.model import NO_RISK, Aim, Plan
from solo_gm.engine.people import dealings, parley, requests
from solo_gm.engine.people.model import Request
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import wares
from solo_gm.narration.menus import time_words
from solo_gm.rulebooks.terms import TrialOption
from solo_gm.scenario.model import Result
from solo_gm.scenario.tags import Approach

_ACCEPT = Action(ActionKind.ACCEPT)


def propose(stage: Stage, action: Action) -> None:
    """Rules on the plan, and leaves it waiting for the player's word."""
    if not stage.adventure.battle and stage.rules.heroes.pending_question(stage.game.party):
        raise Refusal(say("plans.answer_first"))
    plan = proposing.rule(stage, action)
    _ruling(stage, plan)  # so that the rulebook can refuse it now
    if plan.aim is Aim.GET and plan.works == NO_RISK and not settling.time_for(stage, plan):
        settling.settle(stage, plan, (), stage.turn)  # there is nothing to agree to
        return
    stage.adventure.plan = plan
    stage.turn.log(PlanRuled(plan.aim, plan.approach))


def question(stage: Stage, plan: Plan, otherwise: Question) -> Question:
    """The rest of the scene stays open, off the menu."""
    asked = _ruling(stage, plan)
    drop = decline(lambda turn: turn.log(PlanDropped()), say("plans.think_again"))
    rest = [replace(offer, shown=Shown.NOWHERE) for offer in otherwise.offers]
    forms = [replace(form, shape="") for form in otherwise.forms]
    offers = [*asked.offers, drop, *rest]
    otherwise = replace(otherwise, harmless=False)  # a plan may hurt where nothing else would
    return replace(
        otherwise, offers=offers, prompt=asked.prompt, panel=None, forms=forms, topic="plan"
    )


def public(stage: Stage, asked: Question) -> Facts | None:
    """The waiting ruling, as JSON."""
    if (plan := stage.adventure.plan) is None or stage.awaits_dice:
        return None
    chance = asked.offers[0].risk.chance
    return {
        "aim": plan.aim.value,
        "approach": plan.approach.value,
        "target": _name(stage, plan.target) or None,
        "means": [_name(stage, each) for each in plan.means],
        "chance": None if chance is None else float(chance),
    }


def _name(stage: Stage, entity: EntityId) -> str:
    return entities.to_hand(stage, entity).name if entity else ""


def _ruling(stage: Stage, plan: Plan) -> Question:
    if stage.adventure.battle and plan.request not in parley.REQUESTS:
        asked = stage.rules.plans.stunt(stage.game.party, settling.stunt(stage, plan))
        return replace(
            asked, prompt=_sentences(_in_words(stage, plan), asked.prompt, *_costs(stage, plan))
        )
    if deed := settling.deed_of(stage, plan):
        offers = [_as_answer(each) for each in deeds.ways_to_do(stage, deed)]
        offers = [
            replace(o, act=partial(settling.do_deed, stage, plan, o.action.spend)) for o in offers
        ]
        lead = say("plans.a_deed", deed=deed.deed.do)
        if plan.advantages or settling.stands_in(stage, plan):
            lead = _in_words(stage, plan, say("plans.aim_deed"))
            lead = " ".join(
                [lead, say("plans.in_place_of", deed=deed.deed.do), *_costs(stage, plan)]
            )
        failure = _failure(stage, plan, deed.deed.failure) if deed.deed.failure else ""
        return Question(offers, _sentences(lead, failure if _can_fail(offers) else ""))
    party = stage.game.party
    ways = [
        TrialOption(
            odds=say("plans.no_roll"), chance=Fraction(1) if stage.rules.plans.terms.rolls else None
        )
    ]
    if not plan.works:
        ways = stage.rules.trials.options(party, settling.trial(stage, plan))
    offers = [
        way.offer(_ACCEPT, partial(settling.settle, stage, plan, way.spend), "try", "it")
        for way in ways
    ]
    offers = [
        replace(each, time=settling.time_for(stage, plan), variant=each is not offers[0])
        for each in offers
    ]
    failure = (
        ""
        if plan.works or not _can_fail(offers)
        else _failure(stage, plan, settling.failure(stage, plan))
    )
    why = say("plans.works", reason=plan.works) if plan.works not in ("", NO_RISK) else ""
    return Question(
        offers,
        _sentences(_in_words(stage, plan), why, _prize(stage, plan), *_costs(stage, plan), failure),
    )


def _as_answer(offer: Offer) -> Offer:
    action = replace(_ACCEPT, spend=offer.action.spend)
    risk = replace(offer.risk, on_failure=())  # the ruling says it in full
    return replace(offer, action=action, verb="try", noun="it", aka="", gist="", says=(), risk=risk)


def _can_fail(offers: list[Offer]) -> bool:
    return offers[0].risk.chance not in (None, 1) or offers[0].risk.fails


def _sentences(*parts: str) -> str:
    return " ".join([*filter(None, parts), say("plans.go_ahead")])


def as_a_deed(stage: Stage, action: Action) -> str:
    """The plan as an offer's label would put it, such as "get past the dog by stealth"."""
    plan = proposing.rule(stage, action)
    if deed := settling.deed_of(stage, plan):
        return deed.deed.do
    if plan.request:
        return _aim(stage, plan)
    means = listing([settling.name_of_means(stage, plan, each) for each in plan.means])
    using = say("plans.using", means=means) if means else ""
    return say(f"plans.deed_{plan.approach}", aim=_aim(stage, plan)) + using


def _aim(stage: Stage, plan: Plan) -> str:
    target, obstacle = _name(stage, plan.target), stage.obstacle
    if plan.request == Request.ROB and plan.text:
        ware = wares.of(stage, entities.to_hand(stage, plan.target))[plan.text]
        aim = say("people.aim_shoplift", ware=ware.name, who=target)
    elif plan.request == Request.ROB and plan.approach is Approach.THREATEN:
        aim = say("people.aim_extort", who=target)
    elif plan.request:
        aim = say(f"people.aim_{plan.request}", who=target)
    elif plan.aim is Aim.PASS and obstacle:
        aim = stage.filled(obstacle.aim) or say("plans.aim_pass", target=target)
    elif plan.aim is Aim.PREPARE and settling.changes_a_thing(stage, plan):
        ruins = plan.approach in proposing.RUINS
        aim = (
            say("plans.aim_ruin", target=target) if ruins else say("plans.aim_forge", target=target)
        )
    elif plan.aim is Aim.PREPARE:
        aim = say("plans.aim_edge", target=target or say("plans.your_foes"))
    elif plan.aim is Aim.TEST:
        aim = say("table.aim_at", target=target) if target else say("table.aim")
    elif plan.aim is Aim.GET:
        aim = say("plans.aim_get", target=target)
    else:
        aim = say("plans.aim_sway", target=target) if target else say("plans.aim_learn")
    return aim


def _in_words(stage: Stage, plan: Plan, aim: str = "") -> str:
    aim = aim or _aim(stage, plan)
    if plan.works == NO_RISK:
        return say("people.ruling", aim=aim)
    names = [settling.name_of_means(stage, plan, each) for each in plan.means]
    means = listing([f"{names[0]} ({plan.helps})", *names[1:]] if plan.helps else names)
    with_what = say("plans.with", means=means) if means else ""
    return say("plans.ruling", approach=say(f"plans.by_{plan.approach}"), aim=aim, means=with_what)


def _prize(stage: Stage, plan: Plan) -> str:
    """What a success brings, where the aim does not say it."""
    terms = stage.rules.plans.terms
    if plan.aim is Aim.PREPARE and not settling.changes_a_thing(stage, plan):
        return say("plans.earns", edge=terms.edge)
    if plan.aim is Aim.PASS:
        danger = fights.rating_if_passed(stage, *obstacles.results(stage, plan.approach))
        return danger and say("plans.still_a_fight", danger=danger)
    if plan.aim is not Aim.SWAY:
        return ""
    if plan.request in parley.REQUESTS:
        return parley.stakes(stage, plan)
    is_patron = requests.haggles_over_pay(stage, entities.to_hand(stage, plan.target))
    pay = say("people.earns_pay", bonus=stage.rules.plans.loss(terms.money, str(dealings.BONUS)))
    threat = plan.approach is Approach.THREATEN
    return {
        "": say("people.earns_talk") if threat else say("people.earns_liking"),
        Request.HAGGLE: (pay if terms.money else say("people.earns_kit"))
        if is_patron
        else say("people.earns_price"),
        Request.RECRUIT: say("people.earns_company"),
        Request.FAVOUR: say("people.earns_favour", edge=terms.edge),
        Request.PROMISE: say("people.earns_promise"),
        Request.ATTACK: say("people.earns_no_pay")
        if is_patron and terms.money
        else say("people.earns_enmity"),
    }.get(plan.request, "")


def _costs(stage: Stage, plan: Plan) -> list[str]:
    used = listing([settling.portion(stage, plan, each) for each in plan.used_up])
    return [say("plans.uses_up", things=used)] if used else []


def _failure(stage: Stage, plan: Plan, result: Result) -> str:
    """What a failure would bring, as far as the heroes could foresee it."""
    costs = [stage.rules.plans.loss(stake, amount) for stake, amount in result.lose.items()]
    costs += [settling.portion(stage, plan, each) for each in plan.at_risk]
    costs += filter(None, [time_words(result.time, stage.time_left), result.threat])
    parts, crossed = [], stage.obstacle and stage.obstacle.is_crossed
    if danger := fights.rating(stage, result.fight):
        parts.append(say("plans.means_a_fight", danger=danger))
    elif plan.aim is Aim.PASS and result.stay:
        parts.append(say("plans.still_barred"))
    elif plan.aim is Aim.PASS:
        parts.append(
            say("plans.goes_badly")
            if result.go or result.end or not (costs and crossed)
            else say("plans.through_anyway")
        )
    elif plan.request in parley.REQUESTS:
        parts.append(say("parley.on_failure"))
    elif plan.aim is Aim.SWAY:
        parts.append(say("plans.offends"))
    if costs:
        at_a_cost = say("plans.at_a_cost", costs=listing(costs))
        parts.append(at_a_cost if parts else say("plans.costs", costs=listing(costs)))
    return say("plans.on_failure", what=", ".join(parts)) if parts else ""
