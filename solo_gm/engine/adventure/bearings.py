"""A line of bearings, for a place that has been described as often as it can be."""

from solo_gm.core.events import Event
from solo_gm.core.text import in_a_sentence
from solo_gm.engine.stage import Stage


class BearingsTaken(Event, type="bearings_taken"):
    place: str
    origin: str
    way: str  # the first to somewhere new, if there is one
    barred: bool


def take(stage: Stage) -> None:
    """Logs the heroes' bearings, unless they are only passing through on a journey."""
    adventure, scenes = stage.adventure, stage.scenario.scenes
    if adventure.bound_for not in ("", adventure.scene):
        return
    untried = [
        each for _, each in stage.present(stage.scene.exits) if each.to not in adventure.seen
    ]
    place, origin = (in_a_sentence(scenes[k].name) for k in (adventure.scene, adventure.came_from))
    barred = bool(stage.challenges()) or adventure.scene in adventure.lurking
    stage.turn.log(BearingsTaken(place, origin, untried[0].way if untried else "", barred))
