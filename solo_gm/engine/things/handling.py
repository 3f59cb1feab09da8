"""What can be done to a thing at no risk: taking, dropping, wearing, soaking and combining it."""

from collections.abc import Callable
from enum import StrEnum, auto

from solo_gm.core.actions import Action
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import bare, capital
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.events import ThingChanged
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import GONE, ThingState
from solo_gm.scenario.tags import Tag

_COATINGS = frozenset({Tag.LIQUID, Tag.STICKY, Tag.SLIPPERY})
_RUBS_OFF = frozenset({Tag.STICKY, Tag.SLIPPERY, Tag.HEADY, Tag.SMELLY, Tag.FLAMMABLE})
LONGEST_NAME = 80


class Handling(StrEnum):
    TAKE = auto()
    DROP = auto()
    THROW = auto()
    WEAR = auto()
    UNWEAR = auto()
    LIGHT = auto()
    SOAK = auto()
    COMBINE = auto()


def handle(stage: Stage, action: Action) -> None:
    thing, *others = (entities.to_hand(stage, each) for each in (action.target, *action.means))
    if thing.alive:
        raise Refusal(say("things.alive", who=capital(thing.name)))
    how = Handling(action.option)
    if records.is_gear(thing) and how not in (Handling.TAKE, Handling.COMBINE):
        raise Refusal(say("things.gear"))
    _HANDLERS[how](stage, thing, others[0] if others else None)


def _check_portable(thing: Entity) -> None:
    if Tag.PORTABLE not in thing.traits and thing.kind is not EntityKind.ITEM:
        if Tag.HEAVY in thing.traits:
            raise Refusal(say("things.too_heavy", thing=thing.name))
        raise Refusal(say("things.fixed", thing=thing.name))
    if Tag.OWNED in thing.traits:
        raise Refusal(say("things.owned", thing=bare(thing.name)))


def _check_spare(thing: Entity) -> None:
    _check_portable(thing)
    if records.is_the_plots(thing):
        raise Refusal(say("things.needed", thing=thing.name))


def _take(stage: Stage, thing: Entity, _: Entity | None) -> None:
    if thing.kind is EntityKind.ITEM:
        raise Refusal(say("things.have_it", thing=thing.name))
    _check_portable(thing)
    records.carry(stage, thing)


def _drop(stage: Stage, thing: Entity, _: Entity | None) -> None:
    if thing.kind is not EntityKind.ITEM:
        raise Refusal(say("things.not_carried", thing=thing.name))
    _check_spare(thing)
    records.put_down(stage, thing)


def _throw(stage: Stage, thing: Entity, _: Entity | None) -> None:
    _check_spare(thing)
    records.put_down(stage, thing, "thrown")
    if Tag.FRAGILE in thing.traits:
        records.change(stage, thing, ThingState.BROKEN)


def _wear(stage: Stage, thing: Entity, _: Entity | None) -> None:
    if Tag.WEARABLE not in thing.traits:
        raise Refusal(say("things.not_wearable", thing=thing.name))
    if ThingState.WORN in thing.state:
        raise Refusal(say("things.worn_already", thing=thing.name))
    if thing.kind is not EntityKind.ITEM:
        _take(stage, thing, None)
    records.change(stage, thing, ThingState.WORN)


def _unwear(stage: Stage, thing: Entity, _: Entity | None) -> None:
    if ThingState.WORN not in thing.state:
        raise Refusal(say("things.not_worn", thing=thing.name))
    records.record_of(stage, thing).state.remove(ThingState.WORN)
    stage.turn.log(ThingChanged(thing.name, "taken off"))


def _light(stage: Stage, thing: Entity, _: Entity | None) -> None:
    """Makes a torch of something small. Anything larger is burnt by a plan."""
    if Tag.BURNING in thing.traits:
        raise Refusal(say("things.alight", thing=thing.name))
    if Tag.FLAMMABLE not in thing.traits:
        raise Refusal(say("things.resists_burn", thing=thing.name))
    _check_spare(thing)
    if thing.kind is not EntityKind.ITEM:
        records.carry(stage, thing)
    records.change(stage, thing, ThingState.LIT)


def _soak(stage: Stage, thing: Entity, liquid: Entity | None) -> None:
    wet = (each for each in entities.here(stage) if each.traits & {Tag.WET} and each != thing)
    if (liquid := liquid or next(wet, None)) is None:
        raise Refusal(say("things.no_water"))
    if liquid.traits & _COATINGS and Tag.WET not in liquid.traits:
        _coat(stage, thing, liquid)
    elif liquid.traits & {Tag.WET, Tag.LIQUID}:
        records.change(stage, thing, ThingState.SOAKED, liquid.name)
    else:
        raise Refusal(say("things.dry", thing=liquid.name))


def _coat(stage: Stage, thing: Entity, coating: Entity) -> None:
    if records.is_gear(thing):
        raise Refusal(say("things.gear"))
    if gains := coating.traits & _RUBS_OFF:
        records.change(stage, thing, ThingState.SMEARED, coating.name, gains)
    else:
        records.change(stage, thing, ThingState.SOAKED, coating.name)
    if records.can_be_lost(coating):
        records.lose(stage, coating, "used up")


def _combine(stage: Stage, one: Entity, other: Entity | None) -> None:
    if other is None or other.alive or other.id == one.id:
        raise Refusal(say("things.combine_with", thing=bare(one.name)))
    pairs = ((one, other), (other, one))
    if coated := next((pair for pair in pairs if pair[1].traits & _COATINGS), None):
        _coat(stage, *coated)
    elif tied := next((pair for pair in pairs if Tag.ROPE in pair[1].traits), None):
        _tie(stage, *tied)
    else:
        raise Refusal(say("things.nothing_holds", one=one.name, other=other.name))


def _tie(stage: Stage, thing: Entity, rope: Entity) -> None:
    """A rope and something portable become one thing. Tied to anything else, it stays there."""
    _check_spare(rope)
    if Tag.PORTABLE not in thing.traits:
        records.put_down(stage, rope, "left")
        records.change(stage, rope, ThingState.TIED, thing.name)
        return
    _check_spare(thing)
    if records.is_gear(thing):  # it is still the hero's weapon, so the rope only learns from it
        records.change(stage, rope, ThingState.TIED, thing.name, thing.traits & {Tag.HEAVY})
        return
    if thing.kind is not EntityKind.ITEM:
        records.carry(stage, thing)
    records.change(stage, thing, ThingState.TIED, rope.name, rope.traits)
    joined = records.record_of(stage, thing)
    joined.name = say("things.joined", thing=thing.name, rope=rope.name)[:LONGEST_NAME]
    joined.aka = f"{thing.aka} {rope.aka}".strip()
    records.record_of(stage, rope).place = GONE


_HANDLERS: dict[Handling, Callable[[Stage, Entity, Entity | None], None]] = {
    Handling.TAKE: _take,
    Handling.DROP: _drop,
    Handling.THROW: _throw,
    Handling.WEAR: _wear,
    Handling.UNWEAR: _unwear,
    Handling.LIGHT: _light,
    Handling.SOAK: _soak,
    Handling.COMBINE: _combine,
}
