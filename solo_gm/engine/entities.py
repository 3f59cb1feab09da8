"""The registry of what is here, for the parser, the rulings, the oracle and completion alike."""

from collections.abc import Iterator

from solo_gm.core.entities import Entity, EntityId, EntityKind, item_id, keepsake_id
from solo_gm.core.events import Facts
from solo_gm.core.words import words_of
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people

# The kinds that `state.here` shows, by the names that it gives them.
_PUBLIC = {
    EntityKind.THING: "thing",
    EntityKind.PERSON: "person",
    EntityKind.ALLY: "person",
    EntityKind.FOE: "foe",
    EntityKind.OBSTACLE: "obstacle",
}


def here(stage: Stage) -> list[Entity]:
    """Who and what is present, and what the heroes carry. The likeliest to be meant come first."""
    party = stage.rules.heroes.entities(stage.game.party)
    foes, allies, gear = (
        [each for each in party if each.kind is kind]
        for kind in (EntityKind.FOE, EntityKind.ALLY, EntityKind.ITEM)
    )
    foes = [people.linked(stage, foe) for foe in foes]
    return [*foes, *_of_the_scene(stage), *allies, *_carried(stage), *gear]


def find(stage: Stage, wanted: EntityId) -> Entity | None:
    return next((each for each in here(stage) if each.id == wanted), None)


def public(stage: Stage) -> list[Facts]:
    """What is present, as JSON."""
    listed = []
    for each in (each for each in here(stage) if each.kind in _PUBLIC):
        facts: Facts = {"id": each.id, "name": each.name, "kind": _PUBLIC[each.kind]}
        facts |= {"person": each.person} if each.person else {}
        listed.append(facts | {"attitude": each.attitude} if facts["kind"] == "person" else facts)
    return listed


def _of_the_scene(stage: Stage) -> Iterator[Entity]:
    adventure = stage.adventure
    if not adventure.scene or adventure.ending:
        return
    scene, creatures = stage.scene, _attacked(stage)
    for _, who in sorted(stage.present(scene.people), key=lambda p: p[0] != adventure.talking):
        person, look = stage.scenario.id_of(who.name), stage.filled(who.look)
        attitude = people.attitude(stage, person)
        yield Entity(person, who.name, EntityKind.PERSON, who.aka, look, attitude=attitude)
    for at, thing in stage.present(scene.things):
        alive = not creatures.isdisjoint(words_of(thing.name)[-1:])
        kind = EntityKind.PERSON if alive else EntityKind.THING
        key, look = f"thing:{stage.key(at)}", stage.filled(thing.look)
        yield people.linked(stage, Entity(key, thing.name, kind, thing.aka, look))
    if adventure.facing is not None:
        look = stage.filled(scene.challenges[adventure.facing].text)
        key = f"obstacle:{stage.key(adventure.facing)}"
        yield Entity(key, "what bars the way", EntityKind.OBSTACLE, look=look)


def _attacked(stage: Stage) -> set[str]:
    """The words for whatever a deed here attacks. An adventure lists such a creature as a thing."""
    scene = stage.scene
    deeds = [*scene.deeds, *(deed for each in scene.challenges for deed in each.approaches)]
    return {word for deed in deeds if deed.command[0] == "attack" for word in words_of(deed.do)}


def _carried(stage: Stage) -> Iterator[Entity]:
    for key, item in stage.carried.items():
        yield Entity(item_id(key), item.name, EntityKind.ITEM, look=stage.filled(item.look))
    for name in stage.game.keepsakes:
        yield Entity(keepsake_id(name), name, EntityKind.ITEM)


def description(stage: Stage) -> str:
    """All that the player has been told of this place."""
    adventure = stage.adventure
    if not adventure.scene or adventure.ending:
        return ""
    scene, facing = stage.scene, adventure.facing
    in_the_way = "" if facing is None else scene.challenges[facing].text
    return f"{stage.described(scene.text, scene.details)} {stage.filled(in_the_way)}"
