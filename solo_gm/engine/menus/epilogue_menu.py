"""What can follow an adventure: town, or a new start."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import place_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow
from solo_gm.engine.phases import Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.model import World


def question(stage: Stage) -> Question:
    alive = stage.rules.heroes.living(stage.game.party)
    hint = say("engine.town_note") if alive else say("engine.successor_note")
    offers = [
        Offer(
            Action(ActionKind.GO, place_id("town")),
            partial(_to_town, stage),
            "go",
            f"to {stage.rules.town}",
            note=hint,
            aka="town on home back next job",
        ),
        Offer(
            Action(ActionKind.RESTART),
            partial(_start_afresh, stage),
            "begin",
            "again",
            irreversible=True,
            note=say("engine.restart_note"),
            aka="party",
        ),
    ]
    return Question(offers, say("engine.epilogue"))


def _to_town(stage: Stage, turn: Turn) -> None:
    flow.reach_town(stage)


def _start_afresh(stage: Stage, turn: Turn) -> None:
    game, setup = stage.game, stage.content.setup
    stage.fire(Trigger.RESTART)
    settings = stage.rules.overrides.settings(game.party)
    game.party = stage.rules.heroes.create(setup.heroes, setup.difficulty, turn)
    stage.rules.overrides.settings(game.party).update(settings)
    game.played, game.things, game.level = [], [], 1
    game.world = World(used=game.world.used)
    flow.choose_first(stage)
