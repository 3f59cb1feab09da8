"""The campaigns in this folder were recorded by record.py. Every release must open them."""

import shutil
from pathlib import Path

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replay import Replay
from solo_gm.commands.replies import answer, greeting
from solo_gm.rulebooks.revision import REVISION
from support.journals import said, sql, verdict

RECORDED = sorted(Path(__file__).parent.glob("*.sqlite"))


@pytest.fixture(params=RECORDED, ids=lambda path: path.stem)
def path(request, tmp_path):
    return shutil.copy(request.param, tmp_path / "c.sqlite")


def test_it_resumes_undoes_replays_and_plays_on(path):
    with Campaign.open(path) as game:
        head, before = game.head, game.now.public()
        assert greeting(game).lines and "note the ferryman" in said(game, "find ferryman lying")
        line = Replay(game)
        assert len(list(line.retell(line.span()))) == head.number + 1
        for number in reversed(range(head.number)):
            assert answer(game, "undo").ok and game.head.number == number
        for typed in (f"redo {head.number}", "branch old-1", "branch main", "recap"):
            assert answer(game, typed).ok
        assert (game.head, game.now.public()) == (head, before)
        for _ in range(10):
            assert answer(game, game.now.question.choices[0].command).ok


def test_it_plays_out_the_same_unless_the_revision_of_the_rules_was_raised(path):
    if sql(path, "SELECT min(revision) FROM turn") == [(REVISION,)]:
        assert verdict(path).difference is None, "Raise REVISION in solo_gm/rulebooks/revision.py."
    else:
        assert "older revision" in str(verdict(path))
