"""Trips: a day of going from site to site on the map. Each site is generated on arrival."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Heading, Offer
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.streams import Stream, draw
from solo_gm.core.text import counted
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow, outcomes
from solo_gm.engine.outings import starting
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.engine.world import casting, factions, jobs, visits
from solo_gm.engine.world.atlas import atlas
from solo_gm.engine.world.model import StoryRole, WorldMemory
from solo_gm.scenario.generator import layout
from solo_gm.scenario.generator.assemble import generate
from solo_gm.scenario.generator.brief import Job
from solo_gm.scenario.generator.deck import record_picks
from solo_gm.scenario.generator.jobs import make_job
from solo_gm.scenario.generator.pieces import TRIP
from solo_gm.scenario.model import Mood

NEXT_DOOR, ACROSS_COUNTRY, ANOTHER_COUNTRY = 1, 2, 3  # segments of daylight
BEAT = 3  # one new site in so many has something happen on the way


def to(country: str, site: str = "") -> Action:
    """The action of travelling to a site, by default the first unknown one on the road."""
    return Action(ActionKind.TRAVEL, f"country:{country}", site)


def to_own(place: WorldMemory) -> Action:
    return Action(ActionKind.TRAVEL, place.id)


def country_of(stage: Stage, place: WorldMemory) -> str:
    """Where a place of the player's is, or would turn out to be."""
    countries, seed = list(atlas(stage.rules.system).countries), stage.game.streams.seed
    return place.country or countries[draw(seed, place.id, 0) % len(countries)]


def travel(stage: Stage, action: Action) -> None:
    world, known = stage.game.world, atlas(stage.rules.system)
    if not known.countries:
        raise Refusal(say("world.no_country"))
    own = _own_place(stage, action.target)
    country = country_of(stage, own) if own else action.target.partition(":")[2]
    if country not in known.countries:
        raise Refusal(say("engine.not_now"))
    site = "" if own else action.option or _first_unknown(stage, country)
    if site and site not in stage.newest_pieces().country(country).sites:
        raise Refusal(say("engine.not_now"))
    on_a_trip = starting.current_outing(stage) is Outing.TRIP
    time = _time_for(stage, country, site) if on_a_trip else known.distances[country]
    if on_a_trip:
        _check_can_go_on(stage, own, site, time)
    clock, spare = (stage.adventure.clock, stage.adventure.spare_time) if on_a_trip else (0, 0)
    arriving = not on_a_trip or stage.scenario.country != country
    starting.make_ready(stage, Outing.TRIP)
    pieces, deck, taken = stage.newest_pieces(), jobs.deck_for(stage), jobs.names_taken(stage)
    job = make_job(pieces, TRIP, country, deck, taken)
    job.site, job.visits = site, visits.before(stage, job)
    job.recalls += factions.ambush(stage, country) if arriving else []
    _add_own_place_or_beat(stage, job, own)
    scenario = generate(pieces, job, deck, taken, {})
    record_picks(world.used, deck.picks)
    if not arriving:
        scenario = scenario.model_copy(update={"sky": "", "weather": stage.scenario.weather})
    starting.begin(stage, scenario, Outing.TRIP)
    stage.adventure.clock, stage.adventure.spare_time = clock, spare
    stage.adventure.about = own.id if own else ""
    if arriving:
        factions.take_the_road(stage)
    outcomes.advance_clock(stage, time, "moving")
    flow.enter(stage, scenario.start)


def _own_place(stage: Stage, wanted: EntityId) -> WorldMemory | None:
    place = stage.game.world.memory_of(wanted)
    if place and place.role is StoryRole.LOST:
        raise Refusal(say("world.lost_place", place=place.name))
    return place if place and place.kind == "own-place" else None


def _add_own_place_or_beat(stage: Stage, job: Job, own: WorldMemory | None) -> None:
    now, streams = stage.game.adventures_ended, stage.turn.streams
    if own:
        job.recalls.append(replace(casting.as_cast(stage.game.world, own), spent=own.called == now))
        own.called, own.country = now, job.country
    elif job.site not in job.visits and not job.recalls and streams.die(BEAT, Stream.ORACLE) == 1:
        job.beat = streams.pick(Stream.ORACLE, list(Mood))


def _check_can_go_on(stage: Stage, own: WorldMemory | None, site: str, time: int) -> None:
    if stage.adventure.scene == site or (own and own.id == stage.adventure.about):
        raise Refusal(say("world.here_already"))
    if stage.challenge and site == _neighbours(stage)[1]:
        raise Refusal(say("engine.in_the_way"))
    if time >= stage.time_left.segments:
        raise Refusal(say("world.too_late", town=stage.rules.town))


def _road(stage: Stage, country: str) -> list[str]:
    pieces = stage.content.edition(stage.content.newest_edition()).pieces
    return layout.road_through(pieces.country(country), stage.game.streams.seed)


def _first_unknown(stage: Stage, country: str) -> str:
    road, known = _road(stage, country), stage.game.world.visits.get(country, {})
    seen = stage.adventure.seen if starting.current_outing(stage) else []
    return next((key for key in road if key not in known and key not in seen), road[0])


def _neighbours(stage: Stage) -> tuple[str, str]:
    """The sites before and after this one on the road. Either may be empty."""
    road = ["", *_road(stage, stage.scenario.country), ""]
    if stage.adventure.scene not in road:
        return "", ""
    at = road.index(stage.adventure.scene)
    return road[at - 1], road[at + 1]


def _time_for(stage: Stage, country: str, site: str) -> int:
    if country != stage.scenario.country:
        return ANOTHER_COUNTRY
    return NEXT_DOOR if site and site in _neighbours(stage) else ACROSS_COUNTRY


def _go(stage: Stage, action: Action, turn: Turn) -> None:
    travel(stage, action)


def along_the_road(stage: Stage) -> Question:
    """The offers to go on to the next site, and back to the one before."""
    country, (behind, ahead) = stage.scenario.country, _neighbours(stage)
    sites = stage.content.edition(stage.content.newest_edition()).pieces.country(country).sites
    known, offers, blocked = stage.game.world.visits.get(country, {}), [], []
    for key in filter(None, (ahead, behind)):
        site, action = sites[key], to(country, key)
        if key == ahead and stage.challenge:
            blocked.append(Blocked("go", f"on {site['way']}", say("engine.in_the_way")))
        elif stage.time_left.segments <= NEXT_DOOR:
            blocked.append(Blocked("go", site["way"], say("world.too_late", town=stage.rules.town)))
        else:
            note = say("world.known") if key in known else site.get("hint", "")
            heading = Heading.NEW if key not in known else Heading.KNOWN
            heading = heading if key == ahead else Heading.BACK
            act, aka = partial(_go, stage, action), "on onward" if key == ahead else "back"
            offers.append(
                Offer(action, act, "go", site["way"], time=1, heading=heading, note=note, aka=aka)
            )
    return Question(offers, blocked=blocked)


def from_town(stage: Stage) -> list[Offer]:
    """The offers to explore each country, and to go to each of the player's homes."""
    world, offers = stage.game.world, []
    for key, region in atlas(stage.rules.system).countries.items():
        found = len(world.visits.get(key, {}))
        note = say("world.places_known", places=counted(found, "place")) if found else region.blurb
        act = partial(_go, stage, to(key))
        offers.append(Offer(to(key), act, "explore", region.name, note=note))
    for place in [each for each in world.of_kind("own-place") if each.role is StoryRole.HOME][-2:]:
        act, name = partial(_go, stage, to_own(place)), place.name
        offers.append(Offer(to_own(place), act, "travel", f"to {name}"))
    return offers
