"""Naming, renaming, deleting and restoring campaigns."""

import shlex
import shutil
import unicodedata

import pytest
from typer.testing import CliRunner

from solo_gm.campaign import home as data_folder
from solo_gm.campaign.campaign import Campaign
from solo_gm.cli.app import app
from solo_gm.core.errors import SoloGmError
from support.games import WELL, campaign, move
from support.journals import files, forks, notes, play_notes, sql
from support.terminal import Terminal


def do(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def refused(message, *arguments):
    folder = data_folder.home() / "campaigns"
    before = files(folder)
    with pytest.raises(SoloGmError, match=message):
        do(*arguments)
    assert files(folder) == before


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    path = tmp_path_factory.mktemp("made") / "c.sqlite"
    with campaign(path, text=WELL) as game:
        game.play(move(game.now, "note one"))
    return path


@pytest.fixture
def tale(made, home):
    (home / "campaigns").mkdir(parents=True)
    return shutil.copy(made, home / "campaigns/tale.sqlite")


@pytest.mark.parametrize(
    "name",
    ["Rudd\u2019s tale", "Rudd & Co", "हिन्दी", "cp (1)", "می\u200cبینم", "100% [v2]!", "Conan"],
)
def test_a_campaign_takes_the_name_that_is_typed(home, name):
    do("new", name, "--system", "fable", "--quick")
    assert list(files(home / "campaigns")) == [f"{name}.sqlite"]
    assert name in do("list") and "Noted" in played(name)


def played(name):
    return CliRunner().invoke(app, ["play", name], input="note two\n").output


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((name, "Windows reserves") for name in ("CON", "com1", "Aux.old", "LPT¹", "nul.sqlite")),
        *((name, "tell the two names apart") for name in ("Tale", "TALE")),
        *(("tale", "exists already"), ("part 2: home", "Leave out the :"), ("../up", "slash")),
        *(
            (" ", "Give it a name"),
            (".hidden", "dot"),
            ("a\x1b[2J", "printed"),
            ("x" * 61, "short"),
        ),
    ],
)
def test_a_name_that_some_system_could_not_keep_is_refused(tale, name, why, monkeypatch):
    monkeypatch.chdir(tale.parent)
    shutil.copy(tale, tale.with_stem("other"))
    refused(why, "new", name, "--system", "fable", "--quick")
    refused(why, "rename", "other", name)


def test_a_name_is_found_whatever_its_case_accents_or_apostrophe(tale):
    decomposed = tale.rename(tale.with_stem(unicodedata.normalize("NFD", "Zoé\u2019s Tale")))
    for typed in ("Zoé\u2019s Tale", "ZOÉ'S TALE", "zoe\u0301's tale"):
        assert data_folder.find(typed).samefile(decomposed)
    refused("tell the two names apart", "new", "Zoé's Tale", "--system", "fable")


@forks
def test_names_that_the_released_version_allowed_still_open(tale):
    for name in ("CON", "Tale", "dots. "):
        shutil.copy(tale, tale.with_stem(name))
        assert "Noted" in played(name)
    assert notes(tale) == ["one"]
    refused("Type it exactly", "play", "TALE")
    do("rename", "CON", "Con game")
    assert notes(tale.with_stem("Con game")) == ["one", "two"]


def test_rename_keeps_the_campaign_and_which_was_played_last(tale, tmp_path):
    played("tale")
    shutil.copy(tale, tale.with_stem("newer"))
    assert do("rename", "tale", "Tale") == "tale is now called Tale.\n"
    assert sorted(files(tale.parent)) == ["Tale.sqlite", "newer.sqlite"]
    do("rename", "tale", away := tmp_path / "away/saga.sqlite")
    assert notes(away) == ["one", "two"] and data_folder.last_played() == away
    do("rename", "newer", "newest")
    assert data_folder.last_played() == away


def test_none_touches_a_campaign_that_is_being_played(tale, made):
    with Campaign.open(tale):
        for command in (["rename", "saga"], ["delete", "--yes"], ["restore", made, "--yes"]):
            refused("being played", command[0], "tale", *command[1:])


def test_off_a_terminal_delete_and_restore_need_yes(tale, made, home):
    refused("Add --yes", "delete", "tale")
    refused("Add --yes", "restore", "tale", made)
    assert not (home / "backups").exists()


def test_on_a_terminal_delete_asks(tale):
    for reply, then, stays in (("\r", "Nothing was changed", True), ("y\r", "Deleted", False)):
        terminal = Terminal("delete", "tale")
        terminal.wait_for("Delete tale (1 turn)?")
        terminal.type(reply, then)
        terminal.ended()
        assert tale.exists() is stays


def test_delete_says_how_to_bring_it_back(tale, home):
    tale = tale.rename(tale.with_stem("Rudd & Co"))
    played("rudd & co")
    said = do("delete", "rudd & co", "--yes").splitlines()
    assert not files(tale.parent) and data_folder.last_played() is None
    assert [said[1]] == list(map(str, (home / "backups").iterdir()))
    do(*shlex.split(said[-1])[1:])
    assert notes(tale) == ["one", "two"]


@pytest.mark.parametrize("damage", [None, b"", b"rubbish" * 999, "cut"])
def test_restore_and_delete_keep_the_very_file_even_if_damaged(tale, made, home, damage):
    play_notes(tale, ["two"])
    old = {None: tale.read_bytes(), "cut": tale.read_bytes()[:9000]}.get(damage, damage)
    tale.write_bytes(old)
    kept = do("restore", "tale", made, "--yes").splitlines()[-1]
    assert notes(tale) == ["one"] and (home / kept).read_bytes() == old
    tale.write_bytes(old)
    kept = do("delete", "tale", "--yes").splitlines()[1]
    assert not files(tale.parent) and (home / kept).read_bytes() == old


def test_restore_takes_only_a_whole_campaign(tale, made, tmp_path):
    bad = tmp_path / "bad.sqlite"
    refused("no file", "restore", "tale", bad, "--yes")
    refused("own file", "restore", "tale", tale, "--yes")
    for data, why in ((b"diary", "not a solo-gm"), (made.read_bytes()[:-5000], "cut short")):
        bad.write_bytes(data)
        refused(why, "restore", "tale", bad, "--yes")
    for harm in ("UPDATE turn SET record = x'00' WHERE id = 1", "DELETE FROM search_data"):
        sql(shutil.copy(made, bad), harm)
        refused("damaged", "restore", "tale", bad, "--yes")


def test_another_program_s_database_is_not_deleted_or_replaced(tale, made):
    sql(tale.with_stem("recipes"), "CREATE TABLE recipes (name)")
    refused("not a solo-gm", "delete", "recipes", "--yes")
    refused("not a solo-gm", "restore", "recipes", made, "--yes")


@forks
def test_a_linked_campaign_stays_where_it_is(tale, made, tmp_path):
    play_notes(real := tale.rename(tmp_path / "synced.sqlite"), ["two"])
    tale.symlink_to(real)
    do("rename", "tale", "saga")
    do("restore", "saga", made, "--yes")
    assert tale.with_stem("saga").is_symlink() and notes(real) == ["one"]
    assert "still there" in do("delete", "saga", "--yes")
    assert real.exists() and not list(tale.parent.iterdir())
