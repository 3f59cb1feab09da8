"""Starting and ending a conversation."""

from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.engine.adventure import deeds
from solo_gm.engine.phases import Phase, Trigger
from solo_gm.engine.stage import Stage
from solo_gm.scenario.model import Deed, Person
from solo_gm.scenario.obstacles import moves_the_plot


def topics(stage: Stage, place: int) -> list[deeds.OpenDeed]:
    person = stage.scene.people[place]
    found = deeds.open_among(stage, person.topics, "people", place)
    return [replace(each, person=stage.scenario.id_of(person.name)) for each in found]


def place_of(stage: Stage, who: EntityId) -> int | None:
    """Their place among the scene's people, if they are one of those and are here."""
    people = [] if stage.between_adventures else stage.present(stage.scene.people)
    return next((at for at, each in people if stage.scenario.id_of(each.name) == who), None)


def topics_of(stage: Stage, who: EntityId) -> list[deeds.OpenDeed]:
    place = place_of(stage, who)
    return [] if place is None else topics(stage, place)


def is_free(deed: Deed) -> bool:
    """Whether a topic costs nothing, so that a question may lead to it unasked."""
    costs = deed.test or deed.price or deed.lose or deed.time or deed.drop
    leads_on = moves_the_plot(deed.model_copy(update={"set": [], "take": []}))
    return deed.command[0] == "talk" and not (costs or leads_on or deed.spell)


def has_told(stage: Stage, who: EntityId, topic: int) -> bool:
    place = place_of(stage, who)
    return place is not None and stage.is_done(stage.key("people", place, topic))


def sayable(stage: Stage, who: EntityId) -> dict[int, Deed]:
    """Their topics, by place, that they have told or would tell for the asking."""
    if (place := place_of(stage, who)) is None:
        return {}
    free = [each.deed for each in topics(stage, place) if is_free(each.deed)]
    return {
        at: each
        for at, each in enumerate(stage.scene.people[place].topics)
        if each in free or (has_told(stage, who, at) and each.command[0] == "talk" and each.text)
    }


def company(stage: Stage) -> list[tuple[int, Person]]:
    """Those present who have something left to say."""
    return [pair for pair in stage.present(stage.scene.people) if topics(stage, pair[0])]


def hail(stage: Stage, place: int, again: bool = True) -> None:
    person = stage.scene.people[place]
    stage.fire(Trigger.HAIL)
    stage.adventure.talking = place
    if stage.first_time(stage.key("people", place)):
        stage.tell(person.greeting)
    elif again:
        stage.tell(person.again)


def part(stage: Stage) -> None:
    stage.adventure.talking = None
    stage.fire(Trigger.ROAM)


def carry_on(stage: Stage) -> bool:
    """Ends a talk with somebody who has gone, or lets somebody who hails the heroes begin one."""
    people = dict(company(stage))
    if stage.game.phase is Phase.TALK:
        if over := stage.adventure.talking not in dict(stage.present(stage.scene.people)):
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
