"""Every name that the heroes know, and so can ask about. Nothing unreleased is among them."""

from collections.abc import Iterator

from solo_gm.core.entities import Entity, EntityId, EntityKind, place_id
from solo_gm.core.text import in_a_sentence, one_line, slug
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import shown
from solo_gm.engine.stage import Stage


def known(stage: Stage) -> list[Entity]:
    """What is here comes first."""
    found: dict[EntityId, Entity] = {}
    for each in (*entities.here(stage), *_places(stage), *_people(stage), *_remembered(stage)):
        found.setdefault(each.id, each)
    return list(found.values())


def _places(stage: Stage) -> Iterator[Entity]:
    if stage.between_adventures or not stage.adventure.scene:
        return
    for way in [] if stage.challenge else stage.ways_ahead():
        name = (
            way.way.removeprefix("to ")
            if way.way.startswith("to ")
            else say("people.the_way", way=way.way)
        )
        yield Entity(place_id(way.to), name, EntityKind.PLACE, way.aka)
    for key in reversed(stage.adventure.seen):
        yield Entity(
            place_id(key), in_a_sentence(stage.scenario.scenes[key].name), EntityKind.PLACE
        )


def heard_of(stage: Stage) -> list[Entity]:
    """The places further on that the story has named."""
    if stage.between_adventures:
        return []
    told = one_line(" ".join(shown.passages(stage))).casefold()
    return [
        Entity(place_id(key), in_a_sentence(scene.name), EntityKind.PLACE)
        for key, scene in stage.scenario.scenes.items()
        if key not in stage.adventure.seen and scene.name.casefold() in told
    ]


def _people(stage: Stage) -> Iterator[Entity]:
    """Those met or named in this adventure, and the factions that have been named."""
    scenario, told = stage.scenario, " ".join(" ".join(shown.passages(stage)).split())
    for key in stage.adventure.seen:
        for place, who in enumerate(scenario.scenes[key].people):
            if not who.when or stage.is_done(f"{key}/people/{place}"):
                yield Entity(
                    scenario.id_of(who.name),
                    who.name,
                    EntityKind.PERSON,
                    "",
                    stage.filled(who.look),
                )
    for name, member in scenario.cast.items():
        if name in told:
            yield Entity(scenario.id_of(name), name, EntityKind.PERSON)
        if member.faction and member.faction.removeprefix("the ") in told:
            yield _faction(member.faction)


def _faction(name: str) -> Entity:
    return Entity(f"faction:{slug(name)}", name, EntityKind.FACTION)


def _remembered(stage: Stage) -> Iterator[Entity]:
    world = stage.game.world
    for memory in world.memories:
        if memory.person:
            yield Entity(memory.person, world.name_of(memory), EntityKind.PERSON)
        elif memory.name:
            yield Entity(memory.id, memory.name, EntityKind.PLACE)
    for vow in world.open_vows:
        yield Entity(vow.id, vow.subject, EntityKind.VOW, "vow oath")
        if vow.adversary:
            yield Entity(vow.adversary, world.people[vow.adversary].name, EntityKind.PERSON)
    yield from (Entity(each.id, each.name, EntityKind.PERSON) for each in world.gone)
    yield from map(_faction, world.standing | world.aims)
