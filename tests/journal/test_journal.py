import sqlite3
from contextlib import closing

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import SoloGmError
from support.games import WELL, campaign


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "odd name?#%.sqlite"
    with campaign(path, text=WELL) as game:
        game.play("take the lantern")
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_turn_is_committed_by_the_time_it_is_returned(path):
    with Campaign.open(path) as game:
        game.play("note '); DROP TABLE turn; --")
        assert sql(path, "SELECT command FROM turn WHERE number = 2") == [
            ("note '); DROP TABLE turn; --",)
        ]


def test_after_a_clean_exit_one_file_is_the_whole_campaign(path):
    assert list(path.parent.iterdir()) == [path]


def test_a_campaign_is_never_overwritten(path):
    before = path.read_bytes()
    with pytest.raises(SoloGmError, match="exists already"):
        campaign(path, text=WELL)
    assert path.read_bytes() == before


def test_two_terminals_cannot_interleave_turns(path):
    with Campaign.open(path) as one, Campaign.open(path) as other:
        one.play("note first")
        with pytest.raises(SoloGmError, match="another terminal"):
            other.play("note second")
    assert sql(path, "SELECT command FROM turn WHERE number > 1") == [("note first",)]


def test_a_turn_that_cannot_be_saved_is_not_played(path):
    with Campaign.open(path) as game:
        with game.journal._session() as session:
            session.connection().exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(SoloGmError, match="disk is full"):
            game.play("note " + "long " * 900)
        assert game.head.number == game.journal.head().number == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("dear diary " * 99), "not a solo-gm campaign"),
        (lambda path: path.write_bytes(b""), "not a solo-gm campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 5"), "not a solo-gm campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer solo-gm"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: sql(path, "UPDATE turn SET state = x'00'"), "damaged"),
        (lambda path: sql(path, "UPDATE turn SET lines = '[1]'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM document"), "damaged"),
        (lambda path: sql(path, "DROP TABLE branch"), "damaged"),
    ],
)
def test_a_bad_file_is_named_as_such_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(SoloGmError, match=message):
        Campaign.open(path)
    assert path.read_bytes() == before
