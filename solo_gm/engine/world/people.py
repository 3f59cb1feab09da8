"""Keeping the world's records of people in step with the adventure."""

from dataclasses import replace

from solo_gm.core.entities import Entity, EntityId
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import PersonRecord
from solo_gm.scenario.model import CastMember


def meet(stage: Stage, name: str) -> PersonRecord:
    """The record of somebody whom the adventure names. It is made if there is none."""
    people, who = stage.game.world.people, stage.scenario.id_of(name)
    record = people.get(who) or PersonRecord(who, name)
    listed = stage.scenario.cast.get(name) or CastMember()
    pronoun, faction = listed.pronoun or record.pronoun, listed.faction or record.faction
    people[who] = replace(record, pronoun=pronoun, faction=faction)
    return people[who]


def meet_the_cast(stage: Stage) -> None:
    """Gives each person of the adventure a record, and lets go of those of jobs not taken."""
    for name in stage.scenario.person_ids:
        meet(stage, name)
    drop_unused(stage)


def drop_unused(stage: Stage) -> None:
    """Drops the records that neither the world nor an adventure under way refers to."""
    playing = () if stage.adventure.ending else stage.scenario.person_ids.values()
    stage.game.world.drop_unused_people(playing)


def attitude(stage: Stage, who: EntityId) -> int:
    record = stage.game.world.people.get(who)
    return record.attitude if record else 0


def linked(stage: Stage, entity: Entity) -> Entity:
    """A foe or a thing, with a link to the person whom the adventure means by its name, if any."""
    who = stage.scenario.id_of(entity.name)
    if who in stage.game.world.people or entity.name in stage.scenario.person_ids:
        return replace(entity, person=who, attitude=attitude(stage, who))
    return entity
