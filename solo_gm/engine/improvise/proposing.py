"""Ruling on a plan: from its approach, target and means to its aim and terms, or to a refusal."""

from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind, key_of
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, listing
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds
from solo_gm.engine.improvise import obstacles
from solo_gm.engine.improvise.model import NO_RISK, Aim, Plan
from solo_gm.engine.improvise.verdicts import judged, sufficient
from solo_gm.engine.people import parley, requests, talk
from solo_gm.engine.people.model import PARLEY, Request
from solo_gm.engine.people.persona import persona_of
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.things import records
from solo_gm.engine.things.model import RUINED, ThingState
from solo_gm.scenario.obstacles import Obstacle, creature
from solo_gm.scenario.rulings import goods, rulings
from solo_gm.scenario.tags import SOCIAL, Approach, ObstacleKind, Tag

# What an approach does to a thing, and the traits of which the thing needs one.
RUINS = {
    Approach.BURN: (ThingState.BURNT, {Tag.FLAMMABLE}),
    Approach.CUT: (ThingState.CUT, {Tag.CUTTABLE}),
    Approach.FORCE: (ThingState.BROKEN, {Tag.FRAGILE, Tag.PORTABLE}),
}
_SCOUTING = (Approach.CLIMB, Approach.SNEAK, Approach.DETOUR, Approach.KNOW, Approach.DASH)


class NothingAtStake(Refusal):
    """The plan has nothing here to act on, so it could only be colour."""


def rule(stage: Stage, action: Action) -> Plan:
    """The GM's ruling. It only reads the game.

    The action's option may give the plan's aim, a request or the key of a deed. If the aim is to
    pass, no deed stands in for the plan.
    """
    try:
        return _rule(stage, action)
    except NothingAtStake:
        if stage.between_adventures or stage.adventure.outing is not Outing.SCENE:
            raise
        return _test(stage, action)


def _test(stage: Stage, action: Action) -> Plan:
    """At the open table any plan can be tried, since it is the player who says what is there."""
    approach = Approach(action.approach)
    target = entities.to_hand(stage, action.target) if action.target else None
    means = [entities.to_hand(stage, each) for each in action.means]
    plan = Plan(Aim.TEST, approach, action.target)
    if not target and not means:
        return plan
    traits = target.traits if target else frozenset()
    anything = _anything(traits)
    obstacle = replace(creature(traits), open_to=(approach,)) if Tag.ALIVE in traits else anything
    return replace(judged(stage, plan, obstacle, target.name if target else "", means), works="")


