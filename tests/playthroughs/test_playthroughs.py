"""Each ID.script is typed into a new campaign, and must give ID.txt."""

import os
from pathlib import Path

import pytest

from solo_gm.campaign import verifying
from solo_gm.commands.replies import answer, greeting
from solo_gm.narration import layout
from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from support.games import campaign

HERE = Path(__file__).parent
WIDTH = 79


@pytest.mark.parametrize("key", built_in_scenarios())
def test_the_playthrough_is_as_recorded(tmp_path, key):
    seed, *lines = (HERE / f"{key}.script").read_text("utf-8").splitlines()
    system = read_scenario(built_in_scenarios()[key], key).system
    options = {"seed": int(seed.removeprefix("seed ")), "scenario": key, "quick": False}
    with campaign(tmp_path / "c.sqlite", system, **options) as game:
        screens = [layout.drawn(greeting(game).lines, WIDTH)]
        for line in lines:
            reply = answer(game, line)
            screens.append(layout.drawn(layout.echo(line) + reply.lines, WIDTH))
            assert reply.ok, screens[-1]
        assert game.now.public()["ending"]["success"]
        assert verifying.verify(game).difference is None
    played, recorded = "\n\n".join(screens) + "\n", HERE / f"{key}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        recorded.write_text(played, "utf-8")
    assert played == recorded.read_text("utf-8")
