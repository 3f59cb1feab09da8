"""The one way through: a game and a command give the next game and what happened.

Both functions are pure. A step plays on a copy, so a refusal changes nothing and draws no die.
"""

from dataclasses import replace

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Turn
from solo_gm.core.questions import Offer, Question
from solo_gm.core.streams import Streams
from solo_gm.core.text import excerpt
from solo_gm.rules.ruleset import Party
from solo_gm.scene import epilogue, flow, roaming
from solo_gm.scene.asides import ASIDES
from solo_gm.scene.game import Adventure, Content, Game, codec
from solo_gm.scene.phases import Phase
from solo_gm.scene.stage import Stage


def begin(content: Content[Party]) -> tuple[Game[Party], list[Event]]:
    setup = content.setup
    turn = Turn(Streams(setup.seed), content.tables)
    party = content.rules.muster(setup.heroes, setup.difficulty, turn)
    stage = Stage(Game(turn.streams, party, Adventure(setup.scenario)), content)
    _settle(stage)
    return stage.game, turn.events + stage.turn.events


def step(
    game: Game[Party], command: str, content: Content[Party]
) -> tuple[Game[Party], list[Event]]:
    adapter = codec(content.rules.party_type)
    stage = Stage(adapter.validate_json(adapter.dump_json(game)), content)
    asked = _question(stage)
    verb, _, text = command.partition(" ")
    if offer := next((each for each in asked.offers if each.command == command), None):
        offer.act(stage.turn)
    elif verb in ASIDES:
        ASIDES[verb](stage, text)
    elif asked.free and verb == asked.free.verb:
        asked.free.act(text, stage.turn)
    else:
        raise Refusal(f"{excerpt(command)} cannot be done now.", command)
    _settle(stage)
    return stage.game, stage.turn.events


def question(game: Game[Party], content: Content[Party]) -> Question:
    """What the game is waiting on. To answer it, pass an offer's command to `step`."""
    return _question(Stage(game, content))


def _question(stage: Stage) -> Question:
    asked = stage.rules.question(stage.game.party)
    if asked is None:
        ended = stage.game.phase is Phase.EPILOGUE
        asked = epilogue.question(stage) if ended else roaming.question(stage)
    # An adventure may word two deeds alike; the second is offered once the first is done.
    distinct: dict[str, Offer] = {}
    for offer in asked.offers:
        distinct.setdefault(offer.command, offer)
    return replace(asked, offers=list(distinct.values()))


def _settle(stage: Stage) -> None:
    if stage.content.setup.quick and stage.game.phase is Phase.CREATION:
        while asked := stage.rules.question(stage.game.party):
            asked.offers[0].act(stage.turn)
    flow.settle(stage)
