"""Starting an outing: from town, from an epilogue or from another outing."""

from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import flow
from solo_gm.engine.outings import ending
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Adventure, Outing
from solo_gm.engine.world import people
from solo_gm.rulebooks.terms import Arrival
from solo_gm.scenario.model import Scenario

_OF_THE_STAY = ("lent/", "requests/")  # what can be had once in each stay in town


def current_outing(stage: Stage) -> Outing | None:
    return None if stage.between_adventures else stage.adventure.outing


def make_ready(stage: Stage, outing: Outing) -> None:
    """Leaves wherever the heroes are. Refused if the rules are waiting for an answer."""
    if stage.game.phase is Phase.EPILOGUE:
        flow.reach_town(stage)
    if stage.rules.heroes.pending_question(stage.game.party):
        raise Refusal(say("engine.answer_first"))
    if current_outing(stage) is Outing.TRIP and outing is not Outing.TRIP:
        ending.finish(stage, ending.HOME)
    elif current_outing(stage):
        ending.wind_up(stage, going_on=current_outing(stage) is outing)


def begin(stage: Stage, scenario: Scenario, outing: Outing) -> None:
    """Makes the outing the adventure under way. `flow.enter` then takes the heroes there."""
    game, before, going_on = stage.game, stage.adventure, current_outing(stage) is outing
    kept = [key for key in before.done if key.startswith(_OF_THE_STAY)]
    game.script = scenario
    game.adventure = Adventure(scenario.id, done=kept, edition=game.edition, outing=outing)
    if going_on:
        game.adventure.dealings.followers = before.dealings.followers
    else:
        game.world.company = list(stage.rules.heroes.living(game.party))
    people.meet_the_cast(stage)
    stage.rules.heroes.arrive(game.party, Arrival.SCENE, stage.turn)
