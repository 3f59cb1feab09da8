"""All that is stored carries a version, is upgraded as it is read, and has just the known keys."""

import copy
import json
import shutil
import zlib

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.migrations import upgrade
from solo_gm.campaign.migrations.migration import Migration
from solo_gm.core.errors import SoloGmError
from solo_gm.journal.formats import FORMAT
from solo_gm.journal.journal import Retold
from support.games import ROOT, campaign, play
from support.journals import careful_play, packed, put_state, record, sql

NEWER = FORMAT + 1


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """It stops at the first reveal of bids, which has records within its events and its state."""
    path = tmp_path_factory.mktemp("sound") / "c.sqlite"
    with campaign(path, "querulents", seed=2) as game:
        for entry in careful_play("querulents", 2, 120)[1:]:
            types = {event["type"] for event in game.play(entry).events}
            if "bids_revealed" in types and "fight_ended" not in types:
                game.journal.retell(game.head, Retold(0, 1, ["Steel rang."]))
                return path, game.head


@pytest.fixture
def path(sound, tmp_path):
    return shutil.copy(sound[0], tmp_path / "c.sqlite")


@pytest.fixture
def head(sound):
    return copy.deepcopy(sound[1])


def refused(path, message):
    before = path.read_bytes()
    with pytest.raises(SoloGmError, match=message) as caught, Campaign.open(path):
        pass
    assert path.read_bytes() == before
    return str(caught.value)


def stored(path, query):
    return [json.loads(zlib.decompress(value)) for (value,) in sql(path, query)]


def test_each_stored_thing_carries_the_version(path):
    for query in (
        "SELECT record FROM turn",
        "SELECT state FROM turn WHERE base_id IS NULL",
        "SELECT prose FROM retelling",
        "SELECT body FROM document",
    ):
        assert {each["version"] for each in stored(path, query)} == {FORMAT}


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE turn SET record = ?",
        "UPDATE turn SET base_id = NULL, state = ?",
        "UPDATE retelling SET prose = ?",
        "UPDATE document SET body = ? WHERE name = 'setup'",
        "UPDATE document SET body = ? WHERE name LIKE 'scenarios/%'",
    ],
)
def test_a_part_from_a_newer_version_is_named_as_such(path, change):
    sql(path, change, packed({"version": NEWER, "unheard": "of"}))
    assert "damaged" not in refused(path, "newer solo-gm")


def part_of(data, where):
    for step in filter(None, where.split(".")):
        data = data[int(step) if isinstance(data, list) else step]
    return data


@pytest.mark.parametrize(
    "where",
    ["", "game", "game.world", "game.party", "game.party.heroes.1", "game.party.fight.field"],
)
def test_an_unknown_or_missing_key_in_a_state_is_an_error(path, head, where):
    prefix, state = f"{where}." if where else "", json.loads(head.state)
    part = part_of(state, where)
    part["luck"] = 3
    put_state(path, head.number, state)
    refused(path, f'turn {head.number}: "{prefix}luck" is unknown')
    del part["luck"]
    last, _ = part.popitem()  # which has a default in the code
    put_state(path, head.number, state)
    refused(path, f'turn {head.number}: "{prefix}{last}" is missing')


def test_an_unknown_key_in_a_record_is_an_error(path, head):
    def put(*parts, **more):
        sql(path, "UPDATE turn SET record = ? WHERE id = ?", record(*parts, **more), head.id)

    reveal = next(event for event in head.events if event["type"] == "bids_revealed")
    rows = next(key for key, value in reveal.items() if isinstance(value, list))
    for events, message in (
        ([{"type": "luck"}], '"luck" is an unknown event'),
        ([reveal | {"luck": 3}], '"bids_revealed.luck" is unknown'),
        ([reveal | {rows: [reveal[rows][0] | {"luck": 3}]}], f'{rows}.luck" is unknown'),
        ([{"type": "town_reached"}], '"town_reached.town" is missing'),
    ):
        put(events)
        refused(path, message)
    put([], luck=3)
    refused(path, "damaged at turn")
    put([], None, [{"kind": "story", "text": "So.", "luck": 3}])
    refused(path, "damaged at turn")


@pytest.mark.parametrize(
    ("table", "column", "row", "where"),
    [
        ("retelling", "prose", "turn_id", ""),
        ("document", "body", "name = 'setup'", ""),
        ("document", "body", "name = 'setup'", "content"),
        ("document", "body", "name = 'scenarios/the-goblin-toll'", "content.clock"),
    ],
)
def test_an_unknown_key_in_a_retelling_or_document_is_an_error(path, table, column, row, where):
    [data] = stored(path, f"SELECT {column} FROM {table} WHERE {row}")
    part_of(data, where)["luck"] = 3
    sql(path, f"UPDATE {table} SET {column} = ? WHERE {row}", packed(data))
    refused(path, "damaged")


def test_each_kind_of_step_runs_on_old_data_and_not_on_new(tmp_path, monkeypatch):
    migration = Migration([*upgrade.MIGRATIONS[2].steps])
    monkeypatch.setitem(upgrade.MIGRATIONS, 2, migration)

    @migration.step("state")
    def keep_the_title(state, old):
        title = old.adventure(state["game"]["adventure"]["scenario"])["title"]
        things = state["game"]["things"]
        things.append(
            {**things[0], "id": "keepsake:x", "name": f"{title}, seed {old.setup['seed']}"}
        )

    @migration.step("turn")
    def echo_the_command(turn, old):
        turn["lines"].append({"kind": "story", "text": turn["command"]})

    @migration.step("event")
    def shout(event, old):
        if event["type"] == "note_written":
            event["note"] = event["note"].upper()

    @migration.step("retelling")
    def add_a_paragraph(retold, old):
        retold["paragraphs"].append("And so on.")

    @migration.step("document")
    def retitle(document, old):
        if document["name"].startswith("scenarios/"):
            document["content"]["title"] += " II"

    old = ROOT / "tests/journals/querulents-talk-0.1.0.sqlite"
    with Campaign.open(shutil.copy(old, tmp_path / "c.sqlite")) as game:
        assert game.now.stage.scenario.title == "The Proving Pit II"
        play(game, "note new")
        game.undo(), game.redo()
        assert [each.name for each in game.now.game.things] == [
            "a silver key",
            "The Proving Pit, seed 1",
        ]
        *older, newest = turns = list(game.journal.turns(game.head))
    assert all(turn.lines[-1].text == turn.command for turn in older)
    assert newest.lines[-1].text != newest.command
    notes = [event["note"] for turn in turns for event in turn.events if "note" in event]
    assert notes == ["THE FERRYMAN IS LYING", "new"]
    [retold] = [turn.retold.paragraphs for turn in turns if turn.retold]
    assert retold == ["It began in the rain.", "And so on."]
