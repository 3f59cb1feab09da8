"""How people feel about the heroes."""

from dataclasses import replace

from solo_gm.core.entities import Entity, EntityKind
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import AttitudeChanged
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import memory, people
from solo_gm.scenario.model import Memory

WARMEST = 2


def shift(stage: Stage, who: Entity, amount: int) -> None:
    """Moves somebody's attitude, within its limits."""
    record = stage.game.world.people.get(who.person) or people.meet(stage, who.name)
    now = max(-WARMEST, min(WARMEST, record.attitude + amount))
    stage.game.world.people[record.id] = replace(record, attitude=now)
    if now != record.attitude:
        stage.turn.log(AttitudeChanged(who.name, now - record.attitude, now))


def remember(stage: Stage, name: str, deed: str, fondly: bool) -> None:
    """Makes somebody a friend, or gives them a grudge. A foe stays a foe, and the dead dead."""
    record, earlier = people.meet(stage, name), memory.named(stage, name)
    if record.id in stage.game.world.companions:  # a memory would bring them on as a stranger
        shift(stage, Entity(record.id, name, EntityKind.ALLY), 1 if fondly else -1)
        return
    if record.gone or (earlier and earlier.kind not in ("friend", "grudge", "met")):
        return
    text = say(f"people.did_{deed}", who=name)
    memory.remember(stage, [Memory(kind="friend" if fondly else "grudge", who=name, text=text)])
    felt = max(1, record.attitude) if fondly else min(-1, record.attitude)
    stage.game.world.people[record.id] = replace(record, attitude=felt)


def is_cowed(stage: Stage, who: Entity) -> bool:
    return stage.is_done(f"cowed/{who.id}") or is_a_prisoner(stage, who)


def is_a_prisoner(stage: Stage, who: Entity) -> bool:
    return any(each.id == who.id for each in stage.adventure.dealings.prisoners)
