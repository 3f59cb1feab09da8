"""One file, one writer, and nothing lost."""

import os
import shutil
import signal
import sqlite3
import tempfile
import threading
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.journal import files as campaign_files
from solo_gm.journal import turns
from solo_gm.journal.connections import beside, uri
from solo_gm.journal.files import back_up
from solo_gm.journal.packing import Base, pack
from support.games import WELL, campaign, move, play, run, spawn
from support.journals import files, fork, forks, in_a_child, play_notes, sql, verdict


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    path = tmp_path_factory.mktemp("made") / "c.sqlite"
    with campaign(path, text=WELL) as game:
        play(game, "take the lantern")
    return path


@pytest.fixture
def path(made, tmp_path):
    return Path(shutil.copy(made, tmp_path / "odd name?#%.sqlite"))


def commands(path):
    with Campaign.read(path) as game:
        return [turn.command for turn in game.journal.turns(game.head, first=2)]


def test_a_turn_is_committed_by_the_time_it_is_returned(path):
    with Campaign.open(path) as game:
        play(game, "note '); DROP TABLE turn; --")
        assert commands(path) == ["note '); DROP TABLE turn; --"]
    assert list(path.parent.iterdir()) == [path]


def test_reading_changes_nothing_and_leaves_nothing(path):
    with Campaign.open(path) as game:
        play(game, "note one")
        shutil.copy(path, path.with_name("copied in play.sqlite"))
    before = files(path.parent)
    assert commands(path) == ["note one"]
    assert commands(path.with_name("copied in play.sqlite")) == ["note one"]
    with Campaign.read(path) as game, pytest.raises(SoloGmError, match="only to read"):
        play(game, "note two")
    with Campaign.open(path):
        pass
    assert files(path.parent) == before


def test_a_reader_that_outlasts_the_player_leaves_nothing(path):
    with Campaign.open(path) as game:
        play(game, "note one")
        reader = Campaign.read(path)
        play(game, "note two")
    assert [turn.number for turn in reader.journal.turns(reader.head)] == [0, 1, 2]
    assert list(path.parent.iterdir()) == [path]


def test_a_campaign_is_never_overwritten(path):
    before = files(path.parent)
    with pytest.raises(SoloGmError, match="exists already"):
        campaign(path, text=WELL)
    with pytest.raises(SoloGmError, match="exists already"):
        back_up(path, path)
    assert files(path.parent) == before


def test_a_new_campaign_does_not_take_up_the_log_of_an_old_one(tmp_path):
    (tmp_path / "c.sqlite-wal").write_text("turns")
    with pytest.raises(SoloGmError, match="last turns of a campaign"):
        campaign(tmp_path / "c.sqlite", text=WELL)


def test_a_second_terminal_is_refused_under_any_name(path):
    (link := path.with_name("link.sqlite")).symlink_to(path)
    with Campaign.open(path) as game:
        second = spawn("play", link, lines=["note second"])
        assert (second.returncode, second.stdout) == (1, "")
        assert "being played in another terminal" in second.stderr
        with pytest.raises(SoloGmError, match="another terminal"):
            Campaign.open(path)
        play(game, "note first")
    with Campaign.open(link) as game:
        play(game, "note second")
    assert commands(path) == ["note first", "note second"]
    path.with_name("hard.sqlite").hardlink_to(path)
    with pytest.raises(SoloGmError, match="hard link"):
        Campaign.open(path)


def test_turns_cannot_interleave_even_if_the_lock_fails(path):
    with Campaign.open(path) as one:
        beside(path, "lock").unlink()
        with Campaign.open(path) as other:
            play(other, "note first")
        with pytest.raises(SoloGmError, match="another terminal"):
            play(one, "note second")
    assert commands(path) == ["note first"]


def test_a_turn_that_does_not_fit_is_refused_and_can_be_typed_again(path):
    note = "note " + os.urandom(2400).hex()
    with Campaign.open(path) as game:
        game.journal._database.connection.execute("PRAGMA max_page_count = 1")
        reply = answer(game, note)
        assert not reply.ok and "disk is full" in reply.lines[0].text
        assert game.head.number == game.journal.head().number == 1
        game.journal._database.connection.execute("PRAGMA max_page_count = 1000000")
        assert answer(game, note).ok
    assert commands(path) == [note] and not verdict(path).difference


