"""Each ID.script is typed into a new campaign, and must give ID.txt."""

import os
from pathlib import Path
from typing import NamedTuple

import pytest

from solo_gm.campaign import verifying
from solo_gm.commands.replies import answer, greeting
from solo_gm.core.actions import Action, ActionKind
from solo_gm.narration import layout
from solo_gm.rulebooks.options import Difficulty
from solo_gm.scenario.reader import built_in_scenarios, read_scenario
from support.games import campaign

HERE = Path(__file__).parent
WIDTH = 79
BY_TALK = {"fable": "mystery-the-upright-corpse", "querulents": "mystery-the-hexed-hero"}


class Move(NamedTuple):
    line: str
    action: Action | None  # if it took a turn
    fighting: bool


def won_as_recorded(tmp_path, script, system, quick, **options):
    """Plays the script, which must end in success. Gives a Move for each line."""
    seed, *lines = script.read_text("utf-8").splitlines()
    options |= {"seed": int(seed.removeprefix("seed ")), "scenario": script.stem, "quick": quick}
    with campaign(tmp_path / "c.sqlite", system, **options) as game:
        screens, moves = [layout.drawn(greeting(game).lines, WIDTH)], []
        for line in lines:
            before = game.head.number
            reply = answer(game, line)
            screens.append(layout.drawn(layout.echo(line) + reply.lines, WIDTH))
            assert reply.ok, screens[-1]
            action = game.head.action if game.head.number > before else None
            moves.append(Move(line, action, bool(game.now.game.adventure.battle)))
        assert game.now.public()["ending"]["success"]
        assert verifying.verify(game).difference is None
    played, recorded = "\n\n".join(screens) + "\n", script.with_suffix(".txt")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        recorded.write_text(played, "utf-8")
    assert played == recorded.read_text("utf-8")
    return moves


@pytest.mark.parametrize("key", built_in_scenarios())
def test_the_playthrough_is_as_recorded(tmp_path, key):
    system = read_scenario(built_in_scenarios()[key], key).system
    won_as_recorded(tmp_path, HERE / f"{key}.script", system, quick=False)


@pytest.mark.parametrize("system", BY_TALK)
def test_an_adventure_is_won_mainly_by_talk(tmp_path, system):
    script = HERE / "by-talk" / f"{BY_TALK[system]}.script"
    # At fair, a job has snags that its script would have to fight or roll its way past.
    moves = won_as_recorded(tmp_path, script, system, quick=True, difficulty=Difficulty.EASY)
    played = [each.action for each in moves if each.action]
    asked = [each for each in played if each.kind is ActionKind.ASK]
    topics = [each for each in played if each.kind is ActionKind.DEED and "/people/" in each.option]
    assert len(asked) >= 5 and len(asked) + len(topics) > len(moves) / 2
    assert not any(each.fighting or each.line.isdigit() for each in moves)
