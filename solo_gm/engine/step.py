"""The one way through: a game and an action give the next game and what happened.

These functions are pure. A step plays on a copy, so a refusal changes nothing and draws no die.
"""

from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Streams
from solo_gm.core.throws import DiceWanted
from solo_gm.datafiles.messages import say
from solo_gm.engine import real_dice
from solo_gm.engine.adventure import flow
from solo_gm.engine.companions import remarks, roster
from solo_gm.engine.improvise import colour, ruling_menu
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.menus import epilogue_menu, scene_menu, town_menu
from solo_gm.engine.open_table import encounters, scenes
from solo_gm.engine.outings import calls, trips
from solo_gm.engine.people import asking, dealings, parley
from solo_gm.engine.phases import ASIDES, OUTINGS, Phase
from solo_gm.engine.player_tools.tools import TOOLS
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import BULK, FIRST_EDITION, Adventure, Content, Game, Rolling, codec
from solo_gm.engine.things import handling
from solo_gm.engine.vows import swearing
from solo_gm.rulebooks.protocol import Party

# The actions that no question needs to offer.
_ANYWHERE = {
    ActionKind.PLAN: ruling_menu.propose,
    ActionKind.HANDLE: handling.handle,
    ActionKind.COLOUR: colour.tell,
    ActionKind.ASK: asking.ask,
    ActionKind.TRAVEL: trips.travel,
    ActionKind.VISIT: calls.visit,
    ActionKind.FRAME: scenes.frame,
    ActionKind.ESTABLISH: scenes.establish,
    ActionKind.MEET: encounters.meet,
    ActionKind.JOIN_BATTLE: encounters.join_battle,
    ActionKind.END_SCENE: scenes.end,
    **TOOLS,
}


def begin(content: Content[Party]) -> tuple[Game[Party], list[Event]]:
    setup = content.setup
    turn = Turn(Streams(setup.seed), content.edition(FIRST_EDITION).tables)
    party = content.rules.heroes.create(setup.heroes, setup.difficulty, turn)
    stage = Stage(Game(turn.streams, party, Adventure(setup.scenario)), content)
    flow.choose_first(stage)
    flow.settle(stage)
    roster.update_records(stage)
    return stage.game, turn.events + stage.turn.events


def step(
    game: Game[Party], action: Action, content: Content[Party], spend: bool = False
) -> tuple[Game[Party], list[Event]]:
    """Plays the action, and returns the next game and its events.

    A caller with no more use for `game` can `spend` it, which saves making a copy.
    """
    if game.rolling is None:
        return _play(game, Rolling(action), content, spend)
    stage = Stage(_copy(game, content), content)
    rolling = stage.game.rolling
    assert rolling is not None
    _answer(stage, action)
    if action.kind is ActionKind.NOTE:
        return stage.game, stage.turn.events
    stage.game.rolling = None
    after, events = _play(stage.game, rolling, content)
    return after, stage.turn.events + events


def _play(
    game: Game[Party], play: Rolling, content: Content[Party], spend: bool = False
) -> tuple[Game[Party], list[Event]]:
    """Plays the action. With real dice, it starts again each time that a roll is typed."""
    stage = Stage(game, content)
    if stage.turn.real_dice or not spend:
        stage = Stage(_copy(game, content), content)
    stage.turn.typed = list(play.typed)
    for stream in content.rules.fights.secret_streams if play.action.redraw else ():
        stage.turn.streams.skip_to(stream, play.action.redraw)
    try:
        _answer(stage, play.action)
        flow.settle(stage)
        remarks.react(stage, play.action.kind)
    except DiceWanted as wanted:
        shown = len(stage.turn.events)
        rolling = Rolling(play.action, play.typed, wanted.expression, wanted.purpose, shown)
        rolling.edition = stage.game.edition
        return replace(game, rolling=rolling), stage.turn.events[play.shown :]
    return stage.game, stage.turn.events[play.shown :]


def _copy(game: Game[Party], content: Content[Party]) -> Game[Party]:
    """A copy by way of JSON, except for the world's bulk."""
    adapter, world = codec(content.rules.party_type), game.world
    emptied = {name: type(getattr(world, name))() for name in BULK}
    copy = adapter.validate_json(adapter.dump_json(replace(game, world=replace(world, **emptied))))
    copy.script = game.script
    for name, copied in BULK.items():
        setattr(copy.world, name, copied(getattr(world, name)))
    return copy


def _answer(stage: Stage, action: Action) -> None:
    if not stage.allows(action.kind):
        raise Refusal(_why_shut(stage, action.kind))
    if action.kind is ActionKind.PLAN and action.option == Aim.TEST and stage.between_adventures:
        scenes.at_the_table(stage)
    asked = _asked(stage)
    unlisted = {each.kind: each.act for each in (*asked.forms, asked.free) if each}
    if action.kind not in ASIDES and not stage.awaits_dice:
        stage.adventure.plan = None
    if offer := asked.offer_for(action):
        offer.act(stage.turn)
    elif action.kind in unlisted:
        unlisted[action.kind](action, stage.turn)
    elif action.kind in _ANYWHERE:
        _ANYWHERE[action.kind](stage, action)
    else:
        raise Refusal(say("engine.not_now"))


def _why_shut(stage: Stage, kind: ActionKind) -> str:
    if stage.awaits_dice:
        return say("tools.finish_the_roll")
    if stage.game.phase is Phase.CREATION:
        return say("engine.answer_first")
    if kind in OUTINGS:
        return say("world.in_a_fight") if stage.adventure.battle else say("world.on_a_job")
    return (
        say("things.in_a_fight")
        if stage.adventure.battle and kind is ActionKind.HANDLE
        else say("engine.not_now")
    )


def question(game: Game[Party], content: Content[Party]) -> Question:
    """What the game is waiting on. To answer it, pass an offer's action to `step`."""
    stage = Stage(game, content)
    asked = _asked(stage)
    open_kinds = {kind for kind in {each.kind for each in asked.offers} if stage.allows(kind)}
    # An adventure may word two deeds alike; the second is offered once the first is done.
    distinct: dict[str, Offer] = {}
    for offer in (each for each in asked.offers if each.kind in open_kinds):
        distinct.setdefault(offer.command, offer)
    return replace(asked, offers=list(distinct.values()), clock=stage.time_left)


def _asked(stage: Stage) -> Question:
    game = stage.game
    if game.rolling:
        return real_dice.question(game.rolling)
    asked = stage.rules.heroes.pending_question(game.party)
    if asked and game.adventure.battle:
        asked = parley.added_to(asked, stage, ruling_menu.propose)
    if asked is None and swearing.wish_is_due(stage):
        asked = swearing.wish_question(stage)
    if asked is None and game.adventure.ending:
        asked = town_menu.question(stage) if game.at_leisure else epilogue_menu.question(stage)
    asked = asked or scene_menu.question(stage)
    if stage.is_done("haggled"):
        asked = replace(asked, offers=[dealings.with_rebate(stage, each) for each in asked.offers])
    if game.adventure.plan:
        asked = ruling_menu.question(stage, game.adventure.plan, asked)
    return asked