@forks
@pytest.mark.parametrize("room", [0, 20_000, 40_000, 200_000])
def test_a_real_limit_on_space_loses_nothing(path, room):
    resource = pytest.importorskip("resource")
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)

    def playing():
        with Campaign.open(path) as game:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
            while (reply := answer(game, f"note {game.head.number}")).ok:
                assert game.head.number < 99
            assert "disk is full" in reply.lines[0].text
            with pytest.raises(SoloGmError, match="disk is full"):
                campaign(path.with_name("new.sqlite"), text=WELL)
            with pytest.raises(SoloGmError, match="disk is full"):
                back_up(path, path.with_name("copy.sqlite"))
            resource.setrlimit(resource.RLIMIT_FSIZE, limit)
            play(game, f"note {game.head.number}")

    in_a_child(playing)
    notes = commands(path)
    assert notes and notes == [f"note {n}" for n in range(1, len(notes) + 1)]
    assert list(path.parent.iterdir()) == [path]


@forks
def test_leaving_with_the_disk_still_full_leaves_the_one_file_whole(path):
    resource = pytest.importorskip("resource")

    def playing():
        with Campaign.open(path) as game:
            play(game, "note kept")
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    in_a_child(playing)
    assert list(path.parent.iterdir()) == [path]
    assert commands(path) == ["note kept"]


@forks
@pytest.mark.parametrize(("file", "folder"), [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)])
def test_a_read_only_campaign_can_be_read_and_is_not_played(made, file, folder):
    def as_an_ordinary_user():
        if not os.getuid():
            os.setuid(65534)
        assert commands(path) == []
        with pytest.raises(SoloGmError, match="read-only"):
            Campaign.open(path)

    assert commands(made) == []  # so that the child has nothing left to import
    with tempfile.TemporaryDirectory() as name:
        path = Path(shutil.copy(made, name))
        path.chmod(file)
        path.parent.chmod(folder)
        in_a_child(as_an_ordinary_user)
        assert files(path.parent) == {path.name: made.read_bytes()}


@forks
def test_a_kill_while_it_is_being_made_leaves_the_name_free(tmp_path, monkeypatch):
    def make():
        monkeypatch.setattr(turns, "add", lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))
        campaign(tmp_path / "c.sqlite", text=WELL)

    assert os.waitpid(fork(make), 0)[1] == signal.SIGKILL
    assert not (tmp_path / "c.sqlite").exists()
    with campaign(tmp_path / "c.sqlite", text=WELL):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["c.sqlite"]


@forks
@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_waits_for_a_save_to_end(path, monkeypatch, how):
    add, number = turns.add, getattr(signal, how)

    def play():
        signal.signal(number, signal.SIG_DFL)
        monkeypatch.setattr(turns, "add", lambda *row: (add(*row), signal.raise_signal(number)))
        play_notes(path, ["saved"])

    assert os.waitpid(fork(play), 0)[1] == number
    assert not beside(path, "journal").exists() and commands(path) == ["note saved"]


def test_backups_made_during_play_are_whole_campaigns(path):
    done, started = threading.Event(), threading.Event()

    def playing():
        with Campaign.open(path) as game:
            while not done.is_set() and game.head.number < 60:
                play(game, f"note {game.head.number}")
                started.set()

    player = threading.Thread(target=playing)
    player.start()
    assert started.wait(30)
    copies = [path.parent / "copies" / f"{n}.sqlite" for n in range(3)]
    for copy in copies:
        back_up(path, copy)
    done.set()
    player.join()
    for copy in copies:
        assert (notes := commands(copy)) and notes == commands(path)[: len(notes)]
        assert sql(copy, "PRAGMA integrity_check") == [("ok",)]
    assert sorted(copies[0].parent.iterdir()) == copies


def test_a_turn_is_saved_in_the_middle_of_a_backup(path, monkeypatch):
    class Interrupted(sqlite3.Connection):
        def backup(self, target, *, pages, progress):
            def play_once(*numbers):
                if game.head.number == 1:
                    game.play(move(game.now, "note meanwhile"))  # which a read lock would make fail
                progress(*numbers)

            super().backup(target, pages=pages, progress=play_once)

    monkeypatch.setattr(campaign_files, "STEP", 8)
    with Campaign.open(path) as game:
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
        back_up(path, copy := path.with_name("copy.sqlite"))
    assert commands(copy) == ["note meanwhile"]


