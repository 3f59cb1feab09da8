"""What can follow an adventure: the next one, by way of town if the rulebook has one."""

from dataclasses import replace
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Offer, Question
from solo_gm.rules.ruleset import Place
from solo_gm.scene import flow, stalls
from solo_gm.scene.game import Adventure
from solo_gm.scene.phases import Trigger
from solo_gm.scene.stage import Stage


def question(stage: Stage) -> Question:
    if town := stage.rules.town:
        alive = stage.rules.names(stage.game.party)
        hint = "beds, shops and work" if alive else "where a successor takes up the same world"
        offers = [Offer("go", f"to {town}", partial(_to_town, stage), hint=hint, aka="town on")]
    else:
        offers = _jobs(stage) if stage.rules.names(stage.game.party) else []
    first = stage.content.scenarios[stage.content.setup.scenario]
    again = partial(_start_afresh, stage)
    offers.append(Offer("begin", "again", again, hint=f"{first.title}, with new heroes"))
    return Question(offers, "The story so far is saved. quit leaves it here.")


def in_town(stage: Stage) -> Question:
    respite = stage.rules.respite(stage.game.party, Place(True, in_town=True, at_leisure=True))
    return stalls.fold(stage, replace(respite, offers=respite.offers + _jobs(stage), topic="town"))


def _jobs(stage: Stage) -> list[Offer]:
    return [
        Offer("begin", scenario.title, partial(_carry_on, stage, key), hint=scenario.blurb)
        for key, scenario in stage.content.scenarios.items()
        if scenario.repeatable or key not in stage.game.completed
        if scenario.level <= stage.game.level and stage.holds(scenario.when)
    ]


def _to_town(stage: Stage, turn: Turn) -> None:
    flow.reach_town(stage)


def _carry_on(stage: Stage, scenario: str, turn: Turn) -> None:
    flow.set_out(stage, scenario)


def _start_afresh(stage: Stage, turn: Turn) -> None:
    game, setup = stage.game, stage.content.setup
    stage.fire(Trigger.MUSTER)
    settings = stage.rules.settings(game.party)
    game.party = stage.rules.muster(setup.heroes, setup.difficulty, turn)
    stage.rules.settings(game.party).update(settings)
    game.adventure, game.completed, game.level = Adventure(setup.scenario), [], 1
