"""The player's own people, places and threads, for the GM to use."""

from dataclasses import replace

from solo_gm.core.actions import Action, Addition
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import ThreadAdded, ThreadForgotten
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import MAX_OWN, OWN, World
from solo_gm.scenario.generator.brief import Figure


def add(stage: Stage, action: Action) -> None:
    """Adds a person, place or thread, in place of any that the player has added by that name."""
    world, kind, name, said = stage.game.world, action.option, action.text, action.details
    assert isinstance(said, Addition)
    if name.casefold() in (person.name.casefold() for person in world.gone):
        raise Refusal(say("tools.name_retired", name=name))
    earlier = world.memory_called(name)
    if earlier and earlier.kind not in OWN:
        raise Refusal(say("tools.name_taken", name=world.name_of(earlier)))
    if earlier:
        world.memories.remove(earlier)
        people.drop_unused(stage)
    if len(world.of_kind(*OWN)) >= MAX_OWN:
        raise Refusal(say("tools.too_many_additions", most=MAX_OWN))
    now = stage.game.adventures_ended
    if kind == "person":
        world.add_memory("own-person", said.about, now, _person(world, name, said.pronoun))
    else:
        world.add_memory(f"own-{kind}", said.about, now, name=name)
    stage.turn.log(ThreadAdded(kind, name))


def _person(world: World, name: str, pronoun: str) -> EntityId:
    """Somebody new, unless the name is that of a person who has a record already."""
    for known in world.people.values():
        if known.name.casefold() == name.casefold():
            world.people[known.id] = replace(known, pronoun=pronoun or known.pronoun)
            return known.id
    return world.add_person(Figure(name, pronoun))


def forget(stage: Stage, action: Action) -> None:
    world = stage.game.world
    memory = world.memory_of(action.target)
    if memory is None or memory.kind not in OWN:
        raise Refusal(say("tools.not_an_addition"))
    stage.turn.log(ThreadForgotten(world.name_of(memory)))
    world.memories.remove(memory)
    people.drop_unused(stage)
