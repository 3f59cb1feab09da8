"""Reading where the heroes are to travel, or whom they are to visit."""

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import place_id
from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import nearest_name
from solo_gm.core.text import excerpt, in_a_sentence
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.outings import calls, starting, trips
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.world.atlas import atlas
from solo_gm.parser.own_story.words import person_called
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation

_TOWN = ({"town"}, {"home"})


def destinations(stage: Stage) -> list[tuple[str, Reading]]:
    """Each name that can be gone to, with the words that it answers to."""
    world, found = stage.game.world, []
    for key, region in atlas(stage.rules.system).countries.items():
        found.append((f"{region.name} {key}", Reading(trips.to(key), f"explore {region.name}")))
        for site, left in world.visits.get(key, {}).items():
            name = in_a_sentence(left.name)
            found.append((name, Reading(trips.to(key, site), f"travel to {name}")))
    for place in world.of_kind("own-place"):
        found.append((place.name, Reading(trips.to_own(place), f"travel to {place.name}")))
    for who in calls.known(stage):
        found.append((who.name, Reading(Action(ActionKind.VISIT, who.id), f"visit {who.name}")))
    return found


def to(name: str, situation: Situation, plainly: bool) -> Reading | None:
    """Where the words lead. Unless it is `plainly` travel, a name that is not known is left."""
    stage, said = situation.stage, words_of(name)
    if not said or any(
        all_words_match(said, o.label) for o in situation.question.menu if not plainly
    ):
        return None
    outing = starting.current_outing(stage)
    homeward = set(said) in _TOWN or all_words_match(said, stage.rules.town)
    if homeward and situation.in_town and not outing:
        raise Refusal(say("world.here_already"), show_menu=True)
    if homeward and outing:
        if outing is Outing.SCENE:
            return Reading(Action(ActionKind.END_SCENE), "end scene")
        return Reading(Action(ActionKind.GO, place_id("town")), f"go home to {stage.rules.town}")
    known = destinations(stage)
    fitting = [each for words, each in known if set(said) <= set(words_of(words))]
    if not fitting and (who := person_called(name, stage.game.world)):
        fitting = [Reading(Action(ActionKind.VISIT, who.id), f"visit {who.name}")]
    exact = [each for words, each in known if words_of(words) == said]
    if len(fitting := exact or fitting) == 1 and (plainly or stage.between_jobs):
        return fitting[0]
    if not stage.between_jobs or not (fitting or plainly):
        return None
    if fitting:
        raise AskBack(say("world.which_place"), fitting[:5])
    if near := nearest_name(name, [words for words, _ in known], likeness=75):
        raise AskBack(say("parser.will_this_do"), [dict(known)[near]])
    raise Refusal(say("world.no_such_place", place=excerpt(name)), f"travel to {name}")


def explore(situation: Situation) -> Reading:
    """Going on into the unknown. From town, the GM asks which way."""
    stage = situation.stage
    if starting.current_outing(stage) is Outing.TRIP:
        country = stage.scenario.country
        return Reading(trips.to(country), f"explore {atlas(stage.rules.system).name_of(country)}")
    if not (offers := trips.from_town(stage)):
        raise Refusal(say("world.no_country"))
    raise AskBack(say("world.which_way"), [*map(Reading.of, offers)])