def _rule(stage: Stage, action: Action) -> Plan:
    if action.kind is ActionKind.SURRENDER:
        return parley.surrender(stage)
    if action.option == Aim.TEST and not (stage.adventure.battle or stage.obstacle):
        raise NothingAtStake(say("table.frame_first"))
    approach = Approach(action.approach)
    aim = Aim(action.option) if action.option in list(Aim) else None
    target = entities.to_hand(stage, action.target) if action.target else None
    means = [entities.to_hand(stage, each) for each in action.means]
    if approach is Approach.BRIBE:  # whoever is named is offered it, and is not the offer
        means = [each for each in means if each.kind is not EntityKind.PERSON]
    if ruined := next((e for e in means if e.state & RUINED and Tag.SHARP not in e.traits), None):
        raise Refusal(say("plans.ruined", thing=capital(ruined.name)))
    if stage.adventure.battle and (aim is Aim.SWAY or approach is Approach.BRIBE):
        return _parley(stage, approach, means)
    if stage.adventure.battle:
        return _in_a_fight(stage, approach, target, means)
    at_hand = [] if stage.between_adventures else deeds.at_hand(stage)
    topics = talk.topics_of(stage, action.target) if target else []
    if deed := next((each for each in (*at_hand, *topics) if each.key == action.option), None):
        done = Plan(Aim.PASS if deed.settles else Aim.PREPARE, approach, action.target)
        if deed.deed.test and not deed.settles:
            done = _in_its_place(stage, done, target, means)
        return replace(done, deed=deed.key)
    if action.option in list(Request) and target:
        asked = Plan(Aim.SWAY, approach, target.id, request=action.option, text=action.text)
        asked = requests.check(stage, asked, target, means)
        return asked if asked.works else _put_to(stage, asked, target, means)
    if aim is Aim.GET and target:
        return _get(stage, approach, target, means)
    thing = target if target and not target.alive and not is_the_obstacle(stage, target) else None
    if aim is Aim.PREPARE and thing:
        return _change(stage, approach, thing, means)
    if obstacle := stage.obstacle:
        beside = [target] if target and not is_the_obstacle(stage, target) else []
        ruled = _at_the_obstacle(stage, obstacle, aim, approach, means + beside)
        return replace(ruled, text=action.text)
    if stage.challenge:
        return _by_a_deed(stage, deeds.at_hand(stage), approach, means) or _a_choice()
    if target and target.alive and target.kind is not EntityKind.ALLY:
        if aim is Aim.PREPARE and _fight_ahead(stage):
            return _trap(stage, approach, target, creature(target.traits), means)
        return _sway(stage, approach, target, means)
    about = [*means, target] if target else means
    if about and (plan := _by_a_deed(stage, deeds.at_hand(stage), approach, about)):
        return replace(plan, aim=Aim.GET, target=action.target)
    if thing and approach in RUINS:
        return _change(stage, approach, thing, means)
    return _learn(stage, approach, about)


def _in_its_place(stage: Stage, plan: Plan, who: Entity | None, means: list[Entity]) -> Plan:
    """A plan that stands in for a deed's test. It is never surer than one Advantage makes it."""
    if who and who.kind is EntityKind.PERSON and plan.approach in SOCIAL:
        plan = _put_to(stage, plan, who, means)
    elif means:
        plan = judged(stage, plan, _anything(frozenset()), "", means)
    return replace(plan, advantages=plan.advantages[:1], works="", at_risk=())


def _anything(traits: frozenset[str]) -> Obstacle:
    return Obstacle("", "", ObstacleKind.PUZZLE, traits, (), tuple(Approach), {}, hard=False)


def is_the_obstacle(stage: Stage, entity: Entity) -> bool:
    """Whether the entity is what bars the way, under its own id or as a thing to look at."""
    return entity.kind is EntityKind.OBSTACLE or bool(
        stage.obstacle and entity.name == stage.obstacle.name
    )


def _a_choice() -> Plan:
    raise Refusal(say("plans.a_choice"), show_menu=True)


def _by_a_deed(
    stage: Stage, open_deeds: list[deeds.OpenDeed], approach: Approach, about: list[Entity]
) -> Plan | None:
    paid = {
        key_of(each.id) for each in about if records.is_gear(each) and records.can_be_lost(each)
    }
    things = [each for each in about if not records.is_gear(each)]
    open_deeds = [each for each in open_deeds if paid <= each.deed.price.keys()]
    if found := obstacles.authored(stage, open_deeds, approach, things):
        aim = Aim.PASS if found.settles else Aim.PREPARE
        return Plan(aim, approach, means=tuple(each.id for each in things), deed=found.key)
    return None


def _at_the_obstacle(
    stage: Stage, obstacle: Obstacle, aim: Aim | None, approach: Approach, means: list[Entity]
) -> Plan:
    here = entities.obstacle(stage)
    assert here is not None and stage.challenge is not None
    if aim is Aim.PREPARE and _fight_ahead(stage):
        return _trap(stage, approach, here, obstacle, means)
    settling = [each for each in deeds.at_hand(stage) if each.settles]
    if aim is None and (plan := _by_a_deed(stage, settling, approach, means)):
        return replace(plan, target=here.id)
    if stage.is_done(obstacles.key_for(stage, approach)):
        raise Refusal(
            say("plans.tried", others=listing(obstacles.approaches_left(stage)[:4], "or"))
        )
    opening = obstacle.hard and obstacles.is_prepared_for(stage)
    obstacle = replace(obstacle, hard=False) if opening else obstacle
    plan = judged(stage, Plan(Aim.PASS, approach, here.id), obstacle, here.name, means)
    if plan.hard:
        return plan
    advantages = (*plan.advantages, *obstacles.preparations(stage, approach))
    if opening:  # it is as good as the adventure's own ways, and no better
        return replace(plan, advantages=(*advantages, *filter(None, [plan.works]))[:1], works="")
    return replace(plan, advantages=advantages)


