"""A player who picks from the choices at random always gets to an ending."""

import random
from dataclasses import replace

import pytest

from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.parser.reader import read
from solo_gm.parser.situation import Situation
from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from support.games import SYSTEMS, content
from support.sweeps import sized

MOST_TURNS = 600


def play_to_the_end(base, seed, heroes):
    played = replace(base, setup=replace(base.setup, seed=seed, heroes=heroes))
    game, _ = step.begin(played)
    chooser = random.Random(seed)
    for _ in range(MOST_TURNS):
        question = step.question(game, played)
        commands = [offer.command for offer in question.choices]
        assert commands != ["wait"], f"a dead end in {game.adventure.scene}"
        if game.adventures_ended:
            return game
        offer = chooser.choice(question.choices)
        assert read(offer.command, Situation(Stage(game, played), question)).action == offer.action
        game, _ = step.step(game, offer.action, played)
    return game


@pytest.mark.parametrize("first_seed", range(0, sized(50, 200), 50))
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_usual_party_on_many_seeds(system, first_seed):
    base = content(system)
    for seed in range(first_seed, first_seed + sized(20, 50)):
        assert play_to_the_end(base, seed, base.setup.heroes).phase == "epilogue", seed


@pytest.mark.parametrize("heroes", [1, 2, 3, 4])
@pytest.mark.parametrize("key", built_in_scenarios())
def test_every_adventure_with_every_size_of_party(key, heroes):
    base = content(read_scenario(built_in_scenarios()[key], key).system, scenario=key)
    for seed in sized([200 + heroes, 204 + heroes], range(200, 208)):
        assert play_to_the_end(base, seed, heroes).phase == "epilogue", seed
