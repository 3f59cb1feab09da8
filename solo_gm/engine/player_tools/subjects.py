"""Whatever the heroes know of, with what the state of the game settles about each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.engine import entities
from solo_gm.engine.player_tools import oracle
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import GONE
from solo_gm.engine.world import people
from solo_gm.engine.world.model import PEOPLE, StoryRole


class Whereabouts(Enum):
    HERE = auto()
    ELSEWHERE = auto()
    BEATEN = auto()  # in a fight of this adventure
    GONE = auto()  # for good
    UNKNOWN = auto()


@dataclass(frozen=True)
class Subject:
    entity: Entity
    where: Whereabouts = Whereabouts.HERE
    place: str = ""  # where it was last seen, if that is elsewhere
    tie: str = ""  # the kind of the world's memory of it
    pronoun: str = ""
    hurt: bool = False


def subjects(stage: Stage) -> list[Subject]:
    """The player's hero, the gone, what is here and then what is not. A name's first is true."""
    world, heroes, party = stage.game.world, stage.rules.heroes, stage.game.party
    player = Entity(stage.player.id or "", stage.player.name, EntityKind.ALLY)
    found = [Subject(player, Whereabouts.HERE if heroes.living(party) else Whereabouts.GONE)]
    found += [Subject(_person(stage, each.id, each.name), Whereabouts.GONE) for each in world.gone]
    found += [
        Subject(each) for each in entities.here(stage) if each.kind is not EntityKind.OBSTACLE
    ]
    # The townsfolk are as well known by their trades.
    trades = [
        each.entity
        for each in found
        if stage.game.at_leisure and each.entity.kind is EntityKind.PERSON
    ]
    found += [Subject(replace(e, name=f"the {e.aka.split()[0]}")) for e in trades if e.aka]
    found += _away(stage)
    following = {each.id for each in stage.adventure.dealings.followers}
    found = [_as_a_person(each) if each.entity.id in following else each for each in found]
    wounded = heroes.wounded(party)
    return [_with_history(stage, each, each.entity.id in wounded) for each in found]


def _as_a_person(follower: Subject) -> Subject:
    """The follower as a person and not a hero, since they have no sheet or share in the pack."""
    return replace(follower, entity=replace(follower.entity, kind=EntityKind.PERSON))


def _with_history(stage: Stage, subject: Subject, hurt: bool) -> Subject:
    world, who = stage.game.world, subject.entity.person or subject.entity.id
    memory, record = world.memory_of(who), world.people.get(who)
    pronoun = record.pronoun if record else ""
    return replace(subject, tie=memory.kind if memory else "", pronoun=pronoun, hurt=hurt)


def _person(stage: Stage, who: str, name: str) -> Entity:
    return Entity(who, name, EntityKind.PERSON, attitude=people.attitude(stage, who))


def _away(stage: Stage) -> Iterator[Subject]:
    world, adventure, scenario = stage.game.world, stage.adventure, stage.scenario
    heroes, party = stage.rules.heroes, stage.game.party
    for name in (name for name in heroes.roster(party) if name not in heroes.living(party)):
        yield Subject(Entity("", name, EntityKind.ALLY), Whereabouts.UNKNOWN)
    taken_from_here = records.thing_id(stage, "") if oracle.place(stage) else None
    for record in stage.game.things:
        thing, left_in = Entity(record.id, record.name, EntityKind.THING), record.place
        if left_in in scenario.scenes:
            yield Subject(thing, Whereabouts.ELSEWHERE, scenario.scenes[left_in].name)
        elif left_in == GONE and taken_from_here and record.id.startswith(taken_from_here):
            yield Subject(thing, Whereabouts.GONE)
    won = [] if adventure.ending else [key for keys in adventure.fields.values() for key in keys]
    for foes in (
        foes for key in won if key in scenario.fights for foes in scenario.fights[key].foes
    ):
        if not foes.when:
            name = foes.name or f"the {foes.kind.replace('-', ' ')}"
            yield Subject(Entity("", name, EntityKind.FOE), Whereabouts.BEATEN)
    for key in () if adventure.ending else reversed(adventure.seen):
        scene = scenario.scenes[key]
        for at, person in enumerate(scene.people):
            # One who comes and goes may never have been there at the same time as the heroes.
            if not person.when or stage.is_done(f"{key}/people/{at}"):
                entity = _person(stage, scenario.id_of(person.name), person.name)
                yield Subject(entity, Whereabouts.ELSEWHERE, scene.name)
    for memory in world.of_kind(*PEOPLE, "own-person", "met"):
        where = Whereabouts.GONE if memory.role is StoryRole.DEAD else Whereabouts.UNKNOWN
        yield Subject(_person(stage, memory.person, world.name_of(memory)), where)
