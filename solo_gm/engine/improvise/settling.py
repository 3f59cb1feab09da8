"""Carrying out a plan that the player has agreed to. What is told is only what has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solo_gm.core.english import singular, with_article
from solo_gm.core.entities import Entity, EntityId, EntityKind, key_of
from solo_gm.core.events import Event, Named, Turn
from solo_gm.core.text import in_a_sentence
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds, handicaps, outcomes, pacing
from solo_gm.engine.adventure.deeds import OpenDeed
from solo_gm.engine.events import DownsideFelt, EdgeEarned, PlanSettled, WayScouted
from solo_gm.engine.improvise import obstacles
from solo_gm.engine.improvise.model import Aim, Plan
from solo_gm.engine.improvise.proposing import RUINS, stunt_key
from solo_gm.engine.open_table.stock import stock_for
from solo_gm.engine.people import dealings, parley, talk
from solo_gm.engine.people.model import PARLEY, Request
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import ThingState
from solo_gm.rulebooks.terms import Stunt, Trial, TrialResult
from solo_gm.scenario.model import Result, Setting
from solo_gm.scenario.obstacles import obstacle_of
from solo_gm.scenario.rulings import goods, rulings
from solo_gm.scenario.tags import Approach, ObstacleKind, Tag

BRIBE = 2  # HOUSE: of the rulebook's money, to get past somebody; one is enough to be liked
_DANGEROUS = (Approach.FORCE, Approach.BURN, Approach.CLIMB, Approach.SWIM, Approach.DASH)
_HARMFUL = frozenset({Tag.HEAVY, Tag.SHARP, Tag.BURNING})


def deed_of(stage: Stage, plan: Plan) -> OpenDeed | None:
    if not plan.deed:
        return None
    found = _as_written(stage, plan)
    deed = found.deed
    own: dict[str, object] = {"advantage": deed.advantage | {e: [] for e in plan.advantages}}
    if deed.test and not deed.rival and stands_in(stage, plan):
        test = stage.rules.plans.terms.tests.get(plan.approach, plan.approach)
        own |= {"test": test, "by": {}, "hard": deed.hard or plan.hard}
    return replace(found, deed=deed.model_copy(update=own), approach=plan.approach)


def _as_written(stage: Stage, plan: Plan) -> OpenDeed:
    open_deeds = deeds.at_hand(stage) + talk.topics_of(stage, plan.target)
    return next(each for each in open_deeds if each.key == plan.deed)


def stands_in(stage: Stage, plan: Plan) -> bool:
    """Whether the plan only borrows the deed's result, and goes about it in another way."""
    open_deed = _as_written(stage, plan)
    its_own = stage.trial_meanings.of(open_deed.deed)
    return bool(its_own) and plan.approach not in its_own and not open_deed.settles


def changes_a_thing(stage: Stage, plan: Plan) -> bool:
    """Whether a plan that prepares is for a thing's sake, and not for an edge."""
    target = entities.find(stage, plan.target)
    return target is not None and target.kind in (EntityKind.THING, EntityKind.ITEM)


def trial(stage: Stage, plan: Plan) -> Trial:
    test = stage.rules.plans.terms.tests.get(plan.approach, plan.approach)
    plain = Trial(
        test,
        (*plan.advantages, *stage.advantages({}, test)),
        plan.hard,
        outdoors=stage.setting is not Setting.EXPLORING,
        approach=plan.approach,
        optional=plan.aim not in (Aim.PASS, Aim.TEST),
        # A plan is to be no cheap way round a finale.
        never_sure=plan.aim is Aim.PASS and bool(stage.obstacle and stage.obstacle.hard),
        asked_for=plan.text if plan.aim is Aim.PASS else "",
    )
    return handicaps.applied(stage, plain)


def time_for(stage: Stage, plan: Plan) -> int:
    """The time that it takes however it goes. Food is never found for nothing."""
    if stage.between_adventures:
        return 0
    good = goods().get(key_of(plan.target)) if plan.aim is Aim.GET and not plan.means else None
    slow = plan.aim is Aim.PASS and rulings().approaches[plan.approach].slow
    lacking = (key_of(each) for each in plan.means if not entities.find(stage, each))
    foraged = [each for each in (*map(goods().get, lacking), good) if each]
    slow |= plan.request == Request.ROB
    return 1 if slow or any(Tag.EDIBLE in each.traits or each.stake for each in foraged) else 0


def failure(stage: Stage, plan: Plan) -> Result:
    if plan.aim is Aim.PASS:
        return obstacles.results(stage, plan.approach)[1]
    if plan.aim is Aim.TEST and plan.approach in _DANGEROUS:
        return Result(time=1, lose=stock_for(stage).harm)
    return Result(time=0 if plan.aim is Aim.SWAY or stage.between_adventures else 1)


