"""Small files that were once misread, against results worked out from their text."""

from fractions import Fraction

import pytest

from solo_gm.core.dice import chances
from solo_gm.core.streams import Streams
from solo_gm.tables.rolling import roll
from support.games import ROOT

FOLDER = ROOT.parent / "shared/cases/tables"
if not FOLDER.is_dir():
    pytest.skip("needs the shared cases", allow_module_level=True)

# For each table of a file: its dice, and the text for some rolls.
TABLES = {
    "fate-dice.md": [("2dF", {-2: "Blighted", 0: "Middling", 2: "Bursting"})],
    "two-digit-dice.md": [("d66", {13: "A pike", 14: "A boot", 21: "Nothing bites"})],
    "grid-merged-column.md": [("d66", {11: "ant", 15: "eel", 16: "eel", 21: "fox", 65: "elk"})],
    "ranges-in-words.md": [("d6", {2: "Baixa", 4: "Cheia", 5: "Cheia", 6: "Ressaca"})],
    "negative-ranges.json": [("d6-3", {-2: "bad", -1: "bad", 0: "none", 1: "good"})],
    "counts3.md": [("d4", {1: "2 goblins", 4: "6 rats"})],
    "oneline.txt": [("d6", {1: "Ada", 6: "Finn"})],
    "colon-then-symbol.txt": [("d4", {3: "雨", 4: "\uff0a好きな天気"})],
    "wrapped-line-starts-with-number.txt": [
        ("d4", {2: "A sack holding a ladder that is 3 feet long and made of bread."})
    ],
    "excel-ansi.csv": [("d4", {1: "The miller\u2019s ghost", 2: "Café \u2013 closed"})],
    "windows-1252.txt": [("d4", {2: "Naïve"})],
    "column-link.md": [("d2", {}), ("d2", {1: "A smith"})],
    "meaning-app.json": [("d4", {1: "Haul; Nets"})],
    "oracles.yaml": [("d100", {60: "A curlew", 61: "A far bell"})],
    "nested-names.json": [("d3", {1: "Sedge"}), ("d3", {3: "Tench"})],
    "pandoc.md": [("d4", {3: "Gusty"}), ("d6", {5: "The Lantern"}), ("d4", {2: "Small beer"})],
    "people.txt": [("d3", {1: "Dr. Vane"})],
    "places.txt": [("d3", {1: "St. Agnes Well"})],
}


@pytest.mark.parametrize("name", TABLES)
def test_a_case_gives_its_tables_and_no_problem(shelf, name):
    for key, (dice, texts) in zip(shelf.take_paths(FOLDER / name), TABLES[name], strict=True):
        assert shelf.table(key).dice == dice
        assert {value: shelf.text(key, value, [1]) for value in texts} == texts
    assert shelf.problems == []


@pytest.mark.parametrize(
    ("name", "shares"),
    [("fate-dice.md", [1, 2, 3, 2, 1]), ("pct.csv", [50, 30, 15, 5]), ("weightdec.csv", [5, 3, 2])],
)
def test_the_odds_of_each_row(shelf, name, shares):
    table = shelf.table(*shelf.take_paths(FOLDER / name))
    odds = [Fraction()] * len(table.rows)
    for total, chance in chances(table.dice).items():
        odds[table.rows_for(total)[0]] += chance
    assert odds == [Fraction(share, sum(shares)) for share in shares]


def test_names_come_from_the_file(shelf):
    shelf.take_paths(
        *(FOLDER / n for n in ("meaning-app.json", "oracles.yaml", "nested-names.json"))
    )
    names = [each.name for each in shelf.report.tables]
    assert names == ["Harbour Words", "Moor Sounds", "Marshfolk Female", "Marshfolk Male"]
    assert shelf.text(shelf.report.tables[0].id, faces=[1, 4]) == "Haul; Oath"


def test_a_first_line_that_may_be_a_heading_is_reported(shelf):
    shelf.take_paths(FOLDER / "names-header2.csv")
    assert 'line 1: "Tavern" is read as a row' in shelf.problems[0]


def test_a_count_link_rolls_that_often(shelf):
    _, meeting = shelf.take_paths(FOLDER / "column-link.md")
    assert shelf.text(meeting, 2, [3, 1, 1, 2]).count("smith") == 3


def test_three_draws_give_three_cards(shelf):
    tables, drawn = shelf.library.closure(*shelf.take_paths(FOLDER / "no-replacement.json")), []
    cards = {roll("cards", tables, Streams(1).die, drawn={"cards": drawn}).text for _ in range(3)}
    assert not tables["cards"].replacement and cards == {"Ace", "Two", "Three"}


@pytest.mark.parametrize(
    ("name", "tool"), [("lists.perchance", "Perchance"), ("pad.ipt", "Inspiration Pad")]
)
def test_another_tools_file_is_refused_by_name_even_as_txt(shelf, name, tool):
    for path in (FOLDER / name, shelf.write("t.txt", (FOLDER / name).read_bytes())):
        assert shelf.take_paths(path) == [] and tool in shelf.report.failures[0]
