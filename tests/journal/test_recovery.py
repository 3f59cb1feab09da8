"""A rollback journal left by a kill, or a log left by 0.1.0, reaches its own file and no other."""

import os
import random
import shlex
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest
from sqlalchemy import event
from typer.testing import CliRunner

from solo_gm.campaign.campaign import Campaign
from solo_gm.cli.app import app
from solo_gm.core.actions import Action, ActionKind
from solo_gm.journal.connections import beside
from solo_gm.journal.files import back_up
from solo_gm.journal.journal import Journal, Retold
from solo_gm.journal.lock import Lock
from solo_gm.parser.readings import Reading
from support.games import ROOT, WELL, campaign, move, spawn
from support.journals import files, forks, in_a_child, notes, numbered, play_notes, sql

PAGE = 4096
RELEASED = ROOT / "tests/journals/querulents-talk-0.1.0.sqlite"
# What 0.1.0 left when it opened that campaign on a terminal, took the notes "home 1" to "home 15",
# and had its window closed: the log, its index, and the header, which alone changed in the file.
CLOSED_WINDOW = ROOT / "tests/journal/closed-window-0.1.0.zip"


class Save(NamedTuple):
    before: bytes
    journal: bytes
    after: bytes

    def changed(self):
        pages = range(0, len(self.after), PAGE)
        return [at for at in pages if self.before[at : at + PAGE] != self.after[at : at + PAGE]]

    def torn(self, written):
        data = bytearray(self.before)
        for at in sorted(written):
            data.extend(bytes(max(at - len(data), 0)))
            data[at : at + PAGE] = self.after[at : at + PAGE]
        return bytes(data)


def watch_a_save(path, work):
    """A second name for the journal keeps it just as SQLite had it when it removed it."""
    kept, before = path.with_name("kept"), path.read_bytes()
    with Campaign.open(path) as game:

        def keep(_):
            if beside(path, "journal").exists():
                kept.hardlink_to(beside(path, "journal"))

        event.listen(game.journal._database._engine, "commit", keep)
        work(game)
    journal = kept.read_bytes()
    kept.unlink()
    return Save(before, journal, path.read_bytes())


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    path, chooser = tmp_path_factory.mktemp("saves") / "c.sqlite", random.Random(1)
    campaign(path, text=WELL).journal.close()
    play_notes(path, numbered("old", 30))
    long = " ".join(chooser.randbytes(4).hex() for _ in range(400))
    works = {
        "behind": lambda game: game.play(move(game.now, "note behind")),
        "turn": lambda game: game.play(move(game.now, "note cut off")),
        "long": lambda game: game.play(
            Reading(Action(ActionKind.NOTE, text=long), f"note {long}"), {"imported/omens": long}
        ),
        "retelling": lambda game: game.journal.retell(game.head, Retold(0, 1, ["Once."])),
        "undo": lambda game: game.undo(),
        "branch": lambda game: game.play(move(game.now, "note instead")),
    }
    return {name: watch_a_save(path, work) for name, work in works.items()}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games/c.sqlite"


def leave(path, data, journal):
    path.write_bytes(data)
    beside(path, "journal").write_bytes(journal)


def everything(path):
    """All that the file holds, however its pages are laid out."""
    tables = "turn", "branch", "document", "retelling", "search_data", "search_idx"
    return [sql(path, f"SELECT * FROM {table}") for table in tables]


