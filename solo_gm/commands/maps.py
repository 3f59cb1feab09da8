"""The maps of a job, a country and the world: drawn, and in words for a screen reader."""

from itertools import pairwise

from solo_gm.campaign.position import Position
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, counted, in_a_sentence, listing
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.outings import starting
from solo_gm.engine.state import Outing
from solo_gm.engine.world import geography
from solo_gm.engine.world.atlas import TOWN, atlas
from solo_gm.narration import chart
from solo_gm.narration.lines import Kind, Line

WIDTH = 56  # so that it fits the narrowest screen that the game is made for
HERE, SEEN, UNSEEN = "◆", "●", "○"
_THE_WORLD = ("world", "country", "all", "campaign")


def draw(now: Position, words: str = "") -> list[Line]:
    """The map that is named, or else of the job, the country being roamed, or the world."""
    stage, countries = now.stage, atlas(now.content.rules.system).countries
    said = [word for word in words_of(words) if word not in _THE_WORLD]
    named = [key for key, each in countries.items() if all_words_match(said, f"{each.name} {key}")]
    if said and not named:
        names = listing([each.name for each in countries.values()], "or")
        raise Refusal(say("world.no_such_map", names=names or say("world.nothing")), "map")
    if said or (not words and starting.current_outing(stage) is Outing.TRIP):
        return _of_a_country(now, named[0] if said else stage.scenario.country)
    off_duty = now.game.at_leisure or now.game.adventure.outing
    return _of_the_world(now) if countries and (words or off_duty) else _of_the_job(now)


def _lines(
    title: str, places: list[chart.ChartPlace], ways: list[tuple[str, str]], key: str
) -> list[Line]:
    rows = [*chart.draw(places, ways, WIDTH), "", *key.splitlines()]
    return [Line(Kind.TITLE, title), *(Line(Kind.DRAWING, row) for row in rows)]


def _in_words(places: list[chart.ChartPlace], ways: list[tuple[str, str]]) -> list[Line]:
    names, captions = {each.key: each.label for each in places}, []
    for each in places:
        joined = [names[b if a == each.key else a] for a, b in ways if each.key in (a, b)]
        notes = ", ".join(
            filter(None, [say("commands.you_are_here") if each.mark == HERE else "", each.note])
        )
        place = f"{each.label} ({notes})" if notes else each.label
        onward = listing([f"to {in_a_sentence(name)}" for name in joined]) or say(
            "commands.nowhere"
        )
        captions.append(Line(Kind.CAPTION, say("commands.leads", place=place, ways=onward)))
    return captions


def _of_the_world(now: Position) -> list[Line]:
    stage, town = now.stage, now.content.rules.town
    away = "" if stage.between_adventures else stage.scenario.country
    places, ways = [chart.ChartPlace(TOWN, town, SEEN if away else HERE)], []
    for key, region in atlas(now.content.rules.system).countries.items():
        found = len(geography.places_in(stage, key))
        notes = [counted(found, "place")] if found else []
        note = "; ".join(notes + geography.afoot_in(stage, key))
        mark = HERE if key == away else SEEN if found else UNSEEN
        places.append(chart.ChartPlace(key, capital(region.name), mark, note))
        ways += [(key, other) for other in region.joins]
    title = say("world.map_title", town=town)
    return _lines(f"{title}\t", places, ways, say("world.map_key")) + _in_words(places, ways)


def _of_a_country(now: Position, country: str) -> list[Line]:
    region = atlas(now.content.rules.system).countries[country]
    places = [chart.ChartPlace(TOWN, say("world.road_from", town=now.content.rules.town), UNSEEN)]
    places += [
        chart.ChartPlace(each.key, each.name, HERE if each.here else SEEN, "; ".join(each.notes))
        for each in geography.places_in(now.stage, country)
    ]
    ways = [(one.key, other.key) for one, other in pairwise(places)]
    about = capital("; ".join([region.blurb, *geography.afoot_in(now.stage, country)]))
    lines = _lines(f"{capital(region.name)}\t", places, ways, say("world.country_key"))
    return [*lines, *_in_words(places, ways), Line(Kind.NOTICE, f"{about}.")]


def _of_the_job(now: Position) -> list[Line]:
    stage, adventure = now.stage, now.game.adventure
    if not adventure.seen or now.game.at_leisure:
        return [Line(Kind.NOTICE, say("commands.no_map_yet"))]
    scenes = stage.scenario.scenes
    places, ways, captions = [], [], []
    for key in adventure.seen:
        here, name = key == adventure.scene, capital(scenes[key].name)
        note = say("commands.foes_wait") if key in adventure.lurking else ""
        places.append(chart.ChartPlace(key, name, HERE if here else SEEN, note))
        leads = []
        for at, way in stage.present(scenes[key].exits):
            seen = way.to in adventure.seen
            # Two ways to one unseen place stay apart, since the heroes cannot know that they meet.
            to = way.to if seen else f"{key}/{at}"
            if not seen:
                places.append(chart.ChartPlace(to, way.way, UNSEEN))
            ways.append((key, to))
            leads.append(
                f"to {scenes[way.to].name}" if seen else say("commands.not_yet_taken", way=way.way)
            )
        notes = ", ".join(filter(None, [say("commands.you_are_here") if here else "", note]))
        place = f"{name} ({notes})" if notes else name
        onward = listing(leads) or say("commands.nowhere")
        captions.append(say("commands.leads", place=place, ways=onward))
    lines = _lines(f"{stage.scenario.title}\t{now.clock}", places, ways, say("commands.map_key"))
    return lines + [Line(Kind.CAPTION, caption) for caption in captions]
