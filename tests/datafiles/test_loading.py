"""The program's own files go through a quicker parser than the player's."""

import json
import tomllib

import pytest

from solo_gm.datafiles.loading import Shipped, parse, shipped
from solo_gm.datafiles.problems import FileProblems
from solo_gm.datafiles.toml_text import too_deep
from support.games import ROOT


def test_every_shipped_file_reads_the_same_either_way():
    folders = ("oracles", "scenarios", "solo_gm")
    for file in (file for folder in folders for file in (ROOT / folder).rglob("*.toml")):
        text = shipped(file)
        assert not too_deep(text), file
        assert json.dumps(parse(text, file.name)) == json.dumps(tomllib.loads(text)), file


def test_a_fault_in_a_shipped_file_is_explained_like_any_other():
    with pytest.raises(FileProblems, match="Close the quotes"):
        parse(Shipped('name = "open\n'), "edited.toml")
