"""A file that is not a sound campaign is named as such, and left as it is."""

import json
import random
import zlib

import pytest

from solo_gm.campaign import replay
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.verifying import verify
from solo_gm.cli.opening import opened
from solo_gm.commands import branching, search
from solo_gm.core.errors import SoloGmError
from support.games import WELL, campaign, play
from support.journals import packed, put_state, said, sql

BOMB = zlib.compress(bytes(20_000_000), 1)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "c.sqlite"
    with campaign(path, text=WELL) as game:
        for command in ("take the lantern", "note one", "note two"):
            play(game, command)
    return path.read_bytes(), json.loads(game.head.state)


@pytest.fixture
def path(sound, tmp_path):
    (tmp_path / "c.sqlite").write_bytes(sound[0])
    return tmp_path / "c.sqlite"


def use(path):
    with opened(path, to_play=True) as game:
        line = replay.Replay(game)
        list(line.retell(line.span())), list(search.hits(game, "one"))
        replay.sessions(game), branching.rows(game, dated=True)
        for shown in ("recap", "look", "map", "sheet"):
            said(game, shown)
        if (verdict := verify(game)).difference:
            raise SoloGmError(str(verdict))


def refused(path, message):
    before = path.read_bytes()
    with pytest.raises(SoloGmError, match=message):
        use(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_the_sound_file_passes_even_when_tidied_by_hand(path):
    sql(path, "ANALYZE"), sql(path, "VACUUM")
    use(path)


def test_a_file_cut_short_at_any_length(path):
    whole = path.read_bytes()
    size = len(whole)
    for length in (1, 15, 16, 70, 99, 100, 4096, 9000, size // 2, size - 4096, size - 1):
        path.write_bytes(whole[:length])
        refused(path, "cut short")


def test_files_of_other_kinds(path):
    path.write_bytes(b"")
    refused(path, "is empty")
    sql(path, "PRAGMA journal_mode = WAL"), sql(path, "CREATE TABLE recipes (name)")
    refused(path, "not a solo-gm campaign")
    path.write_text("dear diary " * 99)
    refused(path, "not a solo-gm campaign")
    with pytest.raises(SoloGmError, match="not a solo-gm campaign"):
        Campaign.open(path.parent)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA application_id = 5", "not a solo-gm campaign"),
        ("PRAGMA user_version = 99", "newer solo-gm"),
        ("CREATE TRIGGER t AFTER INSERT ON turn BEGIN DELETE FROM branch; END", "did not make"),
        ("CREATE VIEW v AS SELECT 1", "did not make"),
        ("CREATE VIRTUAL TABLE v USING fts5(a)", "did not make"),
        ("CREATE INDEX i ON turn (length(command))", "did not make"),
        ("ALTER TABLE turn ADD COLUMN words AS (zeroblob(99))", "did not make"),
        ("ALTER TABLE turn ADD COLUMN words CHECK (words)", "did not make"),
        ("DROP TABLE branch", "damaged"),
        ("DELETE FROM branch", "damaged"),
        ("DELETE FROM document", "damaged"),
        ("UPDATE turn SET base_id = id", "damaged"),
        ("DELETE FROM turn WHERE number = 1", "damaged"),
        ("UPDATE branch SET head_id = 'x'", "damaged"),
        ("UPDATE branch SET name = char(27) || '[2J'", "damaged"),
        ("UPDATE turn SET parent_id = id WHERE number = 2", "damaged"),
        ("UPDATE turn SET parent_id = 4 WHERE number = 0", "damaged"),
        ("UPDATE turn SET jump_id = 4", "damaged"),
        ("UPDATE turn SET number = 1e15 WHERE number = 3", "damaged"),
        ("UPDATE turn SET played_at = 1e18", "damaged"),
        ("UPDATE turn SET command = CAST(x'ff' AS TEXT)", "damaged"),
        ("UPDATE turn SET record = 7 WHERE number = 1", "damaged at turn 1"),
    ],
)
def test_an_altered_file(path, statement, message):
    sql(path, statement)
    refused(path, message)


@pytest.mark.parametrize("column", ["turn SET record", "turn SET state", "document SET body"])
def test_bombs_and_odd_json(sound, path, column):
    odd = None, [1], [[{}], []], [[0, 10**6]] * 50_000, {"game": 1}
    for value in (BOMB, b"\0", zlib.compress(b"[" * 100_000), *map(packed, odd)):
        path.write_bytes(sound[0])
        sql(path, f"UPDATE {column} = ?", value)
        refused(path, "damaged")


@pytest.mark.parametrize(
    "nonsense", [{"scene": "moon"}, {"seen": ["moon"]}, {"facing": 9}, {"clock": 10**12}]
)
def test_a_state_that_is_well_formed_nonsense(sound, path, nonsense):
    game = sound[1]["game"]
    put_state(path, 3, {**sound[1], "game": {**game, "adventure": game["adventure"] | nonsense}})
    refused(path, "damaged")


def test_garbled_bytes_never_give_a_traceback(sound, path):
    chooser, refusals = random.Random(1), 0
    for _ in range(30):
        data = bytearray(sound[0])
        at = chooser.randrange(48_000)  # where the schema and the roots of the tables are
        data[at : at + 2000] = chooser.randbytes(2000)
        path.write_bytes(data)
        try:
            use(path)
        except SoloGmError:
            refusals += 1
        assert path.read_bytes() == data
    assert refusals > 5
