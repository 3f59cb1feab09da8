"""Framing a scene, testing it against the tension, adding to it and ending it."""

from dataclasses import field

from solo_gm.core.actions import Action, Framing
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow, outcomes
from solo_gm.engine.events import Told
from solo_gm.engine.open_table import script
from solo_gm.engine.open_table.stock import Tie, stock_for
from solo_gm.engine.outings import calls, ending, starting
from solo_gm.engine.phases import Trigger
from solo_gm.engine.player_tools import additions, feeds
from solo_gm.engine.stage import Stage, passage_key
from solo_gm.engine.state import Outing
from solo_gm.engine.vows import progress, telling
from solo_gm.engine.world import factions, jobs
from solo_gm.engine.world.model import PersonRecord
from solo_gm.scenario.generator.pieces import Raw

DIE = 10
MOST_ESTABLISHED = 40
CHAPTER = 3  # scenes with a Test or a fight in them, before one can end in success
WON, LOST = "chapter", "chapter-lost"  # the options of ending a scene that also end a chapter


class SceneFramed(Event, type="scene_framed"):
    text: str
    roll: int
    tension: int
    result: str  # expected, altered or interrupted


class Established(Event, type="established"):
    text: str
    things: list[str]
    absent: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # those of them that had been in the scene


class ChapterEnded(Event, type="chapter_ended"):
    success: bool


def frame(stage: Stage, action: Action) -> None:
    """Starts a scene. On a d10 no higher than the tension it is altered or interrupted."""
    framing, world = action.details, stage.game.world
    assert isinstance(framing, Framing)
    stock_for(stage)
    present = [world.people[who] for who in action.means if who in world.people]
    starting.make_ready(stage, Outing.SCENE)
    raw = script.blank(stage, framing.place, action.text)
    _add(stage, raw, framing, present)
    roll, tension = stage.turn.streams.die(DIE, Stream.ORACLE), world.table.tension
    result = "expected" if roll > tension else "interrupted" if 2 * roll <= tension else "altered"
    # A scene that is as expected gets a touch of the GM's only if the player has left it bare.
    if result == "altered" or (result == "expected" and not (present or framing.props)):
        _from_stock(stage, raw, result)
    after = _interrupt(stage, raw) if result == "interrupted" else ""
    _enter(stage, raw, action.text)
    stage.turn.log(SceneFramed(action.text, roll, tension, result))
    _keep(stage, action.text)
    if after == "clock":
        running = [clock for clock in world.clocks if clock.filled < clock.size]
        stage.turn.log(Told(say("table.clock_runs")))
        additions.advance(stage, stage.turn.streams.pick(Stream.ORACLE, running), 1)
    elif after == "table" and (complication := feeds.complication(stage, due=True)):
        outcomes.apply(stage, complication)


def _enter(stage: Stage, raw: Raw, text: str) -> None:
    starting.begin(stage, script.built(raw), Outing.SCENE)
    stage.first_time(passage_key(script.as_a_sentence(text)))  # the player has only just said it
    flow.enter(stage, script.SCENE)


def at_the_table(stage: Stage) -> None:
    """Opens a plain scene where the heroes are, unless one is open."""
    if starting.current_outing(stage) is Outing.SCENE:
        return
    if starting.current_outing(stage):
        raise Refusal(say("table.frame_first"))
    stock_for(stage)
    starting.make_ready(stage, Outing.SCENE)
    text = say("table.about_town", town=stage.rules.town)
    _enter(stage, script.blank(stage, stage.rules.town, text), text)


def _add(stage: Stage, raw: Raw, framing: Framing, people: list[PersonRecord]) -> list[str]:
    """Changes the scene as the player has said, and returns the names of what that removes."""
    removed = [name for each in framing.absent for name in script.remove(raw, each)]
    here = script.names(raw, "people")
    for who in (
        each for each in people if each.name not in here and not calls.why_not(stage, each)
    ):
        stage.game.world.people.setdefault(who.id, who)
        script.add_person(stage, raw, who, script.tie_of(stage, who))
    for prop in framing.props:
        script.add_prop(stage, raw, prop)
    return removed


def _keep(stage: Stage, text: str) -> None:
    table = stage.game.world.table
    table.established = [*(each for each in table.established if each != text), text]
    del table.established[:-MOST_ESTABLISHED]


