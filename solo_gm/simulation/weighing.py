"""How the careful player weighs the ways past an obstacle, where dice decide.

It reads only what the menu shows. Every cost is reckoned in segments of a clock with time to spare.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from solo_gm.core import dice
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.engine.adventure import deeds
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import Deed, Outcome

LAST_SEGMENTS = (30.0, 4.0, 3.0, 1.5)  # the cost of the one that leaves none, one, two and three
THREAT = 1.2  # of a failure that makes a new problem
LAST_THREAT = 4.0  # the same, in one of the plot's own scenes
STILL_BARRED = 1.0


@dataclass(frozen=True)
class Prices:
    """What things are worth to the heroes as they are now."""

    loss: Callable[[str, float], float]  # of so much of a stake; a gain is a negative loss
    point: Callable[[str], float]  # of something spent on a test
    fight: Callable[[str], float]  # by its rating


def best_move(stage: Stage, asked: Question, prices: Prices) -> Offer | None:
    """A preparation that is worth its cost, or else the approach that costs least on average."""
    open_deeds = {each.key: each for each in deeds.at_hand(stage)}
    best, least = _best_approach(stage, prices)
    for offer in asked.choices:
        each = open_deeds.get(offer.action.option)
        if each and not (each.settles or each.deed.test or each.deed.repeatable):
            cost = _cost(stage, offer, each.deed, prices)
            if cost <= 0 or cost + _best_approach(_after(stage, each.deed), prices)[1] < least:
                return offer
    return best and asked.offer_for(best.action)


def _best_approach(stage: Stage, prices: Prices) -> tuple[Offer | None, float]:
    ways = {each.key: each for each in deeds.at_hand(stage) if each.settles}
    costs = [
        (offer, _cost(stage, offer, ways[offer.action.option].deed, prices))
        for offer in deeds.question(stage, list(ways.values()), folded=False).offers
    ]
    return min(costs, key=lambda pair: pair[1], default=(None, 0.0))


def _after(stage: Stage, preparation: Deed) -> Stage:
    """The scene once a preparation is made. Its words and hint say what it is good for."""
    flags = stage.adventure.flags + preparation.set
    items = stage.adventure.items + preparation.take
    adventure = replace(stage.adventure, flags=flags, items=items)
    return Stage(replace(stage.game, adventure=adventure), stage.content)


def _cost(stage: Stage, offer: Offer, deed: Deed, prices: Prices) -> float:
    risk = offer.risk
    cost = sum(map(prices.point, offer.action.spend)) + _harm(stage, deed, risk.fight, prices)
    cost += sum(prices.loss(each.resource, each.amount) for each in offer.cost)
    if deed.failure and risk.chance is not None:
        harm = _harm(stage, deed.failure, risk.fight_on_failure, prices)
        harm += STILL_BARRED if deed.failure.stay else 0
        if deed.failure.threat:
            harm += THREAT if stage.scene.wayside else LAST_THREAT
        cost += float(1 - risk.chance) * harm
    return cost


def _harm(stage: Stage, outcome: Outcome, fight: str, prices: Prices) -> float:
    left = range(stage.time_left.segments)[::-1][: outcome.time]  # after each segment spent
    time = sum(LAST_SEGMENTS[each] if each < len(LAST_SEGMENTS) else 1 for each in left)
    stakes = _stakes(outcome.lose, 1, prices) + _stakes(outcome.gain, -1, prices)
    return time + stakes + (prices.fight(fight) if fight else 0)


def _stakes(amounts: Mapping[str, str], sign: int, prices: Prices) -> float:
    means = {k: sum(n * p for n, p in dice.chances(each).items()) for k, each in amounts.items()}
    return sum(prices.loss(stake, sign * float(mean)) for stake, mean in means.items())