def test_a_save_is_synced_to_the_drive_and_uses_no_log(path):
    with Campaign.open(path) as game:
        game.play(move(game.now, "note one"))
        ask = game.journal._database.connection.execute
        names = "journal_mode", "synchronous", "fullfsync"
        assert [ask(f"PRAGMA {name}").fetchone()[0] for name in names] == ["delete", 2, 1]


@pytest.mark.parametrize(
    ("file", "address"),
    [
        (PureWindowsPath(r"\\nas\games\a.sqlite"), "file:////nas/games/a.sqlite"),
        (PureWindowsPath(r"\\?\UNC\nas\games\a.sqlite"), "file:////nas/games/a.sqlite"),
        (PureWindowsPath(r"\\?\C:\a.sqlite"), "file:///C:/a.sqlite"),
        (PureWindowsPath(r"C:\my games\a#1.sqlite"), "file:///C:/my%20games/a%231.sqlite"),
        (PurePosixPath("/games/é?.sqlite"), "file:///games/%C3%A9%3F.sqlite"),
    ],
)
def test_a_uri_has_no_host(file, address):
    assert uri(file) == address


@forks
def test_sqlite_takes_a_uri_of_the_network_form(path):
    address = uri(PurePosixPath(f"/{path}"))
    assert address.startswith("file:////")
    with closing(sqlite3.connect(f"{address}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM turn").fetchone() == (2,)


def test_backup_chooses_a_name_that_is_free(path, home):
    made = [run("backup", path).stdout.removeprefix("Copied to ").strip() for _ in range(2)]
    assert sorted(map(Path, made)) == sorted((home / "backups").iterdir())
    assert made[0] != made[1] and commands(Path(made[1])) == []


def test_a_session_starts_with_the_first_turn_after_a_break(path):
    def session_after(pause):
        sql(path, "UPDATE turn SET played_at = played_at - ?", int(pause.total_seconds()))
        with Campaign.open(path):
            pass
        with Campaign.open(path) as game:
            return [play(game, "note one").session, play(game, "note two").session]

    pauses = timedelta(minutes=5), timedelta(hours=2), timedelta(), timedelta(days=9)
    assert list(map(session_after, pauses)) == [[1, 1], [2, 2], [2, 2], [3, 3]]


def test_a_document_comes_in_with_a_turn_and_then_never_changes(path):
    with Campaign.open(path) as game:
        play(game, "note import", {"imported/omens": '["crows"]'})
        with pytest.raises(Refusal, match="different"):
            play(game, "note again", {"imported/omens": '["owls"]'})
        with pytest.raises(Refusal):
            play(game, "fly", {"imported/other": '["bats"]'})
    with Campaign.read(path) as game:
        imported = {k: v for k, v in game.documents.items() if k.startswith("imported/")}
        assert (imported, game.head.number) == ({"imported/omens": '["crows"]'}, 2)


@given(*[st.text('ab,"é', max_size=30).map(str.encode)] * 2)
def test_any_state_is_rebuilt_exactly_from_any_other(other, state):
    assert Base(other).with_changes(Base(other).changes_to(state)) == state


@pytest.mark.parametrize(
    "changes", ['"a"', "{}", "[1]", "[[0]]", "[[-1,1]]", "[[0,-1]]", "[[0,1.5]]"]
)
def test_a_delta_of_anything_but_text_and_runs_is_refused(changes):
    with pytest.raises(ValueError):
        Base(b"a,b").with_changes(pack(changes.encode()))


@given(st.lists(st.text('ab,"é', max_size=30), min_size=4, max_size=4), st.integers(1, 300))
def test_so_is_one_that_shares_its_middle(ends, length):
    middle = ",".join(map(str, range(length)))
    other, state = (f"{start}{middle}{end}".encode() for start, end in (ends[:2], ends[2:]))
    assert Base(other).with_changes(Base(other).changes_to(state)) == state
