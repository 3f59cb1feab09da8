"""The people who are with the heroes without belonging to the scene: followers and the like."""

from collections.abc import Iterator

from solo_gm.core.entities import Entity, EntityKind, person_id
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.people.persona import folk
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import StoryRole
from solo_gm.scenario.tags import Tag

TALKS = frozenset({Tag.ALIVE, Tag.SPEAKS})


def followers(stage: Stage) -> Iterator[Entity]:
    for each in stage.adventure.dealings.followers:
        traits, attitude = TALKS.union(each.traits), people.attitude(stage, each.id)
        yield Entity(
            each.id, each.name, EntityKind.ALLY, each.aka, each.look, traits, attitude=attitude
        )


def prisoners(stage: Stage) -> Iterator[Entity]:
    for each in stage.adventure.dealings.prisoners:
        aka, look = (
            f"{each.aka} prisoner captive",
            say("parley.prisoner_look", who=capital(each.name)),
        )
        traits, attitude = TALKS.union(each.traits), people.attitude(stage, each.id)
        yield Entity(each.id, each.name, EntityKind.PERSON, aka, look, traits, attitude=attitude)


def in_town(stage: Stage) -> Iterator[Entity]:
    """Between adventures: those who keep the town's shops, and the heroes' friends."""
    world = stage.game.world
    for each in folk(stage.rules.system).townsfolk:
        name, look = stage.filled(each.name), stage.filled(each.look)
        who, traits = person_id(name), TALKS.union(each.traits)
        yield Entity(
            who,
            name,
            EntityKind.PERSON,
            each.aka,
            look,
            traits,
            attitude=people.attitude(stage, who),
        )
    close = [
        e
        for e in world.memories
        if e.kind == "friend" or e.role in (StoryRole.FRIEND, StoryRole.KIN)
    ]
    for friend in (world.people[each.person] for each in close):
        yield Entity(
            friend.id, friend.name, EntityKind.PERSON, traits=TALKS, attitude=friend.attitude
        )


def patron(stage: Stage) -> str:
    """The name of whoever has set the heroes on: the first person of the first scene."""
    start = stage.scenario.scenes[stage.scenario.start]
    return start.people[0].name if start.people and not stage.between_jobs else ""


def is_a_sworn_enemy(stage: Stage, who: Entity) -> bool:
    """Whether they stand in the way of an open vow."""
    vows = stage.game.world.open_vows
    return any(vow.adversary and vow.adversary in (who.id, who.person) for vow in vows)