def _count(stage: Stage, plan: Plan, thing: Entity) -> int:
    """How much of a thing a plan takes, where the rulebook counts it."""
    money = stage.rules.plans.terms.money
    is_money = records.is_gear(thing) and key_of(thing.id) == money
    dear = is_money and (stage.obstacle or plan.request == PARLEY)
    return min(BRIBE, stage.rules.resources.amount(stage.game.party, money)) if dear else 1


def portion(stage: Stage, plan: Plan, entity: EntityId) -> str:
    """The name of what would be lost: the thing, or so many of it."""
    thing = entities.to_hand(stage, entity)
    if records.is_gear(thing) and key_of(entity) in stage.rules.plans.terms.counted:
        count = _count(stage, plan, thing)
        return with_article(singular(key_of(entity))) if count == 1 else f"{count} {key_of(entity)}"
    return thing.name


def name_of_means(stage: Stage, plan: Plan, means: EntityId) -> str:
    return (
        portion(stage, plan, means)
        if means in plan.used_up
        else entities.to_hand(stage, means).name
    )


def do_deed(stage: Stage, plan: Plan, spend: tuple[str, ...], turn: Turn) -> None:
    """Does the adventure's own deed, which tells itself."""
    deed, hero = deed_of(stage, plan), stage.player
    assert deed is not None
    event, start = _settled(stage, plan, hero, True), len(turn.events)
    _spend_means(stage, plan, passed=True)
    passed = deeds.carry_out(stage, deed, spend)
    changes = _changes(stage, plan, event, turn.events[start:])
    event.passed, event.changes, event.authored = passed, changes, True
    turn.log(event)


def settle(stage: Stage, plan: Plan, spend: tuple[str, ...], turn: Turn) -> None:
    party, time = stage.game.party, time_for(stage, plan)
    rolled = len(turn.events)
    verdict = TrialResult(True, stage.player.name, hero_id=stage.player.id)
    if not plan.works:
        verdict = stage.rules.trials.resolve(party, trial(stage, plan), spend, turn)
        pacing.strain(stage, pacing.PASSED if verdict.passed else pacing.FAILED)
    target = entities.to_hand(stage, plan.target) if plan.target else None
    means = [entities.to_hand(stage, each) for each in plan.means]
    if any(each.id in plan.means for each in stage.adventure.dealings.followers):
        stage.first_time(stage.key("followed"))
    event = _settled(stage, plan, verdict.who, verdict.passed, verdict.way)
    turn.log(event)
    if verdict.downside:
        turn.log(DownsideFelt(verdict.downside, "start"))
    _spend_means(stage, plan, verdict.passed)
    if plan.aim is Aim.PASS:
        result = _pass(stage, plan, verdict)
        event.closed, event.barred = bool(result.text), result.stay
    elif plan.request not in parley.REQUESTS:
        _achieve(stage, plan, target, means, verdict)
    if not stage.between_adventures:
        deeds.pay_for(stage, verdict, time)
    if plan.request in parley.REQUESTS:
        parley.settle(stage, plan, verdict.who, verdict.passed)
    event.changes += _changes(stage, plan, event, turn.events[rolled:])


def _settled(stage: Stage, plan: Plan, hero: Named, passed: bool, way: str = "") -> PlanSettled:
    names = [name_of_means(stage, plan, each) for each in plan.means]
    target = entities.to_hand(stage, plan.target) if plan.target else None
    obstacle = stage.obstacle if target and target.kind is EntityKind.OBSTACLE else None
    return PlanSettled(
        hero,
        plan.aim,
        plan.approach,
        target.name if target else "",
        names[0] if names else "",
        passed,
        alive=bool(target and (target.alive or Tag.ALIVE in target.traits)),
        kind=obstacle.kind if obstacle else "",
        way=way,
        request=plan.request,
    )


def _spend_means(stage: Stage, plan: Plan, passed: bool) -> None:
    for entity in plan.used_up + (() if passed else plan.at_risk):
        thing = entities.to_hand(stage, entity)
        given = "given" if plan.approach is Approach.BRIBE else "used up"
        records.lose(
            stage, thing, given if entity in plan.used_up else "lost", _count(stage, plan, thing)
        )


