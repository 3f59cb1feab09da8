"""The player's own people, places and clocks: adding, changing and forgetting them."""

from dataclasses import replace

from solo_gm.core.actions import Action, Addition
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import OwnClockSet, Renamed, ThreadAdded, ThreadForgotten
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import MAX_OWN, OWN, OwnClock, StoryRole, World, WorldMemory
from solo_gm.scenario.generator.brief import Figure

CLOCK = "clock"
MOST_CLOCKS, MOST_SEGMENTS = 12, 20
_ATTITUDES = {
    StoryRole.FRIEND: 1,
    StoryRole.KIN: 2,
    StoryRole.PATRON: 1,
    StoryRole.RIVAL: -1,
    StoryRole.ENEMY: -2,
}


def add(stage: Stage, action: Action) -> None:
    """Adds a person, place or clock. What is not said of one that was added before stays."""
    world, kind, name, said = stage.game.world, action.option, action.text, action.details
    if kind == CLOCK:
        _add_clock(stage, name, action.amount or 0)
        return
    assert isinstance(said, Addition)
    own = world.memory_called(name)
    if own and own.kind not in (f"own-{kind}", "met") and not (said.role and own.person):
        raise Refusal(say("tools.name_taken", name=world.name_of(own)))
    own = _own(stage, kind, name, said.pronoun)
    own.text = said.about or own.text
    if said.role:
        _set_role(stage, own, StoryRole(said.role))
    stage.turn.log(ThreadAdded(kind, world.name_of(own), own.role or ""))


def give_role(stage: Stage, name: str, pronoun: str, role: StoryRole) -> EntityId:
    """Makes somebody the player's own, in a role that a vow gives them."""
    own = _own(stage, "person", name, pronoun)
    if not (own.role is StoryRole.ENEMY and role is StoryRole.RIVAL):
        _set_role(stage, own, role)
    return own.person


def _own(stage: Stage, kind: str, name: str, pronoun: str) -> WorldMemory:
    """The player's memory of that name. It is made, or takes the place of the GM's."""
    world = stage.game.world
    if name.casefold() in (person.name.casefold() for person in world.gone):
        raise Refusal(say("tools.name_retired", name=capital(name)))
    earlier = world.memory_called(name)
    if earlier and bool(earlier.person) != (kind == "person"):
        raise Refusal(say("tools.name_taken", name=world.name_of(earlier)))
    who = _person(world, name, pronoun) if kind == "person" else ""
    if earlier and earlier.kind in OWN:
        return earlier
    if len(world.of_kind(*OWN)) >= MAX_OWN:
        raise Refusal(say("tools.too_many_additions", most=MAX_OWN))
    if earlier:
        world.memories.remove(earlier)
    return world.add_memory(
        f"own-{kind}", "", stage.game.adventures_ended, who, "" if who else name
    )


def _person(world: World, name: str, pronoun: str) -> EntityId:
    """The id of the person with that name. Makes a record if there is none."""
    for known in world.people.values():
        if known.name.casefold() == name.casefold():
            world.people[known.id] = replace(known, pronoun=pronoun or known.pronoun)
            return known.id
    return world.add_person(Figure(name, pronoun))


def _set_role(stage: Stage, own: WorldMemory, role: StoryRole) -> None:
    world = stage.game.world
    if role is own.role:
        return
    opposed = role in (StoryRole.ENEMY, StoryRole.RIVAL) and own.role in (
        StoryRole.ENEMY,
        StoryRole.RIVAL,
    )
    if own.role in (StoryRole.MISSING, StoryRole.ENEMY, StoryRole.RIVAL) and not opposed:
        _check_is_free(world, own)
    own.role = role
    if own.person and role in _ATTITUDES:
        world.people[own.person] = replace(world.people[own.person], attitude=_ATTITUDES[role])


def _check_is_free(world: World, own: WorldMemory) -> None:
    if own.person in world.spoken_for:
        raise Refusal(say("tools.in_a_vow", name=capital(world.name_of(own))))


def edit(stage: Stage, action: Action) -> None:
    """Gives a person, a place or a clock the action's text as its name, or a vow as its words."""
    world, name = stage.game.world, action.text
    if vow := world.vow(action.target):
        was, vow.text = vow.text, name
    elif clock := _clock(world, action.option):
        if _clock(world, name) not in (None, clock):
            raise Refusal(say("tools.name_taken", name=name))
        was, clock.name = clock.name, name
    else:
        was = _rename(stage, _added(world, action.target), name)
    stage.turn.log(Renamed(was, name))


def _rename(stage: Stage, own: WorldMemory, name: str) -> str:
    world = stage.game.world
    was, others = world.name_of(own), (p.name for p in world.people.values() if p.id != own.person)
    if world.memory_called(name) not in (None, own) or name.casefold() in map(str.casefold, others):
        raise Refusal(say("tools.name_taken", name=name))
    if not stage.between_adventures and own.person in stage.scenario.person_ids.values():
        raise Refusal(say("tools.on_stage", name=capital(was)))
    if own.person:
        world.people[own.person] = replace(world.people[own.person], name=name, short="")
    else:
        own.name = name
    for vow in world.vows:
        vow.subject = name if vow.subject == was else vow.subject
    # A lead has the old name in its blurb, so it is found afresh.
    stale = {v.id for v in world.vows if name == v.subject or own.person == v.adversary != ""}
    world.leads = [job for job in world.leads if job.vow not in stale]
    return was


def _added(world: World, wanted: EntityId) -> WorldMemory:
    memory = world.memory_of(wanted)
    if memory is None or memory.kind not in OWN:
        raise Refusal(say("tools.not_an_addition"))
    return memory


def forget(stage: Stage, action: Action) -> None:
    world = stage.game.world
    if clock := _clock(world, action.option):
        world.clocks.remove(clock)
        stage.turn.log(ThreadForgotten(clock.name))
        return
    memory = _added(world, action.target)
    _check_is_free(world, memory)
    stage.turn.log(ThreadForgotten(world.name_of(memory)))
    world.memories.remove(memory)
    people.drop_unused(stage)


def _clock(world: World, name: str) -> OwnClock | None:
    return next((each for each in world.clocks if each.name.casefold() == name.casefold()), None)


def _add_clock(stage: Stage, name: str, size: int) -> None:
    world = stage.game.world
    if not 2 <= size <= MOST_SEGMENTS:
        raise Refusal(say("tools.clock_size", most=MOST_SEGMENTS))
    if not (clock := _clock(world, name)):
        if len(world.clocks) >= MOST_CLOCKS:
            raise Refusal(say("tools.too_many_additions", most=MOST_CLOCKS))
        world.clocks.append(clock := OwnClock(name, size))
    clock.size = size
    advance(stage, clock, 0)


def tick(stage: Stage, action: Action) -> None:
    if not (clock := _clock(stage.game.world, action.option)):
        raise Refusal(say("tools.not_an_addition"))
    advance(stage, clock, action.amount or 0)


def advance(stage: Stage, clock: OwnClock, segments: int) -> None:
    clock.filled = max(0, min(clock.size, clock.filled + segments))
    stage.turn.log(OwnClockSet(clock.name, clock.filled, clock.size, clock.filled == clock.size))
