"""What can follow an adventure."""

from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Offer, Question
from solo_gm.scene import flow
from solo_gm.scene.game import Adventure
from solo_gm.scene.phases import Trigger
from solo_gm.scene.stage import Stage


def question(stage: Stage) -> Question:
    game = stage.game
    played = {game.adventure.scenario, *game.completed}
    offers = [
        Offer("begin", scenario.title, partial(_carry_on, stage, key), hint=scenario.blurb)
        for key, scenario in stage.content.scenarios.items()
        if stage.rules.names(game.party) and (scenario.repeatable or key not in played)
    ]
    first = stage.content.scenarios[stage.content.setup.scenario]
    again = partial(_start_afresh, stage)
    offers.append(Offer("begin", "again", again, hint=f"{first.title}, with new heroes"))
    return Question(offers, "The story so far is saved. quit leaves it here.")


def _carry_on(stage: Stage, scenario: str, turn: Turn) -> None:
    flow.set_out(stage, scenario)


def _start_afresh(stage: Stage, turn: Turn) -> None:
    game, setup = stage.game, stage.content.setup
    stage.fire(Trigger.MUSTER)
    game.party = stage.rules.muster(setup.heroes, setup.difficulty, turn)
    game.adventure, game.completed = Adventure(setup.scenario), []
