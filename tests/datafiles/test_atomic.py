"""A file is written whole or not at all, and nothing is left beside it."""

import errno
import os
import signal
import sys

import pytest

from solo_gm.assist import settings
from solo_gm.cli import app
from solo_gm.datafiles import atomic
from solo_gm.datafiles.interrupts import signals_deferred
from solo_gm.export import writing
from solo_gm.scenario.starters import write_starter
from support.games import campaign
from support.journals import files, fork, forks, in_a_child


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_file_that_appears_meanwhile_is_not_overwritten(folder, monkeypatch, has_hard_links):
    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_hard_links:
        monkeypatch.setattr(os, "link", no_links)
    atomic.write(folder / "a", "é", overwrite=False)
    with pytest.raises(FileExistsError), atomic.drafted(folder / "b", overwrite=False):
        (folder / "b").write_text("theirs")
    assert files(folder) == {"a": b"\xc3\xa9", "b": b"theirs"}


@forks
def test_a_file_that_is_replaced_keeps_its_permissions(folder):
    (folder / "a").touch(0o600)
    atomic.write(folder / "a", ["one", "two"], overwrite=True)
    assert files(folder) == {"a": b"onetwo"} and (folder / "a").stat().st_mode & 0o777 == 0o600


@forks
def test_a_full_disk_leaves_no_empty_file_and_spoils_no_old_one(folder, home):
    resource = pytest.importorskip("resource")
    settings.save(settings.Settings(url="http://localhost:1/v1", model="old"))
    before = files(home)

    def on_a_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        with pytest.raises(OSError, match=r"mine\.toml"):
            write_starter("mine", "fable")
        with pytest.raises(OSError, match=r"ai\.toml"):
            settings.save(settings.Settings(url="http://localhost:1/v1", model="new"))

    in_a_child(on_a_full_disk)
    assert not files(folder) and files(home) == before
    assert write_starter("mine", "fable").stat().st_size


@forks
@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM"])
def test_an_export_that_is_hung_up_leaves_nothing(folder, tmp_path, monkeypatch, how, capfd):
    def cut_off(*_):
        yield "The start"
        assert files(folder)
        os.kill(os.getpid(), getattr(signal, how))
        yield "and the end"

    campaign(path := tmp_path / "c.sqlite").journal.close()
    monkeypatch.setattr(writing, "render", cut_off)
    monkeypatch.setattr(sys, "argv", ["solo-gm", "export", str(path), "-o", "story.md"])
    assert os.waitpid(fork(app.main), 0)[1] == getattr(signal, how)
    assert not files(folder) and not capfd.readouterr().err


def test_ctrl_c_waits_for_the_end_of_the_work():
    done = []
    with pytest.raises(KeyboardInterrupt), signals_deferred():
        signal.raise_signal(signal.SIGINT)
        done.append("work")
    assert done == ["work"]
