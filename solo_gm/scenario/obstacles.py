"""A challenge as the rulings see it. What is not tagged is worked out from its deeds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from solo_gm.rulebooks.terms import PlanTerms
from solo_gm.scenario.model import Challenge, Deed, Outcome, Result, Scenario
from solo_gm.scenario.tags import Approach, ObstacleKind, Tag

_IMPLIED = {ObstacleKind.BEAST: {Tag.ALIVE}, ObstacleKind.GUARD: {Tag.ALIVE, Tag.SPEAKS}}
# The kind of obstacle that an approach points to, the most telling first.
_KINDS = {
    **dict.fromkeys((Approach.LIE, Approach.CHARM, Approach.THREATEN), ObstacleKind.GUARD),
    Approach.SWIM: ObstacleKind.GAP,
    Approach.SNEAK: ObstacleKind.HAZARD,
    **dict.fromkeys((Approach.FORCE, Approach.TINKER), ObstacleKind.BARRIER),
    Approach.CLIMB: ObstacleKind.GAP,
    Approach.KNOW: ObstacleKind.PUZZLE,
}
_CROSSINGS = tuple(
    f"get {w}" for w in ("across", "past", "through", "over", "down", "up", "out", "in")
)
_PLOT_KEYS = {"set", "draw", "clear", "take", "drop", "remember", "fight", "go", "end"}


@dataclass(frozen=True)
class Obstacle:
    name: str
    aim: str
    kind: ObstacleKind
    traits: frozenset[str]
    weak: tuple[str, ...]
    open_to: tuple[Approach, ...]  # whatever its kind says
    proof: Mapping[str, str]
    hard: bool
    is_crossed: bool = True  # the aim is only to be on its other side


@dataclass(frozen=True)
class TrialMeanings:
    """What a rulebook's tests say about an untagged deed: its approach, or its obstacle's kind."""

    approaches: Mapping[str, Approach]
    kinds: Mapping[str, ObstacleKind]

    @classmethod
    def under(cls, terms: PlanTerms) -> "TrialMeanings":
        approaches = {test: Approach(each) for test, each in terms.approaches.items()}
        return cls(approaches, {test: ObstacleKind(each) for test, each in terms.kinds.items()})

    def of(self, deed: Deed) -> list[Approach]:
        implied = self.approaches.get(deed.test or "")
        return deed.approach or ([implied] if implied else [])


def obstacle_of(challenge: Challenge, tests: TrialMeanings) -> Obstacle:
    approaches = [each for deed in challenge.approaches for each in tests.of(deed)]
    kind = challenge.kind or _guessed_kind(challenge, approaches, tests)
    traits = {*challenge.traits, *_IMPLIED.get(kind, ())}
    if Approach.SWIM in approaches and not challenge.kind:
        traits.add(Tag.WET)
    return Obstacle(
        challenge.name,
        challenge.aim,
        kind,
        frozenset(traits),
        tuple(challenge.weak),
        (*challenge.also, *approaches),
        challenge.proof,
        challenge.hard,
        not challenge.aim or challenge.aim.startswith(_CROSSINGS),
    )


def creature(traits: Iterable[str]) -> Obstacle:
    """A person or a foe, as the rulings see them."""
    kind = ObstacleKind.GUARD if Tag.SPEAKS in traits else ObstacleKind.BEAST
    return Obstacle("", "", kind, frozenset([*traits, Tag.ALIVE]), (), (), {}, hard=False)


def _guessed_kind(
    challenge: Challenge, approaches: list[Approach], tests: TrialMeanings
) -> ObstacleKind:
    deeds = [deed for deed in challenge.approaches if not deed.spell]
    if named := [tests.kinds[d.test] for d in deeds if d.test and d.test in tests.kinds]:
        return named[0]
    if any(deed.fight for deed in deeds):
        return ObstacleKind.GUARD
    if any(deed.test for deed in deeds):
        return next((_KINDS[each] for each in _KINDS if each in approaches), ObstacleKind.HAZARD)
    ends = {(deed.end, deed.go, *deed.set) for deed in deeds}
    return ObstacleKind.CHOICE if len(ends) > 1 else ObstacleKind.BARRIER


def ways_through(deed: Deed, scenario: Scenario) -> Iterator[Result]:
    """What a deed does to the plot each time that it ends its challenge, with any fight won."""
    for result in [deed.success, deed.failure] if deed.test else [Result()]:
        if result and not (deed.stay or result.stay):
            yield fights_won(_plot_effects(deed, result), scenario)


def fights_won(result: Result, scenario: Scenario) -> Result:
    """The plot's part of a result, with its fight, and any that follow, taken as won."""
    result, met = _plot_effects(result), set()
    while (fight := scenario.fights.get(result.fight or "")) and result.fight not in met:
        met.add(result.fight)
        result = _plot_effects(result.model_copy(update={"fight": None}), fight.won)
    return result


def moves_the_plot(outcome: Outcome) -> bool:
    return any(getattr(outcome, key) for key in _PLOT_KEYS)


def _plot_effects(*outcomes: Outcome) -> Result:
    """The outcomes as one, without their text, rewards or costs."""
    merged: dict[str, object] = {}
    for outcome in outcomes:
        for key in (key for key in _PLOT_KEYS if getattr(outcome, key)):
            value, earlier = getattr(outcome, key), merged.get(key)
            merged[key] = earlier + value if isinstance(earlier, list) else value
    return Result().model_copy(update=merged)


def outcomes_of(
    challenge: Challenge, approach: Approach, scenario: Scenario, tests: TrialMeanings
) -> tuple[Result, Result]:
    """What passing and failing by a plan do. Untagged, they borrow from the nearest deed."""
    deeds = [deed for deed in challenge.approaches if always_settles(deed)]
    nearest = max(deeds, key=lambda d: (approach in tests.of(d), bool(d.test), not d.fight))
    return _borrowed(challenge, nearest, scenario)


def every_outcome_of(challenge: Challenge, scenario: Scenario) -> list[Result]:
    """All that a plan or a spell could do at the challenge, whichever deed is the nearest."""
    deeds = [deed for deed in challenge.approaches if always_settles(deed)]
    if challenge.kind is ObstacleKind.CHOICE:
        return []
    if challenge.passed and challenge.failed:
        return [challenge.passed, challenge.failed]
    return [result for deed in deeds for result in _borrowed(challenge, deed, scenario)]


def _borrowed(challenge: Challenge, nearest: Deed, scenario: Scenario) -> tuple[Result, Result]:
    passed = next(ways_through(nearest, scenario)).model_copy(update={"remember": []})
    failed = Result(time=1, stay=True)
    if nearest.failure:
        costs = {"lose": nearest.failure.lose, "time": nearest.failure.time, "remember": []}
        failed = _plot_effects(nearest, nearest.failure).model_copy(update=costs)
    elif nearest.fight:
        failed = _plot_effects(nearest).model_copy(update={"remember": []})
    return challenge.passed or passed, challenge.failed or failed


def always_settles(deed: Deed) -> bool:
    """Whether an approach is always open, and ends its challenge however it goes."""
    stays = any(result and result.stay for result in (deed, deed.success, deed.failure))
    return not (deed.when or deed.price or deed.spell or stays)
