"""The campaign's map as the heroes know it, for the screen and for the book."""

from collections.abc import Iterator
from dataclasses import dataclass

from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.world import factions
from solo_gm.engine.world.atlas import atlas
from solo_gm.engine.world.model import SiteState
from solo_gm.scenario.generator.layout import distance
from solo_gm.scenario.generator.pieces import built_in_pieces


@dataclass(frozen=True)
class KnownPlace:
    key: str
    name: str
    notes: list[str]
    here: bool = False


def places_in(stage: Stage, country: str) -> list[KnownPlace]:
    """The places found there, from the nearest to town to the furthest."""
    world, adventure = stage.game.world, stage.adventure
    sites, here = dict(world.visits.get(country, {})), ""
    if not stage.between_adventures and stage.scenario.country == country:
        own = built_in_pieces(stage.rules.system).lore.sites
        seen = [k for k in adventure.seen if stage.scenario.scenes[k].wayside and k not in own]
        sites |= {k: SiteState(stage.scenario.scenes[k].name, 0) for k in seen if k not in sites}
        here = (
            adventure.about
            if adventure.outing is Outing.TRIP and adventure.about
            else adventure.scene
        )
    found = [
        KnownPlace(
            key,
            left.name,
            list(_state_of(stage, left, key in world.visits.get(country, {}))),
            key == here,
        )
        for key, left in sites.items()
    ]
    found += [
        KnownPlace(each.id, capital(each.name), [each.role or say("world.yours")], each.id == here)
        for each in world.of_kind("own-place")
        if each.country == country
    ]
    return sorted(found, key=lambda place: distance(stage.game.streams.seed, place.key))


def _state_of(stage: Stage, left: SiteState, recorded: bool) -> Iterator[str]:
    if not recorded:
        return
    if left.has_recovered(stage.game.adventures_ended):
        yield say("world.long_ago")
        return
    if not left.finished:
        yield say("world.unfinished")
    if left.person and not (who := stage.game.world.people[left.person]).gone:
        yield who.name


def afoot_in(stage: Stage, country: str) -> list[str]:
    """What is going on there: jobs, leads, and factions that matter to the road."""
    world = stage.game.world
    notes = [
        say("world.lead_here", title=job.title) for job in world.leads if job.country == country
    ]
    notes += [
        say("world.job_here", title=job.title) for job in world.jobs if job.country == country
    ]
    for name, faction in atlas(stage.rules.system).factions.items():
        if faction.country == country and (felt := factions.welcome(stage, name, "roads")):
            notes.append(
                say("world.friendly", faction=name)
                if felt > 0
                else say("world.hostile", faction=name)
            )
    return notes
