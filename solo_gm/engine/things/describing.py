"""Things as they are now, so that descriptions agree with what has been done to them."""

from dataclasses import replace
from functools import lru_cache

from solo_gm.core.entities import Entity, EntityKind, item_id
from solo_gm.core.text import listing
from solo_gm.datafiles.messages import say
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import (
    CARRIED,
    IN_PLACE,
    RUINED,
    ThingRecord,
    ThingState,
    traits_in,
)
from solo_gm.scenario.tags import Tag


def as_it_is(thing: Entity, record: ThingRecord | None) -> Entity:
    """The thing with its state. What is ruined no longer looks as the adventure says."""
    if record is None:
        return thing
    return _changed(thing, tuple(record.state), tuple(record.traits))


@lru_cache(maxsize=256)  # all that is carried is listed at every turn
def _changed(thing: Entity, state: tuple[ThingState, ...], traits: tuple[Tag, ...]) -> Entity:
    look = "" if RUINED.intersection(state) else thing.look
    now = say("things.now", state=listing(state)) if state else ""
    return replace(
        thing, look=f"{look} {now}".strip(), traits=traits_in(state, traits), state=frozenset(state)
    )


def entity_of(record: ThingRecord, kind: EntityKind) -> Entity:
    return as_it_is(Entity(record.id, record.name, kind, record.aka, record.look), record)


def _with_state(name: str, record: ThingRecord | None) -> str:
    return f"{name} ({', '.join(record.state)})" if record and record.state else name


def carried(stage: Stage) -> list[str]:
    """The names of what the heroes carry, besides the rulebook's gear."""
    changed = {each.id: each for each in stage.game.things}
    items = [_with_state(each.name, changed.get(item_id(k))) for k, each in stage.carried.items()]
    return items + [_with_state(each.name, each) for each in records.carried(stage.game)]


def changes_here(stage: Stage) -> str:
    """How the scene differs from its description. Empty if the heroes have changed nothing."""
    changes, scene = [], stage.adventure.scene
    own = {records.thing_id(stage, each.name) for _, each in stage.present(stage.scene.things)}
    for record in stage.game.things:
        if record.place == scene and record.id not in own:
            changes.append(say("things.left_here", thing=_with_state(record.name, record)))
        elif record.id in own and record.place not in (IN_PLACE, scene):
            taken = say("things.taken_from_here", thing=record.name)
            changes.append(
                taken
                if record.place == CARRIED
                else say("things.gone_from_here", thing=record.name)
            )
        elif record.id in own and record.state:
            changes.append(
                say("things.changed_here", thing=record.name, state=listing(record.state))
            )
    return say("things.changes", changes=listing(changes)) if changes else ""
