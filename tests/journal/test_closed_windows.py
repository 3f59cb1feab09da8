"""A game on a real pseudo-terminal is cut off, and its one file is then copied about."""

import shutil
import signal

import pytest

from solo_gm.journal.files import back_up
from support.games import campaign
from support.journals import forks, notes, numbered, play_notes, verdict
from support.terminal import Terminal

pytestmark = forks


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    campaign(tmp_path / "games/c.sqlite").journal.close()
    return tmp_path / "games/c.sqlite"


def playing(path, texts, *flags):
    terminal = Terminal("play", path, *flags)
    terminal.child.delaybeforesend = None
    terminal.wait_for("> ")
    for text in texts:
        terminal.type(f"note {text}\r", f"Noted: {text}")
    return terminal


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_after_a_closed_window_the_one_file_has_every_turn(path, tmp_path, flags):
    assert playing(path, numbered("turn", 20), *flags).close_window() in (signal.SIGHUP, None)
    assert list(path.parent.iterdir()) == [path]
    copy = shutil.copy(path, tmp_path)
    assert notes(tmp_path / copy) == numbered("turn", 20)
    assert not verdict(path.rename(tmp_path / "renamed.sqlite")).difference


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_game_in_good_order(path, how):
    terminal = playing(path, numbered("turn", 3))
    terminal.child.kill(getattr(signal, how))
    assert "Traceback" not in terminal.child.read()
    assert terminal.ended() == getattr(signal, how)
    assert list(path.parent.iterdir()) == [path]
    assert notes(path) == numbered("turn", 3)


def test_a_newer_copy_or_a_backup_put_in_its_place_is_what_opens(path, tmp_path):
    play_notes(path, ["early"])
    back_up(path, backup := tmp_path / "backup.sqlite")
    playing(path, numbered("home", 14)).close_window()
    shutil.copy(path, laptop := tmp_path / "laptop.sqlite")
    play_notes(laptop, numbered("away", 35))
    shutil.copy(laptop, path)
    assert notes(path) == ["early", *numbered("home", 14), *numbered("away", 35)]

    playing(path, ["late"]).close_window()
    shutil.copy(backup, path)
    assert notes(path) == ["early"] and not verdict(path).difference


def test_a_game_whose_file_has_gone_says_so_and_can_be_left(path):
    terminal = playing(path, ["one"])
    path.unlink()
    terminal.type("note two\r", "moved")
    terminal.child.sendline("quit")
    rest = terminal.child.read()
    assert "Noted: two" not in terminal.raw and "Every turn is saved" not in rest
    assert terminal.ended() is None and not list(path.parent.iterdir())
