"""Applying the table of rulings to a plan: its Advantages, and what it needs, uses up and risks."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.improvise.model import Plan
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import ThingState
from solo_gm.scenario.obstacles import Obstacle
from solo_gm.scenario.rulings import judge, rulings
from solo_gm.scenario.tags import SOCIAL, Approach, Tag


class NeedsMeans(Refusal):
    """The plan could work, but only with something that it does not name."""

    def __init__(self, approach: Approach, candidates: Sequence[Entity]) -> None:
        super().__init__(say("plans.with_what") if candidates else say(f"plans.lacks_{approach}"))
        self.candidates = list(candidates)


def judged(stage: Stage, plan: Plan, obstacle: Obstacle, name: str, means: list[Entity]) -> Plan:
    """The plan with the table's verdict, and with what it uses up or puts at risk."""
    approach, rules = plan.approach, rulings().approaches[plan.approach]
    named = {trait for each in means for trait in each.traits}
    if reason := judge(obstacle, approach, {*named, Tag.EDIBLE}).cannot:
        raise Refusal(reason.replace("{target}", name))
    means = sufficient(stage, approach, means)
    verdict = judge(obstacle, approach, {trait for each in means for trait in each.traits})
    if verdict.cannot:
        raise Refusal(verdict.cannot.replace("{target}", name))
    helping = next((each for each in means if verdict.helping in each.traits), None)
    advantages = [helping.name] if helping else []
    advantages += [verdict.weakness] if verdict.weakness else []
    following = {each.id for each in stage.adventure.dealings.followers}
    fresh = not (verdict.hard or helping or stage.is_done(stage.key("followed")))
    advantages += [each.name for each in means if each.id in following and fresh][:1]
    losable = [each for each in means if records.can_be_lost(each)]
    used_up = [
        each
        for each in losable
        if each.traits & set(rules.uses_up) or (verdict.works and each is helping)
    ]
    if approach not in (*SOCIAL, Approach.DISTRACT):  # a bystander is not climbed or forced with
        means = [e for e in means if Tag.SPEAKS not in e.traits or e.id in following]
    return replace(
        plan,
        means=tuple(each.id for each in dict.fromkeys([helping, *used_up] if helping else means)),
        advantages=tuple(advantages),
        helps=verdict.helping if helping else "",
        hard=verdict.hard,
        works=verdict.works,
        used_up=tuple(each.id for each in used_up),
        at_risk=tuple(each.id for each in losable if each is helping and each not in used_up),
    )


def sufficient(stage: Stage, approach: Approach, means: list[Entity]) -> list[Entity]:
    """The means, with a blade or a disguise that the heroes have to hand added unasked."""
    rules, here = rulings().approaches[approach], entities.here(stage)
    if approach in (Approach.DISGUISE, Approach.LIE):
        means = means + [e for e in here if ThingState.WORN in e.state and e not in means]
    if approach is Approach.BRIBE:  # what cannot be handed over is no bribe
        means = [
            e for e in means if e.alive or e.kind is EntityKind.ITEM or Tag.PORTABLE in e.traits
        ]
    if approach is Approach.BRIBE and (
        arms := next((e for e in means if records.is_gear(e) and not records.can_be_lost(e)), None)
    ):
        raise Refusal(say("people.not_yours_to_give", thing=arms.name))
    if approach is Approach.BRIBE and (plot := next(filter(records.is_the_plots, means), None)):
        raise Refusal(say("things.needed", thing=plot.name))
    if not rules.needs or any(each.traits & set(rules.needs) for each in means):
        return means
    suitable = [e for e in here if e.traits & set(rules.needs) and not records.is_the_plots(e)]
    carried = [each for each in suitable if each.kind is EntityKind.ITEM]
    if carried and not rules.uses_up:
        return [*means, carried[0]]
    if stage.rules.plans.terms.needs_means:
        raise NeedsMeans(approach, carried + [each for each in suitable if each not in carried])
    return means
