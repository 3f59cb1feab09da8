"""Generated jobs played through `step` alone, with no narration, and what happened in each."""

from dataclasses import dataclass, field, replace
from functools import cache

from solo_gm.core.actions import ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine import step
from solo_gm.engine.adventure import flow
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import FIRST_EDITION, Adventure, Game
from solo_gm.engine.world.jobs import FINALE
from solo_gm.rulebooks.options import Difficulty
from solo_gm.scenario.generator.pieces import built_in_pieces, shape_of
from solo_gm.scenario.model import RUMOUR
from solo_gm.simulation.campaigns import MOST_TURNS
from support.games import content


@dataclass
class JobPlayed:
    plot: str
    level: int
    uses: int  # of Abilities, at the start
    won: bool = False
    ending: str = ""  # empty for a dead end
    out_of_time: bool = False
    turns: list = field(default_factory=list)  # the events of each
    warned: list = field(default_factory=list)  # for each, whether the screen had spoken of death

    def events(self, *types):
        return [event for turn in self.turns for event in turn if event.type in types]


@cache
def _content(system, plot):
    return content(system, scenario=plot)


def setting_out(system, seed, level=1, difficulty=Difficulty.FAIR, heroes=None):
    """A new party, raised to the level, at the start of a job. The seeds take the plots in turn.

    What each level gives is chosen by chance, as the careful player chooses it. They have heard the
    rumour, as that player always does in town.
    """
    plots = [each for each in built_in_pieces(system).plots if shape_of(each) != FINALE]
    base = _content(system, plots[seed % len(plots)])
    setup = replace(base.setup, seed=seed, difficulty=difficulty)
    played = replace(base, setup=replace(setup, heroes=heroes or setup.heroes))
    turn, rules = Turn(Streams(seed), played.edition(FIRST_EDITION).tables), played.rules.heroes
    party = rules.create(played.setup.heroes, difficulty, turn)
    while asked := rules.pending_question(party):
        asked.offers[0].act(turn)
    for _ in range(1, level):
        rules.catch_up(party, turn)
        while asked := rules.pending_question(party):
            turn.streams.pick(Stream.PLAYER, asked.menu).act(turn)
    stage = Stage(Game(turn.streams, party, Adventure(setup.scenario), level=level), played)
    flow.choose_first(stage)
    flow.settle(stage)
    stage.adventure.flags.append(RUMOUR)
    return stage.game, played


def play_job(game, played, player, whim):
    """Plays the job under way to its ending. The game is changed in place."""
    uses = played.rules.resources.amount(game.party, "uses")
    job = JobPlayed(game.adventure.scenario.rpartition("-")[0], game.level, uses)
    while not game.adventure.ending and len(job.turns) < MOST_TURNS:
        asked = step.question(game, played)
        job.warned.append(bool(asked.warning) or asked.topic == "deadly")
        move = player(Stage(game, played), asked, whim)
        job.turns.append(step.step(game, move.action, played, spend=True)[1])
    if ending := game.adventure.ending:
        job.ending, job.won = ending, game.script.endings[ending].success
        job.out_of_time = not job.won and game.adventure.clock == game.script.clock.size
    return job


def jobs_in_a_row(game, played, player, whim):
    """Job after job without end, with the town between them. It takes no written adventure."""
    while True:
        yield play_job(game, played, player, whim)
        for _ in range(MOST_TURNS):
            asked, written = step.question(game, played), Stage(game, played).scenarios
            offers = [
                each
                for each in asked.offers
                if each.kind is not ActionKind.BEGIN or each.action.option not in written
            ]
            move = player(Stage(game, played), replace(asked, offers=offers), whim)
            step.step(game, move.action, played, spend=True)
            if not game.adventure.ending:
                break
        else:
            raise AssertionError("The player never leaves town.")
