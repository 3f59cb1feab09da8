"""Answering a question for the oracle: from what the game knows, or else by the dice."""

from collections.abc import Iterator
from dataclasses import replace

from solo_gm.core.actions import Action, OracleQuery, OracleTopic
from solo_gm.core.entities import Entity, EntityKind, item_id, place_id
from solo_gm.core.streams import draw
from solo_gm.engine import entities
from solo_gm.engine.events import OracleHinted, OracleKnew
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import PEOPLE
from solo_gm.tables import yes_no
from solo_gm.tables.odds import Odds

ANSWERS_KEPT = 50
GONE, HERE = "gone", "here"  # states of what can be asked about


def ask(stage: Stage, action: Action) -> None:
    query, question = action.details, action.text
    assert isinstance(query, OracleQuery)
    if known := _known(stage, action, query):
        stage.turn.log(known)
    elif query.prying:
        stage.turn.log(OracleKnew(question, "", "veiled", ""))
    elif query.spark:
        # No stream moves, so that a question has one answer for as long as the adventure lasts.
        sparks = stage.turn.tables[f"spark-{query.spark}"]
        drawn = draw(stage.game.streams.seed, query.key, stage.game.adventures_ended)
        stage.turn.log(OracleHinted(question, sparks[drawn % len(sparks)]))
    elif earlier := stage.adventure.answers.get(query.key):
        stage.turn.log(replace(earlier, repeated=True))
    else:
        answer = yes_no.ask(question, Odds(query.odds), stage.turn.streams, stage.turn.tables)
        answers = [*stage.adventure.answers.items(), (query.key, answer)]
        stage.adventure.answers = dict(answers[-ANSWERS_KEPT:])
        stage.turn.log(answer)


def _known(stage: Stage, action: Action, query: OracleQuery) -> OracleKnew | None:
    if not (found := _fact(stage, action, query.topic)):
        return None
    yes, basis, subject = found
    # "Isn't she here?" has no safe yes or no, so the fact is only stated.
    stated = yes is None or query.spark or query.negated
    return OracleKnew(action.text, "" if stated else "yes" if yes else "no", basis, subject)


def _fact(stage: Stage, action: Action, topic: OracleTopic) -> tuple[bool | None, str, str] | None:
    """The answer, what it rests on and whom it is about. None if the game has no view."""
    if topic is OracleTopic.WEATHER:
        weather = "" if stage.adventure.ending else stage.scenario.weather
        return (action.option == weather, "weather", weather) if weather else None
    subject = next((each for each in subjects(stage) if each.id == action.target), None)
    if subject is None:
        return (False, "lacking", "") if topic is OracleTopic.CARRIED else None
    name, here = subject.name, HERE in subject.state
    if GONE in subject.state:
        return False if topic is OracleTopic.PRESENT else None, "gone", name
    memory = stage.game.world.memory_of(subject.person or subject.id)
    match topic:
        case OracleTopic.CARRIED:
            return True, "carried", name
        case OracleTopic.PRESENT:
            return here, "here" if here else "absent", name
        case OracleTopic.ALIVE | OracleTopic.DEAD if here or memory:
            return topic is OracleTopic.ALIVE, "alive", name
        case OracleTopic.FRIEND | OracleTopic.ENEMY if memory and memory.kind in PEOPLE:
            return (topic is OracleTopic.FRIEND) == (memory.kind == "friend"), memory.kind, name
    return None


def subjects(stage: Stage) -> Iterator[Entity]:
    """Whatever the heroes know of: the gone, then what is here, then people who are elsewhere."""
    world, heroes = stage.game.world, stage.rules.heroes.living(stage.game.party)
    for gone in world.gone:
        yield Entity(gone.id, gone.name, EntityKind.PERSON, state=frozenset([GONE]))
    player = [
        Entity(stage.rules.heroes.player_id(stage.game.party), name, EntityKind.ALLY)
        for name in heroes[:1]
    ]
    for each in [*player, *entities.here(stage)]:
        if each.kind is not EntityKind.OBSTACLE:
            yield replace(each, state=each.state | {HERE})
    scenes = [stage.scenario.scenes[key] for key in stage.adventure.seen]
    for person in (person for scene in scenes for person in scene.people):
        yield Entity(stage.scenario.id_of(person.name), person.name, EntityKind.PERSON)
    for memory in world.of_kind(*PEOPLE, "own-person", "own-thread"):
        yield Entity(memory.person or memory.id, world.name_of(memory), EntityKind.PERSON)


def secrets(stage: Stage) -> list[Entity]:
    """The places, items and people of the adventure that the heroes have not come upon."""
    scenario, adventure = stage.scenario, stage.adventure
    if adventure.ending:
        return []
    scenes = {key: scene for key, scene in scenario.scenes.items() if key not in adventure.seen}
    items = {key: item for key, item in scenario.items.items() if key not in adventure.items}
    people = [person.name for scene in scenes.values() for person in scene.people]
    here = [each.name for each in entities.here(stage)]
    return [
        *(Entity(place_id(key), each.name, EntityKind.THING) for key, each in scenes.items()),
        *(Entity(item_id(key), each.name, EntityKind.THING) for key, each in items.items()),
        *(Entity(scenario.id_of(name), name, EntityKind.PERSON) for name in people),
        # One of the cast is known by a given name or a family name alone.
        *(
            Entity(scenario.id_of(name), part, EntityKind.PERSON)
            for name in scenario.cast
            for part in name.split()[:2]
            if name not in here and part.istitle()
        ),
    ]
