"""The one way through: a game and a command give the next game and what happened.

Both functions are pure. A step plays on a copy, so a refusal changes nothing and draws no die.
"""

from dataclasses import replace

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Turn
from solo_gm.core.questions import Offer, Question
from solo_gm.core.streams import Streams
from solo_gm.core.text import excerpt
from solo_gm.core.throws import DiceWanted
from solo_gm.engine import real_dice
from solo_gm.engine.adventure import flow
from solo_gm.engine.improvise import attempts, ventures
from solo_gm.engine.menus import epilogue_menu, scene_menu, town_menu
from solo_gm.engine.player_tools.tools import ASIDES
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import FIRST_EDITION, Adventure, Content, Game, Rolling, codec
from solo_gm.rulebooks.protocol import Party

_IN_THE_MARGIN = ("note", "ask", "roll")


def begin(content: Content[Party]) -> tuple[Game[Party], list[Event]]:
    setup = content.setup
    turn = Turn(Streams(setup.seed), content.edition(FIRST_EDITION).tables)
    party = content.rules.muster(setup.heroes, setup.difficulty, turn)
    stage = Stage(Game(turn.streams, party, Adventure(setup.scenario)), content)
    flow.choose_first(stage)
    flow.settle(stage)
    return stage.game, turn.events + stage.turn.events


def step(
    game: Game[Party], command: str, content: Content[Party], spend: bool = False
) -> tuple[Game[Party], list[Event]]:
    """A caller with no more use for `game` can `spend` it, which saves making a copy."""
    if game.rolling is None:
        return _play(game, Rolling(command), content, spend)
    stage = Stage(_copy(game, content), content)
    rolling = stage.game.rolling
    assert rolling is not None
    _answer(stage, command)
    if command.startswith("note "):
        return stage.game, stage.turn.events
    stage.game.rolling = None
    after, events = _play(stage.game, rolling, content)
    return after, stage.turn.events + events


def _play(
    game: Game[Party], play: Rolling, content: Content[Party], spend: bool = False
) -> tuple[Game[Party], list[Event]]:
    """With real dice, a command is played again from its start each time that a roll is typed."""
    stage = Stage(game, content)
    if stage.turn.real_dice or not spend:
        stage = Stage(_copy(game, content), content)
    stage.turn.typed = list(play.typed)
    try:
        _answer(stage, play.command)
        flow.settle(stage)
    except DiceWanted as wanted:
        shown = len(stage.turn.events)
        rolling = Rolling(play.command, play.typed, wanted.expression, wanted.purpose, shown)
        rolling.edition = stage.game.edition
        return replace(game, rolling=rolling), stage.turn.events[play.shown :]
    return stage.game, stage.turn.events[play.shown :]


def _copy(game: Game[Party], content: Content[Party]) -> Game[Party]:
    adapter = codec(content.rules.party_type)
    return replace(adapter.validate_json(adapter.dump_json(game)), script=game.script)


def _answer(stage: Stage, command: str) -> None:
    asked = _question(stage)
    verb, _, text = command.partition(" ")
    spoken = {each.verb: each.act for each in (*asked.forms, asked.free) if each}
    offer = next((each for each in asked.offers if each.command == command), None)
    # Anything but a remark in the margin answers a venture, or gives it up.
    if verb not in _IN_THE_MARGIN and not stage.game.rolling:
        stage.adventure.venture = None
    if offer:
        offer.act(stage.turn)
    elif verb in spoken:
        spoken[verb](text, stage.turn)
    elif verb in attempts.VERBS:
        attempts.rule(stage, command)
    elif verb not in ASIDES:
        raise Refusal(f"{excerpt(command)} cannot be done now.", command)
    # Anything else could change what the waiting command has already told.
    elif stage.game.rolling and not command.lower().startswith(("note ", "set dice")):
        raise Refusal("Finish the roll first: type what the dice show, or press Enter.", command)
    else:
        ASIDES[verb](stage, text)


def question(game: Game[Party], content: Content[Party]) -> Question:
    """What the game is waiting on. To answer it, pass an offer's command to `step`."""
    return _question(Stage(game, content))


def _question(stage: Stage) -> Question:
    game = stage.game
    if game.rolling:
        return real_dice.question(game.rolling)
    asked = stage.rules.question(game.party)
    if asked is None and game.adventure.ending:
        asked = town_menu.question(stage) if game.at_leisure else epilogue_menu.question(stage)
    asked = asked or scene_menu.question(stage)
    if game.adventure.venture:
        asked = ventures.question(stage, game.adventure.venture, asked)
    # An adventure may word two deeds alike; the second is offered once the first is done.
    distinct: dict[str, Offer] = {}
    for offer in asked.offers:
        distinct.setdefault(offer.command, offer)
    return replace(asked, offers=list(distinct.values()))
