"""Ending an outing, for another or for town."""

from solo_gm.core.events import Event
from solo_gm.core.streams import Stream
from solo_gm.engine.events import TownReached
from solo_gm.engine.people import dealings, prisoners
from solo_gm.engine.phases import Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.things import records
from solo_gm.engine.world import factions, people, visits
from solo_gm.rulebooks.terms import Arrival

HOME = "home"  # the ending that the player chooses
ASKED, BRIEFED = "asked", "briefed"  # flags: a host has given something; it was news of the jobs
LEAST_TENSION, MOST_TENSION = 1, 7


class SceneClosed(Event, type="scene_closed"):
    tension: int
    shift: int


def wind_up(stage: Stage, going_on: bool = False) -> None:
    """Keeps what the outing changed. If it is `going_on`, so do the heroes' followers."""
    world, adventure = stage.game.world, stage.adventure
    prisoners.leave(stage)
    if not going_on:
        dealings.end_adventure(stage, False)
    if adventure.outing is Outing.TRIP:
        visits.record(stage)
    elif adventure.outing is Outing.SCENE:
        _close_the_scene(stage)
    host = world.memory_of(adventure.about)
    if host and ASKED in adventure.flags and ASKED not in adventure.foregone:
        host.called = stage.game.adventures_ended
    for job in (*world.jobs, *world.leads) if BRIEFED in adventure.flags else ():
        job.heard = True
    records.leave_adventure(stage)


def _close_the_scene(stage: Stage) -> None:
    """Raises the tension if the scene went badly or came to blows, and otherwise lowers it."""
    table, adventure = stage.game.world.table, stage.adventure
    was, risen = table.tension, adventure.tension > 0 or bool(adventure.ending not in ("", HOME))
    table.tension = max(LEAST_TENSION, min(MOST_TENSION, was + (1 if risen else -1)))
    table.scenes += any(key.startswith("fights/") or "/plans/" in key for key in adventure.done)
    stage.turn.log(SceneClosed(table.tension, table.tension - was))


def finish(stage: Stage, key: str) -> None:
    """Brings the heroes back to town. A trip has taken the day, and a faction may have used it."""
    game, adventure, heroes = stage.game, stage.adventure, stage.rules.heroes
    stage.tell(stage.scenario.endings[key].text)
    adventure.ending = key
    wind_up(stage)
    adventure.agenda.clear()
    adventure.facing = adventure.talking = None
    adventure.browsing, adventure.downsides = "", []
    stage.fire(Trigger.ROAM)
    if adventure.outing is not Outing.SCENE:
        stage.turn.log(TownReached(stage.rules.town))
    lost = set(game.world.company) - set(heroes.living(game.party))
    heroes.arrive(game.party, Arrival.TOWN if lost else Arrival.SCENE, stage.turn)
    if adventure.outing is Outing.TRIP:
        heroes.end_adventure(game.party, False, stage.turn)
        if stage.turn.streams.die(2, Stream.ORACLE) == 1:
            factions.advance(stage, set())
    game.world.retire(game.adventures_ended)
    people.drop_unused(stage)
