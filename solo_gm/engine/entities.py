"""The registry of what is here, for the parser, the rulings, the oracle and completion alike."""

from collections.abc import Iterator
from dataclasses import replace

from solo_gm.core.english import base_forms
from solo_gm.core.entities import Entity, EntityId, EntityKind, item_id, key_of, person_id
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Facts
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.people import company
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import describing, records
from solo_gm.engine.things.model import IN_PLACE
from solo_gm.engine.world import people
from solo_gm.scenario.model import Setting
from solo_gm.scenario.rulings import goods
from solo_gm.scenario.tags import Tag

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
    foes = [as_met(stage, foe) for foe in foes]
    allies = [
        replace(
            each,
            traits=each.traits | company.TALKS,
            attitude=people.attitude(stage, person_id(each.name)),
            person=person_id(each.name),
        )
        for each in allies
    ]
    allies += company.followers(stage)
    about = company.in_town(stage) if stage.game.at_leisure else _of_the_scene(stage)
    held = list(company.prisoners(stage))
    apart = {each.id for each in (*allies, *held)}
    return [
        *foes,
        *held,
        *(each for each in about if apart.isdisjoint((each.id, each.person))),
        *allies,
        *_carried(stage),
        *gear,
    ]


def as_met(stage: Stage, foe: Entity) -> Entity:
    """The foe with the traits of the present fight. It speaks unless they say otherwise."""
    battle = stage.adventure.battle
    fight = stage.scenario.fights.get(battle.key) if battle else None
    tagged = frozenset(fight.traits if fight else ())
    traits = (foe.traits | tagged) - {Tag.SPEAKS}
    if Tag.SPEAKS in foe.traits and (Tag.SPEAKS in tagged or not tagged):
        traits |= {Tag.SPEAKS}
    return people.linked(stage, replace(foe, traits=traits))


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


def to_hand(stage: Stage, wanted: EntityId) -> Entity:
    """The entity, which may be mere scenery, or an ordinary good that is still to be got."""
    if found := find(stage, wanted):
        return found
    if wanted in map(records.good_id, goods()):
        return records.good(key_of(wanted))
    if wanted.startswith(records.SCENERY):
        return records.scenery(key_of(wanted).replace("-", " "))
    raise Refusal(say("things.not_here"))


def can_forage(stage: Stage, good: str) -> bool:
    """Whether the place would have the good lying about, by what has been said of it."""
    found, outdoors = goods()[good].found, stage.setting is not Setting.EXPLORING
    name = "" if stage.between_adventures else stage.scene.name
    told = {form for word in tokens(f"{name} {description(stage)}") for form in base_forms(word)}
    return not told.union(["anywhere"], ["outdoors"] if outdoors else []).isdisjoint(found)


def obstacle(stage: Stage) -> Entity | None:
    """What bars the way, if anything does."""
    if (challenge := stage.challenge) is None:
        return None
    key, look = f"obstacle:{stage.key(stage.adventure.facing or 0)}", stage.filled(challenge.text)
    traits = stage.obstacle.traits if stage.obstacle else frozenset()
    return Entity(key, obstacle_name(stage), EntityKind.OBSTACLE, look=look, traits=traits)


def obstacle_name(stage: Stage) -> str:
    return (stage.challenge and stage.challenge.name) or say("plans.unnamed_obstacle")


def _of_the_scene(stage: Stage) -> Iterator[Entity]:
    adventure = stage.adventure
    if not adventure.scene or adventure.ending:
        return
    scene, creatures = stage.scene, _attacked(stage)
    for _, who in sorted(stage.present(scene.people), key=lambda p: p[0] != adventure.talking):
        person, look = stage.scenario.id_of(who.name), stage.filled(who.look)
        traits = frozenset([*who.traits, Tag.ALIVE, Tag.SPEAKS])
        attitude = people.attitude(stage, person)
        yield Entity(person, who.name, EntityKind.PERSON, who.aka, look, traits, attitude=attitude)
    changed = {each.id: each for each in stage.game.things}
    for _, thing in stage.present(scene.things):
        attacked = not thing.traits and not creatures.isdisjoint(words_of(thing.name)[-1:])
        kind = EntityKind.PERSON if attacked or Tag.ALIVE in thing.traits else EntityKind.THING
        key, look = records.thing_id(stage, thing.name), stage.filled(thing.look)
        entity = Entity(key, thing.name, kind, thing.aka, look, frozenset(thing.traits))
        if key not in changed or changed[key].place == IN_PLACE:
            yield people.linked(stage, describing.as_it_is(entity, changed.get(key)))
    for record in (each for each in stage.game.things if each.place == adventure.scene):
        yield describing.entity_of(record, EntityKind.THING)
    if in_the_way := obstacle(stage):
        yield in_the_way
        yield from _barring_the_way(stage, in_the_way)


def _barring_the_way(stage: Stage, in_the_way: Entity) -> Iterator[Entity]:
    """One of the cast who is here only as the obstacle, as a person who can be spoken to."""
    name, scene = in_the_way.name, stage.scene
    if name in stage.scenario.cast and Tag.SPEAKS in in_the_way.traits:
        listed = (*stage.present(scene.people), *stage.present(scene.things))
        if all(each.name != name for _, each in listed):
            who = stage.scenario.id_of(name)
            attitude = people.attitude(stage, who)
            yield replace(in_the_way, id=who, kind=EntityKind.PERSON, attitude=attitude)


def _attacked(stage: Stage) -> set[str]:
    """The words for whatever a deed here attacks. Untagged, such a creature passes for a thing."""
    scene = stage.scene
    deeds = [*scene.deeds, *(deed for each in scene.challenges for deed in each.approaches)]
    return {word for deed in deeds if deed.command[0] == "attack" for word in words_of(deed.do)}


def _carried(stage: Stage) -> Iterator[Entity]:
    changed = {each.id: each for each in stage.game.things}
    for key, item in stage.carried.items():
        look, traits = stage.filled(item.look), frozenset(item.traits)
        entity = Entity(item_id(key), item.name, EntityKind.ITEM, item.aka, look, traits)
        yield describing.as_it_is(entity, changed.get(entity.id))
    for record in records.carried(stage.game):
        yield describing.entity_of(record, EntityKind.ITEM)


def description(stage: Stage) -> str:
    """All that the player has been told of this place."""
    adventure = stage.adventure
    if not adventure.scene or adventure.ending:
        return ""
    scene, facing = stage.scene, adventure.facing
    in_the_way = "" if facing is None else scene.challenges[facing].text
    return f"{stage.described(scene.text, scene.details)} {stage.filled(in_the_way)}"
