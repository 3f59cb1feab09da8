"""A vow from oath to end, and an evening at the open table, for each rulebook.

In a script, `...` lets the careful player go on until what it names is over.
"""

import os
from pathlib import Path

import pytest

from solo_gm.campaign import verifying
from solo_gm.commands.replies import answer, greeting
from solo_gm.core.streams import Streams
from solo_gm.narration import layout
from solo_gm.simulation.campaigns import MOST_TURNS, sworn
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, campaign

HERE = Path(__file__).parent / "own-story"
WIDTH = 79
UNTIL = {
    "... the question": lambda game: True,
    "... the fight": lambda game: not game.adventure.battle,
    "... the adventure": lambda game: bool(game.adventure.ending),
    "... the vow": lambda game: not game.world.vows[0].next_part,
}


def pending(now):
    return now.stage.rules.heroes.pending_question(now.game.party)


def typed(game, lines):
    whim = Streams(1)
    for line in lines:
        if line not in UNTIL:
            yield line
            continue
        for _ in range(6 * MOST_TURNS):
            if UNTIL[line](game.now.game) and not pending(game.now):
                break
            player = sworn(careful, "") if game.now.game.world.vows else careful
            yield player(game.now.stage, game.now.question, whim).command


def as_recorded(tmp_path, system, name):
    """Plays the script, and gives the game that it leaves."""
    script = HERE / f"{system}-{name}.script"
    seed, *lines = script.read_text("utf-8").splitlines()
    seed = int(seed.removeprefix("seed "))
    with campaign(tmp_path / "c.sqlite", system, seed=seed, scenario="open-table") as game:
        screens = [layout.drawn(greeting(game).lines, WIDTH)]
        for line in typed(game, lines):
            reply = answer(game, line)
            screens.append(layout.drawn(layout.echo(line) + reply.lines, WIDTH))
            assert reply.ok, "\n".join(screens[-2:])
        assert verifying.verify(game).difference is None
        left = game.now.game
    played, recorded = "\n\n".join(screens) + "\n", script.with_suffix(".txt")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        recorded.write_text(played, "utf-8")
    assert played == recorded.read_text("utf-8")
    return left


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_vow_is_kept_as_recorded(tmp_path, system):
    game = as_recorded(tmp_path, system, "vow")
    (vow,) = game.world.vows
    assert vow.status == "kept" and vow.achieved and 3 <= game.adventures_ended <= 6


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_evening_at_the_open_table_is_as_recorded(tmp_path, system):
    game = as_recorded(tmp_path, system, "table")
    assert (game.level, game.adventures_ended) == (2, 1)
