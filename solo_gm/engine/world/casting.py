"""Choosing whom and what a job brings back. The player's own come only as their role suits."""

from dataclasses import replace

from solo_gm.core.streams import Stream
from solo_gm.engine.player_tools import feeds
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import memory
from solo_gm.engine.world.factions import RENOWN
from solo_gm.engine.world.model import OWN, PEOPLE, StoryRole, World, WorldMemory
from solo_gm.scenario.generator.brief import Figure, Job, Recall

LONGEST_CAST_NAME = 30  # of a patron, whose name goes into the plot's commands
# The kind of `returns` piece for each role. Anybody else is only heard of.
_RETURNS = {
    **dict.fromkeys((StoryRole.FRIEND, StoryRole.KIN, StoryRole.PATRON), "own-person"),
    StoryRole.RIVAL: "own-rival",
    StoryRole.ENEMY: "own-enemy",
    StoryRole.MISSING: "own-missing",
}


def brought_in(stage: Stage, job: Job) -> list[Recall]:
    return _own(stage, job) + _cameos(stage, job) + feeds.places(stage)


def patron(stage: Stage) -> Figure | None:
    """A patron of the player's own, who has one job on every other board."""
    world = stage.game.world
    busy = {*world.spoken_for, *(who for job in world.jobs for who in job.cast.values())}
    patrons = [
        world.people[each.person] for each in world.memories if each.role is StoryRole.PATRON
    ]
    fit = [
        p for p in patrons if p.pronoun and len(p.name) <= LONGEST_CAST_NAME and p.id not in busy
    ]
    if not fit or stage.turn.streams.die(2, Stream.ORACLE) == 2:
        return None
    chosen = stage.turn.streams.pick(Stream.ORACLE, fit)
    faction = chosen.faction or stage.newest_pieces().lore.patron_factions[0]
    world.people[chosen.id] = replace(chosen, faction=faction)
    return world.people[chosen.id].figure()


def _cameos(stage: Stage, job: Job) -> list[Recall]:
    """Somebody whom the heroes have affected."""
    world = stage.game.world
    busy = [world.nemesis, *world.spoken_for, *(figure.id for figure in job.cast.values())]
    people = [each for each in world.of_kind(*PEOPLE) if each.person not in busy]
    noted = [name for name, standing in world.standing.items() if abs(standing) >= RENOWN]
    if noted and (not people or stage.turn.streams.die(4, Stream.ORACLE) == 1):
        faction = stage.turn.streams.pick(Stream.ORACLE, noted)
        friendly = world.standing[faction] > 0
        return [Recall("faction-friend" if friendly else "faction-foe", Figure(faction))]
    past = memory.most_pressing(stage, people)
    return [memory.as_recall(world, past, "ambush" if past.kind == "foe" else "")] if past else []


def _own(stage: Stage, job: Job) -> list[Recall]:
    """A person and a place that the player has just added, or now and then an older one."""
    world = stage.game.world
    busy = {*world.spoken_for, *(figure.id for figure in job.cast.values())}
    own = [e for e in world.of_kind(*OWN) if e.person not in busy and _may_come_up(e, job.country)]
    if newest := {each.kind: each for each in own if not each.recalled}:
        return [as_cast(world, each) for each in newest.values()]
    older = memory.most_pressing(stage, own)
    due = older and stage.turn.streams.die(3, Stream.ORACLE) == 1
    return [as_cast(world, older)] if older and due else []


def _may_come_up(own: WorldMemory, country: str) -> bool:
    """Whether a job in this country may use the player's own person or place.

    No job passes a home or meets the dead, and a place stays where it was found.
    """
    return own.role not in (StoryRole.HOME, StoryRole.DEAD) and own.country in ("", country)


def as_cast(world: World, own: WorldMemory) -> Recall:
    """One of the player's people or places, as the generator is to use it."""
    if own.role is StoryRole.LOST:
        return memory.as_recall(world, own, "own-lost")
    if not own.person:
        return replace(memory.as_recall(world, own), role=site_role(own))
    kind = _RETURNS.get(own.role, "own-hearsay") if own.role else "own-hearsay"
    first_time = kind == "own-person" and not own.recalled
    return memory.as_recall(world, own, "own-person-met" if first_time else kind)


def site_role(place: WorldMemory) -> str:
    return place.role if place.role in (StoryRole.HOME, StoryRole.LAIR) else ""