def establish(stage: Stage, action: Action) -> None:
    """Adds what the player says is there to the scene, and takes out what they say is not."""
    framing, world = action.details, stage.game.world
    assert isinstance(framing, Framing)
    at_the_table(stage)
    people = [world.people[who] for who in action.means if who in world.people]
    with script.amending(stage) as raw:
        removed = _add(stage, raw, framing, people)
        script.parts(raw, "details").append({"text": script.as_a_sentence(action.text)})
    stage.first_time(passage_key(script.as_a_sentence(action.text)))
    _keep(stage, action.text)
    names = [*(prop.name for prop in framing.props), *(who.name for who in people)]
    stage.turn.log(Established(action.text, names, list(framing.absent), removed))
    if removed:
        stage.adventure.talking = stage.adventure.facing = None
        stage.fire(Trigger.ROAM)


def _from_stock(stage: Stage, raw: Raw, kind: str) -> None:
    piece = script.drawn(stage, kind, getattr(stock_for(stage), kind), {})
    if piece.pop("stranger", False):
        add_a_stranger(stage, raw, "")
    script.add_happening(raw, piece)


def add_a_stranger(stage: Stage, raw: Raw, trade: str, pronoun: str = "") -> None:
    """Makes somebody up, who is then remembered for a while."""
    world = stage.game.world
    trade = trade or script.drawn(stage, "trades", stock_for(stage).trades, {})
    who = world.people[jobs.new_person(stage, pronoun=pronoun).id]
    script.add_person(stage, raw, who, Tie.STRANGER, hails=True, trade=trade)
    world.add_memory("met", trade, stage.game.adventures_ended, who.id)


def _interrupt(stage: Stage, raw: Raw) -> str:
    """Brings in one of the player's people, vows, clocks or tables, or else something of the GM's.

    Returns which. A clock or a table has still to be played, once the scene has begun.
    """
    world, streams = stage.game.world, stage.turn.streams
    here = script.names(raw, "people")
    free = [who for who in calls.known(stage) if who.id not in (world.nemesis, *world.spoken_for)]
    people = [who for who in free if who.name not in here and not calls.why_not(stage, who)]
    vows = [vow for vow in world.open_vows if vow.next_part and telling.trail_of(stage, vow)]
    sources = {
        "stock": True,
        "person": bool(people),
        "vow": bool(vows),
        "clock": any(clock.filled < clock.size for clock in world.clocks),
        "table": any(feed.kind == "complications" for feed in stage.game.feeds),
    }
    source = world.draw(streams, "scenes/source", [key for key in sources if sources[key]])
    if source == "person":
        who = streams.pick(Stream.ORACLE, people[: calls.LISTED])
        tie, slots = script.tie_of(stage, who), script.slots_for(stage, who)
        arrival = script.drawn(stage, f"arrivals/{tie}", stock_for(stage).arrivals[tie], slots)
        script.add_happening(raw, {"text": arrival})
        script.add_person(stage, raw, who, tie, hails=True)
    elif source == "vow":
        vow = streams.pick(Stream.ORACLE, vows)
        trail = telling.trail_of(stage, vow)
        hint = telling.draw(stage, vow, "hints", trail.hints if trail else [], {})
        script.add_happening(raw, {"text": hint or ""})
    elif source == "stock":
        _from_stock(stage, raw, "interrupted")
    return source


def end(stage: Stage, action: Action) -> None:
    """Ends the scene, and with an option the chapter, which counts as an adventure."""
    game, table = stage.game, stage.game.world.table
    if starting.current_outing(stage):
        ending.finish(stage, ending.HOME)
    elif not action.option:
        raise Refusal(say("table.no_scene"))
    if not action.option:
        return
    success = action.option == WON
    if table.scenes < (CHAPTER if success else 1):
        raise Refusal(say("table.chapter_too_short", least=CHAPTER, so_far=table.scenes))
    starting.make_ready(stage, Outing.SCENE)
    table.scenes, game.adventures_ended = 0, game.adventures_ended + 1
    game.level += success
    stage.turn.log(ChapterEnded(success))
    if success:
        outcomes.apply(stage, stock_for(stage).chapter)
        progress.by_the_way(stage)
    stage.rules.heroes.end_adventure(game.party, success, stage.turn)
    factions.advance(stage, set())
    game.world.retire(game.adventures_ended)