@pytest.mark.parametrize("kind", ["turn", "long", "retelling", "undo", "branch"])
def test_a_save_cut_off_after_any_pages_is_all_there_or_all_gone(saves, path, kind, caplog):
    """A kill leaves the first few pages written, and a power cut may leave any."""
    save, chooser, whole = saves[kind], random.Random(2), []
    for data in (save.before, save.after):
        path.write_bytes(data)
        whole.append(everything(path))
    pages = save.changed()
    cuts = [pages[:count] for count in range(len(pages) + 1)]
    cuts += [[each for each in pages if each != lost] for lost in pages]
    cuts += [[each] for each in pages]
    cuts += [chooser.sample(pages, len(pages) // 2) for _ in range(5)]
    for written in cuts:
        leave(path, save.torn(written), save.journal)
        Journal(path)
        assert list(path.parent.iterdir()) == [path], written
        now = everything(path)
        if kind == "retelling" and written != pages[: len(written)]:
            # A power cut can keep the prose and lose its place in the search index.
            assert now[:4] in [each[:4] for each in whole], written
            assert now[4:] in [each[4:] for each in whole], written
        else:
            assert now in whole, written
    assert not caplog.text


@pytest.mark.parametrize("command", ["list", "export c", "backup c", "play c"])
def test_any_command_heals_a_torn_file(saves, home, command):
    (home / "campaigns").mkdir(parents=True)
    save, path = saves["long"], home / "campaigns/c.sqlite"
    leave(path, save.torn(save.changed()[:3]), save.journal)
    result = CliRunner().invoke(app, command.split())
    assert result.exit_code == 0 and "damaged" not in result.output
    assert files(path.parent) == {"c.sqlite": save.before}


@forks
def test_a_torn_file_in_a_read_only_folder_is_read_whole(saves):
    def as_an_ordinary_user():
        if not os.getuid():
            os.setuid(65534)
        assert notes(path)[-1] == "cut off"

    save = saves["long"]
    with tempfile.TemporaryDirectory() as name:
        (path := Path(name, "c.sqlite")).write_bytes(save.before)
        notes(path)  # so that the child has nothing left to import
        leave(path, save.torn(save.changed()[:3]), save.journal)
        before = files(path.parent)
        path.parent.chmod(0o555)
        in_a_child(as_an_ordinary_user)
        assert files(path.parent) == before


@pytest.mark.parametrize("opening", [Campaign.read, Campaign.open])
def test_a_journal_never_reaches_another_file(saves, path, tmp_path, opening):
    save, other = saves["turn"], tmp_path / "other.sqlite"
    campaign(other, seed=2).journal.close()
    others = [other.read_bytes(), saves["behind"].before, save.after, saves["branch"].after]
    for start in (saves["behind"].before, save.before):  # then level with it, or one ahead
        other.write_bytes(start)
        play_notes(other, ["elsewhere"])
        others.append(other.read_bytes())
    for data in others:
        leave(path, data, save.journal)
        opening(path).journal.close()
        assert path.read_bytes() == data and not beside(path, "journal").exists()


def test_a_journal_that_was_set_aside_still_heals_its_own_file(saves, path, tmp_path, caplog):
    save, moved = saves["long"], tmp_path / "moved.sqlite"
    moved.write_bytes(save.torn(save.changed()[:3]))
    leave(path, RELEASED.read_bytes(), save.journal)
    notes(path)
    (kept,) = path.parent.glob("*.journal")
    assert str(kept) in caplog.text and "with -journal added" in caplog.text
    kept.rename(beside(moved, "journal"))
    assert notes(moved)[-1] == "cut off"


def test_a_journal_that_arrives_during_play_is_not_applied(saves, path):
    path.write_bytes(saves["turn"].after)
    with Campaign.open(path) as game:
        beside(path, "journal").write_bytes(saves["turn"].journal)
        game.play(move(game.now, "note after"))
    assert notes(path)[-2:] == ["cut off", "after"]


@pytest.fixture
def log(path):
    """Leaves the campaign as the closed window did, and gives the log's bytes."""
    with zipfile.ZipFile(CLOSED_WINDOW) as left:
        path.write_bytes(left.read("header") + RELEASED.read_bytes()[100:])
        for ending in ("wal", "shm"):
            beside(path, ending).write_bytes(left.read(ending))
        beside(path, "lock").touch()
        return left.read("wal")


def at_home(path):
    return [note for note in notes(path) if note.startswith("home")]


@pytest.mark.parametrize("opening", [Campaign.read, Campaign.open])
def test_the_log_of_the_released_version_is_folded_into_its_own_file(path, log, opening, caplog):
    opening(path).journal.close()
    assert list(path.parent.iterdir()) == [path] and not caplog.text
    assert at_home(path) == numbered("home", 15)


def test_a_log_is_left_alone_while_the_released_version_plays(path, log):
    with Lock(path):
        assert at_home(path) == numbered("home", 15)
        assert beside(path, "wal").read_bytes() == log


def test_a_copy_played_elsewhere_wins_and_the_log_is_kept(path, log, tmp_path):
    shutil.copy(path, laptop := tmp_path / "laptop.sqlite")
    assert at_home(laptop) == []
    play_notes(laptop, numbered("away", 50))
    shutil.copy(laptop, path)
    said = spawn("play", path).stderr  # pytest would take the log for itself
    assert path.read_bytes() == laptop.read_bytes() and notes(path)[-50:] == numbered("away", 50)
    (kept,) = path.parent.glob("*.wal")
    assert kept.read_bytes() == log and str(kept) in said
    assert not spawn("play", path).stderr


@pytest.mark.parametrize("copied_in_play", [False, True])
def test_no_other_file_takes_the_log(path, log, tmp_path, copied_in_play):
    """A file that 0.1.0 was playing when it was copied has the same header as the log's own."""
    ahead, stranger = tmp_path / "ahead.sqlite", tmp_path / "stranger.sqlite"
    play_notes(shutil.copy(RELEASED, ahead), ["away"])
    campaign(stranger).journal.close()
    for other in (ahead, stranger):
        if copied_in_play:
            sql(other, "PRAGMA journal_mode = WAL")
        shutil.copy(other, path)
        beside(path, "wal").write_bytes(log)
        assert at_home(path) == [] and path.read_bytes() == other.read_bytes()
    assert [each.read_bytes() for each in path.parent.glob("*.wal")] == [log, log]


def test_a_backup_copied_over_it_opens_and_the_log_comes_back_on_request(path, log, caplog):
    back_up(RELEASED, backup := path.with_name("backup.sqlite"))
    shutil.copy(backup, path)
    assert at_home(path) == [] and path.read_bytes() == backup.read_bytes()
    (advice,) = (line for line in caplog.text.splitlines() if line.startswith("solo-gm restore"))
    assert CliRunner().invoke(app, [*shlex.split(advice)[1:], "--yes"]).exit_code == 0
    assert at_home(path) == numbered("home", 15)
