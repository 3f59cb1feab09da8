"""The player's own tables in play."""

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.streams import Streams
from solo_gm.narration import layout
from solo_gm.repl.completion import completions
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.checker import problems
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, campaign

NAMES = [f"Zy{a}{b}" for a in "abcdefgh" for b in "klmnprst"]
TABLES = f"""
[omens]
name = "Omens of the Road"
rows = ["A {{birds}} flies backwards"]
[birds]
name = "Birds"
rows = ["rook"]
[folk]
name = "Folk"
rows = {NAMES}
[haunts]
name = "Haunts"
rows = ["Ruined <b> tower, with a bell", "Gallows Oak", "A dry well"]
"""


@pytest.fixture
def library(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables/mine.toml").write_text(TABLES)
    return home / "tables/mine.toml"


def told(game, line):
    return layout.text(answer(game, line).lines)


def test_a_roll_is_journalled_and_outlives_an_edit_or_the_table_itself(tmp_path, library):
    with campaign(tmp_path / "c.sqlite") as game:
        assert "omens: d1, Omens of the Road" in told(game, "tables road")
        assert ("roll on omens", 10) in completions(game, "roll on om")
        assert "A rook flies backwards" in told(game, "roll on the omens of the road table")
        library.write_text(TABLES.replace("rook", "heron"))
        assert "A heron flies" in told(game, "roll omens")
        library.unlink()
        assert "A heron flies" in told(game, "roll omens")
        assert not answer(game, "roll birds").ok
    with Campaign.open(tmp_path / "c.sqlite") as game:
        assert "rook" in told(game, "find rook")
        assert game.head.number == 3 and verify(game).difference is None


def take_a_job(game, *settings):
    assert all(answer(game, line).ok for line in (*settings, "abandon the job", "1"))
    job = game.now.game.world.jobs[0]
    assert answer(game, f"begin {job.title}").ok
    return game.now.game.script


@pytest.mark.parametrize("system", SYSTEMS)
def test_tables_feed_the_gm_in_place_of_its_own(tmp_path, library, system):
    with campaign(tmp_path / "c.sqlite", system) as game:
        lines = [f"set {each} only" for each in ("names to folk", "places to haunts")]
        script = take_a_job(game, *lines, "set complications to omens only")
        library.unlink()
        assert sum(name.split()[0] in NAMES for name in script.cast) > len(script.cast) / 2
        haunts = {"The ruined (b) tower", "Gallows Oak", "The dry well"}
        assert haunts & {scene.name for scene in script.scenes.values()}
        assert problems(script, LEXICONS[system]) == []
        story, whim = "", Streams(1)
        while game.now.game.adventures_ended < 2:
            story += told(game, careful(game.now.stage, game.now.question, whim).command)
        assert "A rook flies backwards" in story
        assert verify(game).difference is None


def test_beside_the_gms_own_both_come_up_and_off_ends_it(tmp_path, library):
    with campaign(tmp_path / "c.sqlite") as game:
        cast = [name for _ in range(3) for name in take_a_job(game, "set names to folk").cast]
        assert {name.split()[0] in NAMES for name in cast} == {True, False}
        assert answer(game, "set names off").ok and not game.now.game.feeds