def _fight_ahead(stage: Stage) -> bool:
    open_deeds = [] if stage.between_adventures else deeds.at_hand(stage)
    return bool(stage.rules.plans.terms.edge) and any(each.deed.fight for each in open_deeds)


def _trap(
    stage: Stage, approach: Approach, foe: Entity, obstacle: Obstacle, means: list[Entity]
) -> Plan:
    """Getting ready for a fight that has not begun."""
    if stage.is_done(obstacles.key_for(stage, "trap")) or stage.rules.plans.has_edge(
        stage.game.party
    ):
        raise Refusal(say("plans.ready_enough"))
    return judged(stage, Plan(Aim.PREPARE, approach, foe.id), obstacle, foe.name, means)


def _in_a_fight(
    stage: Stage, approach: Approach, target: Entity | None, means: list[Entity]
) -> Plan:
    foes = [each for each in entities.here(stage) if each.kind is EntityKind.FOE]
    foe = next((each for each in foes if target and each.name == target.name), None)
    means = means + ([target] if target and not foe and not target.alive else [])
    # A hero's own arms are what an attack is made with, so only the scenery earns anything.
    means = [e for e in means if not (records.is_gear(e) and e.traits & {Tag.SHARP, Tag.LONG})]
    if spent := next((each for each in means if stage.is_done(f"stunts/{each.id}")), None):
        raise Refusal(say("plans.scenery_used", thing=spent.name))
    if stage.rules.plans.terms.one_stunt and stage.is_done(stunt_key(stage)):
        raise Refusal(say("plans.one_stunt"))
    mark = foe or foes[0]
    if approach is Approach.LIE and Tag.SPEAKS not in mark.traits:
        approach = Approach.DISTRACT  # what cannot follow a lie can still be fooled
    obstacle = replace(
        creature(mark.traits), open_to=(Approach.CUT, Approach.BURN) if means else ()
    )
    plan = Plan(Aim.PREPARE, approach, mark.id if foe or not foes[1:] else "")
    return replace(judged(stage, plan, obstacle, mark.name, means), hard=False, works="")


def _parley(stage: Stage, approach: Approach, means: list[Entity]) -> Plan:
    approach = approach if approach in parley.APPROACHES else Approach.CHARM
    foe = parley.listener(stage, approach)
    plan = Plan(Aim.SWAY, approach, foe.id, request=PARLEY)
    return parley.weighed(stage, judged(stage, plan, creature(foe.traits), foe.name, means))


def stunt_key(stage: Stage) -> str:
    return stage.key("stunt", stage.adventure.battle.key if stage.adventure.battle else "")


def _get(stage: Stage, approach: Approach, thing: Entity, means: list[Entity]) -> Plan:
    """Stealing a thing, borrowing ordinary goods from somebody, or foraging for them."""
    records.check_room(stage)
    plan, is_a_good = Plan(Aim.GET, approach, thing.id), key_of(thing.id) in goods()
    lender = next((each for each in means if each.kind is EntityKind.PERSON), None)
    if thing.kind is EntityKind.ITEM:
        raise Refusal(say("things.have_it", thing=thing.name))
    if stage.is_done(stage.key("plans", "get", lender.id if lender else thing.id)):
        raise Refusal(say("plans.asked_already") if lender else say("plans.one_try"))
    if is_a_good and lender and goods()[key_of(thing.id)].price:
        friend = say("plans.a_friend") if lender.attitude > 0 else ""
        return replace(plan, approach=Approach.CHARM, means=(lender.id,), works=friend)
    if is_a_good and entities.can_forage(stage, key_of(thing.id)):
        return replace(plan, approach=Approach.KNOW, works=NO_RISK)
    if is_a_good:
        raise Refusal(say("things.not_found_here", thing=thing.name))
    if Tag.PORTABLE not in thing.traits:
        raise Refusal(say("things.fixed", thing=thing.name))
    return replace(
        plan, approach=Approach.SNEAK, works="" if Tag.OWNED in thing.traits else NO_RISK
    )