def _pass(stage: Stage, plan: Plan, verdict: TrialResult) -> Result:
    passed, failed = obstacles.results(stage, plan.approach)
    result, obstacle = passed if verdict.passed else failed, entities.obstacle(stage)
    stage.first_time(obstacles.key_for(stage, plan.approach))
    if not result.stay:
        stage.first_time(stage.key("challenges", stage.adventure.facing or 0))
    if verdict.passed and plan.approach in RUINS and obstacle:
        state, suits = RUINS[plan.approach]
        for thing in entities.here(stage):
            itself = thing.kind is EntityKind.THING and thing.name == obstacle.name
            fuel = (
                state is ThingState.BURNT
                and thing.id in plan.means
                and not records.is_the_plots(thing)
            )
            if (itself or fuel) and not thing.alive and thing.traits & suits:
                records.change(stage, thing, state)
    outcomes.apply(stage, result, hero=verdict.hero)
    return result


def _achieve(
    stage: Stage, plan: Plan, target: Entity | None, means: list[Entity], verdict: TrialResult
) -> None:
    """Every aim but passing. Each gets one try, so that none can be repeated until it works."""
    passed, thing = verdict.passed, changes_a_thing(stage, plan)
    if plan.aim is Aim.SWAY and target:
        dealings.sway(stage, plan, target, means, passed)
    elif plan.aim is Aim.GET and target:
        stage.first_time(stage.key("plans", "get", plan.means[0] if plan.means else target.id))
        if passed:
            _get(stage, target, "borrowed" if plan.means else "taken")
    elif plan.aim is Aim.TEST:
        stage.first_time(stage.key("plans", "test"))
        outcomes.give_tip(stage, say("table.tested") if passed else "")
    elif plan.aim is Aim.LEARN:
        stage.first_time(stage.key("plans", "learn"))
        stage.turn.events += _scouted(stage) if passed else []
    elif thing and target and plan.approach in RUINS:
        records.change(stage, target, RUINS[plan.approach][0])
    elif thing and target:
        stage.first_time(f"plans/forge/{target.id}")
        if passed:
            records.change(stage, target, ThingState.FORGED)
    else:
        stage.first_time(obstacles.key_for(stage, "trap"))
        if passed:
            stage.rules.plans.give_edge(stage.game.party, verdict.hero, "the trap")
            stage.turn.log(EdgeEarned(verdict.who, stage.rules.plans.terms.edge))
    if not passed:
        outcomes.apply(stage, failure(stage, plan))


def _get(stage: Stage, thing: Entity, how: str) -> None:
    good = goods().get(key_of(thing.id))
    if good and good.stake in stage.rules.lexicon.stakes:
        stage.rules.resources.change(stage.game.party, good.stake, 1, stage.turn)
    else:
        records.carry(stage, thing, how)


def _scouted(stage: Stage) -> Iterator[WayScouted]:
    for way in stage.ways_ahead():
        scene = stage.scenario.scenes[way.to]
        waiting = [
            obstacle_of(each, stage.trial_meanings) for _, each in stage.present(scene.challenges)
        ]
        found = next((each for each in waiting if each.kind is not ObstacleKind.CHOICE), None)
        weak = [each for each in found.weak if each in list(Approach)] if found else []
        what = (found.name or found.kind) if found else ""
        yield WayScouted(
            way.way, in_a_sentence(scene.name), what, weak[0] if weak else "", len(scene.people)
        )


def stunt(stage: Stage, plan: Plan) -> Stunt:
    """The plan as the rulebook is to try it in a fight."""
    means = [entities.to_hand(stage, each) for each in plan.means]

    def settled(hero: Named, foe: str, passed: bool, changes: Sequence[str]) -> None:
        event = _settled(stage, replace(plan, target=""), hero, passed)  # the foe may have fallen
        event.target, event.alive, event.fighting = foe, True, True
        stage.turn.log(event)
        start = len(stage.turn.events)
        stage.adventure.done += [stunt_key(stage), *(f"stunts/{each}" for each in plan.means)]
        _spend_means(stage, plan, passed)
        event.changes = [*changes, *_changes(stage, plan, event, stage.turn.events[start:])]

    burns = plan.approach is Approach.BURN
    harms = any(
        each.traits & _HARMFUL or (burns and Tag.FLAMMABLE in each.traits) for each in means
    )
    violent = plan.approach in (*RUINS, Approach.TINKER)
    return Stunt(trial(stage, plan), plan.target, bool(means), harms and violent, settled)


def _changes(stage: Stage, plan: Plan, event: PlanSettled, events: Sequence[Event]) -> list[str]:
    """What the plan changed, from the state and from the events that it led to."""
    facing = stage.adventure.facing
    cleared = plan.aim is Aim.PASS and stage.is_done(stage.key("challenges", facing or 0))
    changes = [f"passed: {event.target}"] if cleared else []
    if plan.aim is Aim.PASS and not cleared:
        changes.append(f"closed: {plan.approach}")
    changes += [f"{kind}: {key}" for kind, key in stage.adventure.agenda]
    return changes + [change for each in events if (change := each.change())]
