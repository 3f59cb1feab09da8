"""The file is deleted or replaced under a running game."""

import os
import shutil

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer, write_note
from support.games import WELL, campaign, move
from support.journals import files, forks, notes, play_notes

pytestmark = forks  # Windows lets no open file be replaced


@pytest.fixture
def game(tmp_path):
    """With a twin beside it, which has as many turns and the same length, but another last turn."""
    path = tmp_path / "c.sqlite"
    campaign(path, text=WELL).journal.close()
    play_notes(shutil.copy(path, tmp_path / "twin.sqlite"), ["two"])
    with Campaign.open(path) as game:
        game.play(move(game.now, "note one"))
        yield game


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda twin, path: twin.replace(path), "replaced by another file"),
        (shutil.copy, "overwritten"),
        (shutil.copy2, "overwritten"),
        (lambda _, path: path.write_bytes(b""), "overwritten"),
        (lambda _, path: path.unlink(), "deleted or moved"),
        (lambda _, path: path.rename(path.with_name("moved.sqlite")), "deleted or moved"),
    ],
)
def test_every_line_is_refused_and_nothing_is_written(game, tmp_path, change, cause):
    change(tmp_path / "twin.sqlite", game.journal.path)
    before = files(tmp_path)
    lines = "take the lantern", "note more", "undo", "look", "recap", "branch", "1", "", "quit"
    for reply in (write_note(game, "long"), *(answer(game, line) for line in lines)):
        assert not reply.ok and cause in reply.lines[0].text
    assert reply.leaving and game.head.number == 1
    game.journal.close()
    del before["c.sqlite-lock"]
    assert files(tmp_path) == before


def test_a_file_that_is_only_touched_or_is_put_back_plays_on(game):
    path = game.journal.path
    os.utime(path, (1, 1))
    path.chmod(0o640)
    assert answer(game, "note touched").ok
    away = path.rename(path.with_name("away"))
    assert not answer(game, "note lost").ok
    away.rename(path)
    assert answer(game, "note back").ok
    assert notes(path) == ["one", "touched", "back"]
