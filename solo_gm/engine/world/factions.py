"""Factions: their aims, which advance when ignored, and what standing with them is worth."""

from solo_gm.core.events import Event
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.events import Told
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.atlas import Faction, atlas
from solo_gm.scenario.generator.brief import Figure, Recall

RENOWN = 2  # the standing, either way, at which a faction takes an interest
PRESSING = 2  # steps of an aim, from which it is on the board
CHECK = 2  # steps that a job takes off an aim
QUIET_START = 2  # adventures before any aim moves


class FactionMoved(Event, type="faction_moved"):
    faction: str
    aim: str
    step: int
    steps: int
    checked: bool
    takes: str  # what suffers, if it is achieved
    country: str


class StandingFelt(Event, type="standing_felt"):
    faction: str
    where: str  # prices or roads
    welcome: bool


def _all(stage: Stage) -> dict[str, Faction]:
    return atlas(stage.rules.system).factions


def home_of(stage: Stage, faction: str) -> str:
    return _all(stage)[faction].country


def has_achieved(stage: Stage, faction: str) -> bool:
    return stage.game.world.aims.get(faction, 0) >= len(_all(stage)[faction].steps)


def most_pressing(stage: Stage) -> str:
    aims = stage.game.world.aims
    pressing = [name for name in _all(stage) if aims.get(name, 0) >= PRESSING]
    return max(pressing, key=aims.__getitem__, default="")


def pitch(faction: str, against: bool) -> str:
    if against:
        return say("world.against_faction", faction=faction)
    return say("world.for_faction", faction=faction)


def after_a_job(stage: Stage, success: bool) -> None:
    """Sets back each faction involved in a successful job, and advances one of the others."""
    world = stage.game.world
    involved = {each.faction for each in stage.scenario.cast.values()}
    for name in (each for each in _all(stage) if each in involved and world.aims.get(each)):
        if success:
            _move(stage, name, -CHECK)
    advance(stage, involved)


def advance(stage: Stage, but_for: set[str]) -> None:
    """Moves one aim on. Those that are furthest are the likeliest."""
    aims = stage.game.world.aims
    ignored = [e for e in _all(stage) if e not in but_for and not has_achieved(stage, e)]
    if ignored and stage.game.adventures_ended >= QUIET_START:
        weights = [(1 + aims.get(each, 0)) ** 2 for each in ignored]
        _move(stage, stage.turn.streams.weighted(Stream.ORACLE, ignored, weights), 1)


def _move(stage: Stage, name: str, steps: int) -> None:
    faction, world = _all(stage)[name], stage.game.world
    was = world.aims.get(name, 0)
    step = world.aims[name] = max(0, was + steps)
    news = f"aim/{name}/{step if steps > 0 else 'checked'}"
    # After once, or for an aim that had hardly begun, the arithmetic will do.
    if not world.used.get(news) and (steps > 0 or was >= PRESSING):
        world.used[news] = 1
        stage.turn.log(Told(faction.steps[step - 1] if steps > 0 else faction.checked))
    takes = faction.takes if has_achieved(stage, name) else ""
    country = atlas(stage.rules.system).name_of(faction.country)
    stage.turn.log(
        FactionMoved(name, faction.aim, step, len(faction.steps), steps < 0, takes, country)
    )


def welcome(stage: Stage, name: str, where: str) -> int:
    """1 if the faction eases the heroes' prices or roads, -1 if it burdens them, and else 0."""
    faction, standing = _all(stage)[name], stage.game.world.standing.get(name, 0)
    if abs(standing) >= RENOWN and (where == "roads" or faction.in_town):
        return 1 if standing > 0 else -1
    return -1 if faction.takes == where and has_achieved(stage, name) else 0


def price_shift(stage: Stage) -> int:
    """What is added to each price in town, which is at most 1 either way."""
    return -max(-1, min(1, sum(welcome(stage, name, "prices") for name in _all(stage))))


def set_prices(stage: Stage) -> None:
    if shift := price_shift(stage):
        stage.rules.downtime.shift_prices(stage.game.party, shift)
        name = next(each for each in _all(stage) if welcome(stage, each, "prices") == -shift)
        stage.turn.log(StandingFelt(name, "prices", shift < 0))


def take_the_road(stage: Stage) -> None:
    """In its own country, a faction saves the heroes a segment of the clock or costs them one."""
    for name in (each for each in _all(stage) if home_of(stage, each) == stage.scenario.country):
        if felt := welcome(stage, name, "roads"):
            stage.turn.log(StandingFelt(name, "roads", felt > 0))
            stage.adventure.spare_time += max(0, felt)
            outcomes.advance_clock(stage, max(0, -felt), "roads")


def ambush(stage: Stage, country: str) -> list[Recall]:
    """An ambush by each faction of this country that hates the heroes."""
    standing = stage.game.world.standing
    return [
        Recall("faction-ambush", Figure(name))
        for name, faction in _all(stage).items()
        if faction.country == country and standing.get(name, 0) <= -RENOWN
    ]