def _change(stage: Stage, approach: Approach, thing: Entity, means: list[Entity]) -> Plan:
    plan = Plan(Aim.PREPARE, approach, thing.id, works=NO_RISK)
    if approach is Approach.LIE and Tag.WRITTEN in thing.traits:
        if stage.is_done(f"plans/forge/{thing.id}"):
            raise Refusal(say("plans.one_try"))
        return replace(plan, works="")
    if approach not in RUINS:
        raise NothingAtStake(say("plans.nothing_to_gain"))
    _, suits = RUINS[approach]
    if thing.state & RUINED:
        raise Refusal(say("plans.ruined", thing=capital(thing.name)))
    if thing.traits.isdisjoint(suits):
        raise Refusal(say(f"things.resists_{approach}", thing=thing.name))
    if records.is_the_plots(thing) or records.is_gear(thing) or deeds.waits_on(stage, thing.name):
        raise Refusal(say("things.needed", thing=thing.name))
    return replace(plan, means=tuple(each.id for each in sufficient(stage, approach, means)))


def _sway(stage: Stage, approach: Approach, who: Entity, means: list[Entity]) -> Plan:
    topics = talk.topics_of(stage, who.id) + [
        d for d in deeds.at_hand(stage) if d.deed.target == who.name
    ]
    if plan := _by_a_deed(stage, topics, approach, means or [who]) or _by_a_deed(
        stage, topics, approach, means
    ):
        return replace(plan, aim=Aim.SWAY, target=who.id, means=tuple(each.id for each in means))
    if approach in (Approach.CUT, Approach.BURN) and Tag.SPEAKS not in who.traits:
        raise Refusal(say("plans.would_be_a_fight", who=capital(who.name)))
    if approach not in SOCIAL:
        raise NothingAtStake(say("plans.nothing_to_gain"))
    if stage.is_done(stage.key("plans", "sway", who.id, approach)):
        raise Refusal(say("plans.mind_made_up", who=capital(who.name)))
    return _put_to(stage, Plan(Aim.SWAY, approach, who.id), who, means)


def _put_to(stage: Stage, plan: Plan, who: Entity, means: list[Entity]) -> Plan:
    """A plan on a person. Their nature and their liking help, and their dislike makes it hard."""
    obstacle = creature(who.traits | {persona_of(stage, who).nature})
    plan = judged(stage, plan, obstacle, who.name, means)
    if plan.approach in (Approach.THREATEN, Approach.SNEAK) or not who.attitude:
        return plan
    if who.attitude < 0:
        return (
            plan
            if plan.approach is Approach.BRIBE
            else replace(plan, hard=True, advantages=(), helps="")
        )
    return replace(plan, advantages=(*plan.advantages, say("people.their_liking")))


def _learn(stage: Stage, approach: Approach, means: list[Entity]) -> Plan:
    """Scouting the ways ahead, if there are any that the heroes have not been down."""
    done = stage.is_done(stage.key("plans", "learn"))
    if approach not in _SCOUTING or stage.between_adventures or done or not stage.ways_ahead():
        raise NothingAtStake(say("plans.nothing_to_gain"))
    useful = rulings().approaches[approach].helped_by
    helping = [each.name for each in means if each.traits & set(useful)]
    return Plan(
        Aim.LEARN, approach, means=tuple(e.id for e in means), advantages=tuple(helping[:1])
    )
