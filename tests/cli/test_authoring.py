"""The commands for authors, and the page of the manual that teaches them."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from solo_gm.campaign.checking import check_file
from solo_gm.cli.app import app
from solo_gm.core.errors import SoloGmError
from support.games import ROOT, WELL, run

# Past the heron with the flask, and then to what the page added.
TO_THE_PIKE = [
    *("talk to the ferryman", "talk about some help", "go into the reeds", "go up to the mill"),
    *("give her a drink", "go down the ladder", "take the boathook", "quit"),
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def test_the_first_adventure_goes_as_the_manual_says():
    page, file = (ROOT / "docs/first-adventure.md").read_text("utf-8"), Path("the-ferry.toml")
    results = []
    for kind, block in re.findall(r"```(\w*)\n(.*?)```", page, re.S):
        if kind == "sh":
            results += [run(*shlex.split(c)[1:], lines=TO_THE_PIKE) for c in block.splitlines()]
        elif kind == "toml":
            file.write_text(f"{file.read_text('utf-8')}\n{block}", "utf-8")
        elif kind == "diff":
            old, new = (line[1:] for line in block.splitlines())
            assert file.read_text("utf-8").count(old) == 1
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        elif kind == "text":
            assert block in results[-1].stdout + results[-1].stderr
        else:  # a report, whose figures move with the rules
            assert block.splitlines()[0] in results[-1].stdout and "reckless" in results[-1].stdout
    assert [each.returncode for each in results] == [0, 0, 1, 0, 0, 0]
    assert "old pike" not in results[1].stdout and "old pike" in results[-1].stdout.lower()


@pytest.mark.parametrize(
    ("name", "file", "key", "title"),
    [
        ('Zoë\'s "Café"', "zoes-cafe.toml", "zoes-cafe", 'Zoë\'s "Café"'),
        ("lost_mine.TOML", "lost_mine.TOML", "lost-mine", "Lost Mine"),
        ("./here", "here.toml", "here", "Here"),
        ("井戸", "井戸.toml", "my-adventure", "井戸"),
    ],
)
def test_a_new_adventure_is_named_as_asked_and_never_overwritten(name, file, key, title):
    assert f"solo-gm check {file}" in said("scenario", "new", name, "--system", "Querulents")
    scenario = check_file(Path(file)).scenario
    assert (scenario.id, scenario.title, scenario.system) == (key, title, "querulents")
    with pytest.raises(SoloGmError, match="is there already"):
        said("scenario", "new", name)
    assert check_file(Path(file)).scenario == scenario


@pytest.mark.parametrize("name", ["", "..", ".toml", "x" * 81])
def test_what_cannot_be_a_name_writes_nothing(name):
    with pytest.raises(SoloGmError, match="cannot name an adventure"):
        said("scenario", "new", name)
    assert not list(Path().iterdir())


def test_several_adventures_get_a_line_each(monkeypatch):
    monkeypatch.setattr("solo_gm.simulation.playtest.USUAL_EFFORT", 50)
    for name in "ab":
        Path(f"{name}.toml").write_text(WELL)
    lines = said("check", "a.toml", "b").splitlines()
    assert ["plays: about" in line for line in lines] == [False, True, False, True, False]
    assert len(said("check", "a.toml", "b", "--runs", "0").splitlines()) == 2
    assert "Played 6 times, with 2 new heroes" in said("check", "a", "--runs", "2", "--heroes", "2")


def test_the_map_shows_what_is_one_way_or_shut_even_with_a_problem():
    text = WELL.replace('"down the rope"', '"down the rope", when = "has lantern"')
    text = text.replace('exits = [{ to = "green", way = "up the rope" }]', "")
    Path("well.toml").write_text(text.replace('test = "intimidate"', 'test = "scare"'))
    drawn = said("scenario", "map", "well.toml")
    assert "●  The Green [green]\n│\n◆  The Bottom of the Well [well] (fight: gobling; " in drawn
    assert "green → well: one way; needs has lantern" in drawn
    assert "Dusk 4 of 4 → failure: dry" in drawn and "It has 1 problem" in drawn


def test_a_file_with_a_wrong_key_gets_its_problem_in_place_of_a_map():
    Path("well.toml").write_text(WELL.replace("blurb", "blurp"))
    with pytest.raises(SoloGmError, match=r'blurp: no such key\. Did you mean "blurb"'):
        said("scenario", "map", "well.toml")


def test_a_built_in_adventure_is_drawn_by_its_id():
    assert "Brack Quay [quay]" in said("scenario", "map", "The Salt Stair")
    with pytest.raises(SoloGmError, match='Did you mean "the-salt-stair"'):
        said("scenario", "map", "salt-stair")
