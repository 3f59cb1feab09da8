"""Nothing that is stored changes its shape without a new format and a migration.

N.json is the shape of format N. To write the present format's afresh, while it is unreleased:

    UPDATE_SHAPE=1 pytest -n0 tests/formats
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from solo_gm.campaign.migrations.upgrade import MIGRATIONS
from solo_gm.journal.formats import FORMAT
from support import shapes, stored
from support.games import ROOT
from support.recorded import RECORDED

HERE = Path(__file__).parent
# The SHA-256 of each released format's file.
RELEASED = {
    1: "aeea4ba8eb4ecec0f1cbee1490a9e9ba53721068ef1e64dd971ee24ee510ecde",
    2: "51ca31463663af312f8142277774776f54ef961f65946f81e1e3f30472c81f07",
}
ADD_A_STEP = (
    f"Campaigns of format {FORMAT - 1} would not open whole. For each of these, add a step to "
    f"solo_gm/campaign/migrations/to_{FORMAT}.py that names the path and converts the data:\n"
)
REWRITE = "The stored shape has changed. Run: UPDATE_SHAPE=1 pytest -n0 tests/formats\n"
NEW_FORMAT = (
    f"Format {FORMAT} has been released, so its shape cannot change. Raise FORMAT in "
    f"solo_gm/journal/formats.py, and add solo_gm/campaign/migrations/to_{FORMAT + 1}.py.\n"
)


def text_of(number):
    return (HERE / f"{number}.json").read_text("utf-8")


def shape_of(number):
    return json.loads(text_of(number))


def patterns(number):
    return [pattern for step in MIGRATIONS[number].steps for pattern in step.covers]


def lacking_a_step(shape):
    return shapes.unaccounted(shape_of(FORMAT - 1), shape, patterns(FORMAT))


def test_the_code_stores_the_shape_of_the_present_format():
    shape = stored.shape()
    if FORMAT not in RELEASED:
        if lacking := lacking_a_step(shape):
            pytest.fail(ADD_A_STEP + "\n".join(lacking), pytrace=False)
        if os.environ.get("UPDATE_SHAPE"):
            (HERE / f"{FORMAT}.json").write_text(shapes.dumps(shape), "utf-8")
    listed = shape_of(FORMAT)
    if changed := sorted(path for path in shape | listed if shape.get(path) != listed.get(path)):
        advice = NEW_FORMAT if FORMAT in RELEASED else REWRITE
        pytest.fail(advice + "\n".join(changed), pytrace=False)


def test_a_released_format_is_frozen():
    recorded = {int.from_bytes(path.read_bytes()[60:64]) for path in RECORDED}  # user_version
    assert recorded == set(RELEASED), "Each release has recorded campaigns and a line in RELEASED."
    for number, digest in RELEASED.items():
        assert hashlib.sha256(text_of(number).encode()).hexdigest() == digest


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
def test_a_migration_covers_what_changed_and_claims_nothing_else(number):
    old, new = shape_of(number - 1), shape_of(number)
    assert shapes.unaccounted(old, new, patterns(number)) == []
    paths = [path for path, _ in shapes.breaks(old, new)]
    assert [p for p in patterns(number) if not any(shapes.covers(p, path) for path in paths)] == []


TEXT, NUMBER = {"is": ["string"]}, {"is": ["integer"]}


@pytest.mark.parametrize(
    ("was", "now", "told"),
    [
        (TEXT, None, "a.b is gone"),
        (None, TEXT, "a.b is new, and required"),
        (None, TEXT | {"default": ""}, None),
        (TEXT, NUMBER, "a.b=string is gone"),
        (TEXT, {"is": ["null", "string"]}, None),
        ({"is": ["'x'", "'y'"]}, {"is": ["'x'", "'z'"]}, "a.b=y is gone"),
        ({"is": ["'x'"]}, TEXT, None),
        (NUMBER | {"default": 4}, NUMBER | {"default": 5}, "a.b has lost its default, 4"),
        (NUMBER | {"default": 4}, NUMBER, "a.b has lost its default, 4"),
        (NUMBER | {"maximum": 9}, NUMBER | {"maximum": 8}, "a.b has a tighter maximum"),
        (NUMBER | {"maximum": 9}, NUMBER | {"maximum": 10}, None),
        (NUMBER, NUMBER | {"minimum": 0}, "a.b has a tighter minimum"),
    ],
)
def test_which_changes_need_a_step(was, now, told):
    old, new = ({"a": {"is": ["object"]}} | ({"a.b": each} if each else {}) for each in (was, now))
    assert shapes.unaccounted(old, new, ["a.c"]) == ([told] if told else [])
    assert shapes.unaccounted(old, new, ["a.b*"]) == []


def run_renamed(folder, names):
    """Copies the source with each of those words replaced, and gives a way to run the copy."""
    word = re.compile(rf"\b({'|'.join(names)})\b")
    shutil.copytree(ROOT / "solo_gm", folder / "solo_gm")
    shutil.copytree(ROOT / "tests/support", folder / "support")
    for file in folder.rglob("*.py"):
        text = file.read_text("utf-8")
        if word.search(text):
            file.write_text(word.sub(lambda found: names[found[1]], text), "utf-8")
    command = [sys.executable, "-m"]
    return lambda *more: subprocess.run(
        [*command, *more], cwd=folder, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def renamed(tmp_path_factory):
    names = {"coins": "purse", "finale_won": "arc_won", "bids_revealed": "bids_shown"}
    names |= {"gnoll": "hyena", "prowlers": "stalkers"}
    return run_renamed(tmp_path_factory.mktemp("renamed"), names)


@pytest.fixture(scope="module")
def lacking_once_renamed(renamed):
    return lacking_a_step(json.loads(renamed("support.stored").stdout))


@pytest.mark.parametrize(
    "told",
    [
        r"state\.fable\..*\.coins is gone",
        r"state\.fable\..*\.purse is new, and required",
        r"state\.querulents\..*\.finale_won is gone",
        r"event\.querulents\.bids_revealed is gone",
        r"ids\.fable\.foes=gnoll is gone",
        r"document\.scenario\.scenes\{\}\.prowlers is gone",
    ],
)
def test_renaming_a_field_event_foe_or_key_fails_until_there_is_a_step(lacking_once_renamed, told):
    assert any(re.fullmatch(told, each) for each in lacking_once_renamed)


def test_code_with_a_renamed_field_does_not_open_an_old_campaign_without_its_coins(renamed):
    result = renamed("solo_gm", "export", ROOT / "tests/journals/fable-town-0.1.0.sqlite")
    assert result.returncode == 1 and 'coins" is unknown' in result.stderr


def test_renaming_a_class_changes_nothing(tmp_path):
    names = {"Told": "Recounted", "FableParty": "Company", "Scenario": "Tale", "Phase": "Mode"}
    assert json.loads(run_renamed(tmp_path, names)("support.stored").stdout) == stored.shape()
