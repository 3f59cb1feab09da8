"""The table of rulings: from an approach, an obstacle and the means to a verdict."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import RootModel

from solo_gm.datafiles.loading import Strict, built_in, parse, validate
from solo_gm.scenario.obstacles import Obstacle
from solo_gm.scenario.tags import Approach, ObstacleKind, Tag


class ApproachRules(Strict):
    needs: list[Tag] = []  # the means must have one of these
    helped_by: list[Tag] = []
    uses_up: list[Tag] = []
    slow: bool = False


class KindRules(Strict):
    test: list[Approach]
    hard: list[Approach] = []
    cannot: str
    reasons: dict[Approach, str] = {}


class TraitRule(Strict):
    approaches: list[Approach]
    kinds: list[ObstacleKind] = []
    target: list[Tag] = []
    means: list[Tag] = []
    unless_target: list[Tag] = []
    unless_means: list[Tag] = []
    verdict: Literal["test", "cannot", "advantage", "works"]
    reason: str = ""

    def applies(self, obstacle: Obstacle, approach: Approach, means: Collection[str]) -> bool:
        return (
            approach in self.approaches
            and (not self.kinds or obstacle.kind in self.kinds)
            and (not self.target or _any_of(self.target, obstacle.traits))
            and (not self.means or _any_of(self.means, means))
            and not _any_of(self.unless_target, obstacle.traits)
            and not _any_of(self.unless_means, means)
        )


class RulingsFile(Strict):
    approaches: dict[Approach, ApproachRules]
    kinds: dict[ObstacleKind, KindRules]
    rules: list[TraitRule]


class Good(Strict):
    name: str
    aka: str = ""
    look: str
    traits: list[Tag]
    price: int = 0  # with none, it is not sold
    found: list[str] = []
    stake: str = ""  # what a rulebook that has it counts it as


@dataclass(frozen=True)
class Judgement:
    """What the table makes of a plan."""

    cannot: str = ""  # why not; it may have a slot for the target
    hard: bool = False
    helping: str = ""  # the trait of the means that gives Advantage
    weakness: str = ""  # what about the obstacle gives Advantage
    works: str = ""  # why it needs no roll


WEAK_SPOT = "a weak spot"


def _any_of(wanted: Iterable[str], had: Collection[str]) -> bool:
    return any(each in had for each in wanted)


def _file(name: str) -> dict[str, object]:
    return parse(built_in("solo_gm.oracles.rulings", prefix=name)[f"{name}.toml"], name)


@cache
def rulings() -> RulingsFile:
    return validate(RulingsFile, _file("plans"), "plans.toml")


@cache
def goods() -> dict[str, Good]:
    return validate(RootModel[dict[str, Good]], _file("goods"), "goods.toml").root


def judge(obstacle: Obstacle, approach: Approach, means: Collection[str] = ()) -> Judgement:
    """Rules on a plan, given the traits of its means. The author's word beats the table's."""
    if reason := obstacle.proof.get(approach):
        return Judgement(cannot=reason)
    table, kind = rulings(), rulings().kinds[obstacle.kind]
    rules = [rule for rule in table.rules if rule.applies(obstacle, approach, means)]
    cannot = "" if approach in (*kind.test, *kind.hard) else kind.reasons.get(approach, kind.cannot)
    for rule in (rule for rule in rules if rule.verdict in ("test", "cannot")):
        cannot = rule.reason
    chosen = approach in (*obstacle.open_to, *obstacle.weak)
    if cannot and not chosen:
        return Judgement(cannot=cannot)
    if obstacle.hard or (approach in kind.hard and not chosen):
        return Judgement(hard=True)
    found = {rule.verdict: rule.reason for rule in rules}
    useful = [*table.approaches[approach].helped_by, *obstacle.weak]
    return Judgement(
        helping=next((str(trait) for trait in useful if trait in means), ""),
        weakness=WEAK_SPOT if approach in obstacle.weak else found.get("advantage", ""),
        works=found.get("works", ""),
    )


def possible(obstacle: Obstacle) -> list[Approach]:
    """The approaches that could pass the obstacle, given suitable means."""
    return [each for each in Approach if not judge(obstacle, each, [Tag.EDIBLE]).cannot]
