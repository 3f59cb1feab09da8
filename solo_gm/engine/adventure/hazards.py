"""Whether the heroes' next move in a scene could hurt them."""

from collections.abc import Iterator, Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.offers import Offer
from solo_gm.engine.adventure import deeds
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import BACK, Outcome


def at_hand(stage: Stage, offers: Sequence[Offer]) -> bool:
    """Whether a move could bring a fight, a miscast spell, or the loss of anything but money."""
    if stage.adventure.lurking or any(map(_is_risky, offers)):
        return True
    money = {stage.rules.plans.terms.money}
    return any(each.fight or each.lose.keys() - money for each in _next_outcomes(stage))


def _is_risky(offer: Offer) -> bool:
    risk = offer.risk
    return offer.kind is ActionKind.CAST or bool(risk.fight or risk.fight_on_failure)


def _next_outcomes(stage: Stage) -> Iterator[Outcome]:
    """All that could follow from one move: by a deed, on the way, on arrival or by the clock."""
    adventure, scenario, scene = stage.adventure, stage.scenario, stage.scene
    open_deeds = [each.deed for each in deeds.at_hand(stage)]
    open_deeds += [topic for who in scene.people for topic in who.topics]
    results = [r for deed in open_deeds for r in (deed, deed.success, deed.failure) if r]
    yield from results
    yield from (mark for mark in scenario.clock.marks if mark.at > adventure.clock and mark.lose)
    ways = [way.to for way in scene.exits if not stage.challenge or way.to == adventure.came_from]
    ways += [adventure.came_from if each.go == BACK else each.go for each in results if each.go]
    for key in {adventure.scene, *ways}:
        place = scenario.scenes[key]
        yield from (each for each in place.happenings if each.when or key not in adventure.seen)
    if any(scenario.scenes[key].wayside for key in ways):
        yield from (each for each in (*scenario.meanwhile, *scenario.beats) if each.lose)
