"""Public files from other tools, against counts made apart from the product."""

import json
import re

import pytest

from solo_gm.core.streams import Streams
from solo_gm.tables.rolling import roll
from support.games import ROOT

FOLDER = ROOT.parent / "shared/tables"
if not FOLDER.is_dir():
    pytest.skip("needs the public tables", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))

# The samples are the files' own text. These have rolls in them, which we write in our notation.
IN_OUR_NOTATION = {
    ("Format", 25): "{delve-site-name-description} {delve-site-name-place}",
    ("Bag of Beans", 41): "{d6+6} shriekers sprout",
    ("challenges", 2): "{tracery-questgen-adjective|a} challenge",
    ("origin", 3): "{tracery-questgen-backstory}",
    ("Company Planet Peril", 97): "Company Planet Peril: Roll twice",
}
PROBLEMS = {
    "datasworn-classic-0.0.10.json": ["truths: left out"],
    "datasworn-delve-0.1.0.json": ["left out"] * 3,
    "foundry-v13-company-planet-peril.json": ["row 14: an overlap"],
    "obsidian-creature-scale.md": ['line 16: its link to "Creatures_Ultra_Scale.md"'],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_gives_its_counts_and_rows(shelf, name):
    expected = EXPECTED[name]
    ids = shelf.take_paths(FOLDER / name)
    tables = {key: table for each in ids for key, table in shelf.library.closure(each).items()}
    assert len(ids) == expected["tables"]
    assert sum(len(tables[key].rows) for key in ids) == expected["rows"]
    for said, wanted in zip(shelf.problems, PROBLEMS.get(name, []), strict=True):
        assert wanted in said

    for sample in expected["samples"]:
        [table] = [table for table in tables.values() if table.name == sample["table"]]
        row, *others = (table.rows[index] for index in table.rows_for(sample["roll"]))
        unlinked = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", sample["text"])
        assert row.text == IN_OUR_NOTATION.get((sample["table"], sample["roll"]), unlinked)
        assert len(others) == len(sample.get("also", []))
        if "cells" in sample:
            assert dict(zip(table.columns, [row.text, *row.more], strict=True)) == sample["cells"]

    die = Streams(1).die
    for key in ids:
        for spans in tables[key].spans:
            text = roll(key, tables, die, spans[0][0]).text
            assert text and not re.search(r"[{}<>\[\]]|__|\*\*|#\w", text), text
