"""Starting and ending a conversation."""

from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.engine.adventure import deeds
from solo_gm.engine.phases import Phase, Trigger
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import Person


def topics(stage: Stage, place: int) -> list[deeds.OpenDeed]:
    person = stage.scene.people[place]
    found = deeds.open_among(stage, person.topics, "people", place)
    return [replace(each, person=stage.scenario.id_of(person.name)) for each in found]


def topics_of(stage: Stage, who: EntityId) -> list[deeds.OpenDeed]:
    people = [] if stage.between_adventures else stage.present(stage.scene.people)
    return [each for place, _ in people for each in topics(stage, place) if each.person == who]


def company(stage: Stage) -> list[tuple[int, Person]]:
    """Those present who have something left to say."""
    return [pair for pair in stage.present(stage.scene.people) if topics(stage, pair[0])]


def hail(stage: Stage, place: int) -> None:
    person = stage.scene.people[place]
    stage.fire(Trigger.HAIL)
    stage.adventure.talking = place
    stage.tell(person.greeting if stage.first_time(stage.key("people", place)) else person.again)


def part(stage: Stage) -> None:
    stage.adventure.talking = None
    stage.fire(Trigger.ROAM)


def carry_on(stage: Stage) -> bool:
    """End a talk that has run out, or let somebody who hails the heroes begin one."""
    people = dict(company(stage))
    if stage.game.phase is Phase.TALK:
        if over := stage.adventure.talking not in people:
            part(stage)
        return over
    for place, person in people.items():
        if (
            person.hails
            and stage.allows(ActionKind.TALK)
            and not stage.is_done(stage.key("people", place))
        ):
            hail(stage, place)
            return True
    return False
