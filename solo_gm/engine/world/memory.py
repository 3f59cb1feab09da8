"""Writing into the world's memory, and bringing things back out of it."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.events import Event
from solo_gm.core.streams import Stream
from solo_gm.engine.events import Remembered, StandingChanged, ThreadRecalled
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import (
    ATTITUDES,
    MOST_STANDING,
    OWN,
    PEOPLE,
    PersonRecord,
    World,
    WorldMemory,
)
from solo_gm.scenario.generator.brief import Figure, Recall
from solo_gm.scenario.model import Memory

_STANDING = {"friend": 1, "grudge": -1, "foe": -1, "gone": -1}


class DeadMourned(Event, type="dead_mourned"):
    dead: list[str]
    survivors: bool


def remember(stage: Stage, memories: Sequence[Memory], lost: bool = False) -> None:
    """Stores the memories.

    The latest memory of somebody, or of a place, takes the place of any earlier one. What the
    player has said of their own people and places is never replaced.
    """
    world, now = stage.game.world, stage.game.adventures_ended
    for memory in memories:
        earlier = named(stage, memory.who)
        if earlier and earlier.kind in OWN:
            _of_the_players_own(stage, earlier, memory.kind)
            continue
        if earlier:
            world.memories.remove(earlier)
        if memory.kind not in _STANDING:
            world.add_memory(memory.kind, stage.filled(memory.text), now, name=memory.who)
            continue
        who = people.meet(stage, memory.who)
        _change_standing(stage, who, _STANDING[memory.kind])
        if memory.kind == "gone":
            world.mark_gone(who.id)
            continue
        world.people[who.id] = replace(who, attitude=ATTITUDES[memory.kind])
        latest = world.add_memory(memory.kind, stage.filled(memory.text), now, who.id)
        if memory.kind == "foe":
            kept = earlier.scar if earlier and earlier.won == lost else ""
            latest.won, latest.scar = lost, kept or _mark(stage, lost)
        if not earlier or earlier.kind != memory.kind:
            stage.turn.log(Remembered(memory.kind, who.name, who.id))


def _of_the_players_own(stage: Stage, own: WorldMemory, kind: str) -> None:
    world = stage.game.world
    if own.person and kind == "gone":
        world.mark_gone(own.person)
        world.memories.remove(own)
    elif own.person and kind in ATTITUDES:
        who = world.people[own.person]
        felt = max(who.attitude, 1) if kind == "friend" else ATTITUDES[kind]
        world.people[who.id] = replace(who, attitude=felt)


def named(stage: Stage, name: str) -> WorldMemory | None:
    """The memory of the person, or else the place, that the adventure calls so."""
    world = stage.game.world
    others = (each for each in world.memories if each.name.casefold() == name.casefold())
    return (world.memory_of(stage.scenario.id_of(name)) or next(others, None)) if name else None


def _change_standing(stage: Stage, who: PersonRecord, change: int) -> None:
    if who.faction:
        standing = stage.game.world.standing
        changed = standing.get(who.faction, 0) + change
        standing[who.faction] = max(-MOST_STANDING, min(MOST_STANDING, changed))
        stage.turn.log(StandingChanged(who.name, who.faction, standing[who.faction]))


def _mark(stage: Stage, won: bool) -> str:
    lore = stage.newest_pieces().lore
    marks = lore.finery if won else lore.scars
    return stage.game.world.draw(stage.turn.streams, "scar", marks) if marks else ""


def most_pressing(stage: Stage, memories: Sequence[WorldMemory]) -> WorldMemory | None:
    """Picks a memory at random, strongly favouring the recent and the important."""
    pulls = [max(1, memory.pull(stage.game.adventures_ended)) ** 2 for memory in memories]
    return stage.turn.streams.weighted(Stream.ORACLE, memories, pulls) if memories else None


def in_full(person: PersonRecord) -> Figure:
    """The person as a figure with no short name, so that the player knows them on their return."""
    return replace(person.figure(), short="")


def as_recall(world: World, memory: WorldMemory, kind: str = "") -> Recall:
    """The memory as the generator takes it."""
    who = in_full(world.people[memory.person]) if memory.person else Figure(memory.name)
    scar, finery = ("", memory.scar) if memory.won else (memory.scar, "")
    return Recall(kind or memory.kind, who, memory.text, scar, finery)


def recall(stage: Stage, name: str) -> None:
    """Brings back what the adventure names. A faction or a nemesis may have no memory."""
    if memory := named(stage, name):
        _bring_back(stage, memory)
    else:
        stage.turn.log(ThreadRecalled("", name, "", False))


def _bring_back(stage: Stage, memory: WorldMemory, send_off: bool = False) -> None:
    world = stage.game.world
    memory.recalled += 1
    stage.turn.log(ThreadRecalled(memory.kind, world.name_of(memory), memory.text, send_off))


def see_off(stage: Stage) -> None:
    """Has somebody remembered see the heroes off.

    Those with a part in the coming adventure are a last resort, and never if they are foes.
    """
    script, world = stage.game.script, stage.game.world
    parts = set()
    if script:
        parts = {*map(script.id_of, [*script.cast, *(each.recalls for each in script.meanwhile)])}
    about = [each for each in world.of_kind(*PEOPLE) if each.person not in world.spoken_for]
    free = [each for each in about if each.person not in parts]
    if memory := most_pressing(stage, free or [each for each in about if each.kind != "foe"]):
        _bring_back(stage, memory, send_off=True)


def mourn(stage: Stage) -> None:
    """Logs the mourning of dead heroes, except a lone hero, whose death has its own ending."""
    alive, company = stage.rules.heroes.living(stage.game.party), stage.game.world.company
    dead = [name for name in company if name not in alive]
    if dead and len(company) > 1:
        stage.turn.log(DeadMourned(dead, bool(alive)))
