"""Moving and changing things. Every change to a thing goes through here, and is told."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from solo_gm.core.entities import Entity, EntityId, EntityKind, gear_id, item_id, key_of
from solo_gm.core.errors import Refusal
from solo_gm.core.text import slug
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import ThingChanged
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Game
from solo_gm.engine.things.model import CARRIED, GONE, IN_PLACE, RUINED, ThingRecord, ThingState
from solo_gm.scenario.rulings import goods
from solo_gm.scenario.tags import Tag

SCENERY = "scenery:"  # how the id of such a thing starts
MOST_CARRIED = 40
MOST_LEFT = 30  # records of things that are not carried; the oldest are forgotten


def good_id(key: str) -> EntityId:
    return f"good:{key}"


def good(key: str) -> Entity:
    """One of the ordinary goods, as a thing."""
    ware = goods()[key]
    traits = frozenset([*ware.traits, Tag.PORTABLE])
    return Entity(good_id(key), ware.name, EntityKind.THING, ware.aka, ware.look, traits)


def scenery(name: str) -> Entity:
    """Something that is only described, as the means of a stunt. Its name is plain words."""
    return Entity(SCENERY + name.replace(" ", "-"), name, EntityKind.THING)


def traits_of(name: str) -> list[Tag]:
    """The traits of something that the player has added: those of the good that it is named as."""
    noun = words_of(name)[-1:]
    alike = (g for k, g in goods().items() if set(noun) & {k, *g.aka.split()})
    return [*next((each.traits for each in alike), []), Tag.PORTABLE]


def is_the_plots(thing: Entity) -> bool:
    return thing.id == item_id(key_of(thing.id))


def is_gear(thing: Entity) -> bool:
    """Whether the rulebook keeps it, and not the engine."""
    return thing.id == gear_id(key_of(thing.id))


def record_of(stage: Stage, thing: Entity) -> ThingRecord:
    """The thing's record, which is made the first time that it is wanted."""
    things = stage.game.things
    if found := next((each for each in things if each.id == thing.id), None):
        return found
    left = [each for each in things if each.place != CARRIED]
    if len(left) >= MOST_LEFT:
        things.remove(left[0])
    traits = [Tag(each) for each in sorted(thing.traits) if each in list(Tag)]
    things.append(ThingRecord(thing.id, thing.name, IN_PLACE, traits=traits))
    return things[-1]


def carried(game: Game[Any]) -> list[ThingRecord]:
    return [each for each in game.things if each.place == CARRIED]


def thing_id(stage: Stage, name: str) -> EntityId:
    """The id of a thing of this scene's. It is the same whenever the place is visited."""
    return _thing_id(stage.scene.name, name)


@lru_cache(maxsize=256)  # every question asks for that of each thing with a record
def _thing_id(scene: str, name: str) -> EntityId:
    return f"thing:{slug(scene)}/{slug(name)}"


def spoilt_here(stage: Stage) -> set[str]:
    """The names of this scene's things that are ruined, or no longer to hand."""
    to_hand = (IN_PLACE, CARRIED, stage.adventure.scene)
    return {
        each.name
        for each in stage.game.things
        if each.place not in to_hand or not RUINED.isdisjoint(each.state)
        if each.id == thing_id(stage, each.name)
    }


def check_room(stage: Stage) -> None:
    if len(carried(stage.game)) >= MOST_CARRIED:
        raise Refusal(say("things.pack_full", most=MOST_CARRIED))


def carry(stage: Stage, thing: Entity, how: str = "taken") -> None:
    check_room(stage)
    stage.game.things = [e for e in stage.game.things if e.id != thing.id or e.place != GONE]
    record = record_of(stage, thing)
    record.place, record.aka, record.look = CARRIED, thing.aka, record.look or thing.look
    record.traits = [each for each in record.traits if each is not Tag.OWNED]
    stage.turn.log(ThingChanged(thing.name, how))


def put_down(stage: Stage, thing: Entity, how: str = "dropped") -> None:
    """Leaves a thing in this scene. Between adventures there is no coming back for it."""
    record = record_of(stage, thing)
    record.place = GONE if stage.between_adventures else stage.adventure.scene
    record.aka, record.look = thing.aka, record.look or thing.look
    record.state = [each for each in record.state if each is not ThingState.WORN]
    stage.turn.log(ThingChanged(thing.name, how))


def can_be_lost(thing: Entity) -> bool:
    return Tag.PORTABLE in thing.traits and not is_the_plots(thing)


def lose(stage: Stage, thing: Entity, how: str = "lost", count: int = 1) -> None:
    """Takes a thing out of the game, or so many of it, if the rulebook counts them."""
    if is_gear(thing):
        stage.rules.resources.change(stage.game.party, key_of(thing.id), -count, stage.turn)
        return
    record = record_of(stage, thing)
    record.place, record.aka, record.look = GONE, "", ""
    stage.turn.log(ThingChanged(thing.name, how))


def change(
    stage: Stage, thing: Entity, state: ThingState, other: str = "", gains: Iterable[str] = ()
) -> None:
    record = record_of(stage, thing)
    if state is ThingState.SOAKED:
        record.state = [each for each in record.state if each is not ThingState.LIT]
    record.state = list(dict.fromkeys([*record.state, state]))
    record.traits = list(dict.fromkeys([*record.traits, *map(Tag, sorted(gains))]))
    stage.turn.log(ThingChanged(thing.name, state, other))


def burn_out(stage: Stage) -> None:
    """What has been lit lasts as far as the next scene."""
    for record in stage.game.things:
        if ThingState.LIT in record.state and record.place != GONE:
            if record.place == CARRIED:
                stage.turn.log(ThingChanged(record.name, "burnt out"))
            record.place = GONE


def leave_adventure(stage: Stage) -> None:
    """Sorts the adventure's items into those that the heroes keep and those that they give up."""
    game, alive = stage.game, stage.rules.heroes.living(stage.game.party)
    for key, item in stage.carried.items():
        if alive and Tag.PORTABLE in item.traits and len(carried(game)) < MOST_CARRIED:
            kept, look = f"kept:{key}", stage.filled(item.look)
            game.things = [each for each in game.things if each.id != kept]
            game.things.append(ThingRecord(kept, item.name, CARRIED, item.aka, look, item.traits))
        elif alive:
            stage.turn.log(ThingChanged(item.name, "left behind"))
    game.things = [each for each in game.things if not each.id.startswith(item_id(""))]
    for record in game.things:
        if record.place not in (CARRIED, IN_PLACE):
            record.place, record.aka, record.look = GONE, "", ""
    stage.adventure.items = []
