"""Tracks tension, and picks what happens on the way by it. It never touches the rules."""

from solo_gm.engine.player_tools import feeds
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import Happening, Mood, Setting

# What each turn of events does to tension.
PASSED, QUIET_MOVE, FAILED, FOUGHT, BEATEN = -1, -1, 2, 2, 4
SLACK, TAUT = -3, 4


def strain(stage: Stage, amount: int) -> None:
    stage.adventure.tension += amount


def mood_for(tension: int) -> Mood | None:
    """The mood that the tension calls for: a lull when it is high, and trouble when it is low."""
    if tension >= TAUT:
        return Mood.LULL
    if tension <= SLACK:
        return Mood.COMPLICATION
    return Mood.INTERRUPTION if tension == 0 else None


def _under_cover(stage: Stage) -> bool:
    """Whether the move is between two tunnels or rooms, in a country with an open road.

    Passers-by keep to the road there.
    """
    scenes, adventure = stage.scenario.scenes, stage.adventure
    ends = {scenes[key].setting for key in (adventure.came_from, adventure.scene)}
    return ends == {Setting.EXPLORING} and any(
        scene.wayside and scene.setting is Setting.TRAVEL for scene in scenes.values()
    )


def on_the_way(stage: Stage) -> Happening | None:
    """The happening for this arrival at a wayside scene, if any. The plot's own come first."""
    adventure, scenario = stage.adventure, stage.scenario
    if _under_cover(stage):
        return None
    for place, happening in stage.present(scenario.meanwhile):
        if stage.first_time(f"meanwhile/{place}"):
            return happening
    due = adventure.tension < TAUT and not stage.is_done("complication")
    if due and (own := feeds.complication(stage)):
        stage.first_time("complication")
        return own
    busy = stage.challenges() or adventure.scene in adventure.lurking
    replaced = any(each.kind == "complications" and each.only for each in stage.game.feeds)
    quiet = busy or (replaced and adventure.tension < TAUT)
    for place, beat in [] if quiet else stage.present(scenario.beats):
        if beat.mood is mood_for(adventure.tension) and stage.first_time(f"beats/{place}"):
            adventure.tension = 1
            return beat
    strain(stage, QUIET_MOVE)
    return None
