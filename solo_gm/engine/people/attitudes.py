"""How people feel about the heroes."""

from dataclasses import replace

from solo_gm.core.entities import Entity
from solo_gm.engine.events import AttitudeChanged
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people

WARMEST = 2


def shift(stage: Stage, who: Entity, amount: int) -> None:
    """Moves somebody's attitude, within its limits."""
    record = people.meet(stage, who.name)
    now = max(-WARMEST, min(WARMEST, record.attitude + amount))
    stage.game.world.people[record.id] = replace(record, attitude=now)
    if now != record.attitude:
        stage.turn.log(AttitudeChanged(who.name, now - record.attitude, now))
