"""Datasworn, Foundry and Tracery."""

import json

import pytest


def datasworn(version):
    old = version == "0.0.10"

    def name(key):
        return f"isles/oracles/sea/{key}" if old else f"oracle_rollable:isles/sea/{key}"

    def row(low, high, text, **more):
        ends = {"min": low, "max": high}
        return {**(ends if old else {"roll": ends if low else None}), "text": text, **more}

    def table(key, dice, rows, **more):
        return {"_id": name(key), "name": "Sight", "dice": dice, "rows": rows, **more}

    link, slot = ("id:", ":") if old else ("", ">")
    sights = [
        row(1, 1, "__Calm__, so [Rest](move:isles/rest)"),
        row(None, None, "Never"),
        row(2, 2, "x", template={"text": f"Isle of {{{{text{slot}{name('fish')}}}}}"}),
        row(3, 3, f"[Fish]({link}{name('fish')})"),
        row(4, 4, "Twice", oracle_rolls=[{"oracle": None, "dice": "1d3", "number_of_rolls": 2}]),
        row(5, 6, f"[Lost]({link}{name('lost')})"),
    ]
    fish = [row(1, 1, "Cod", text2="* salted\n* cold"), row(2, 2, "Eel", text2=None)]
    inner = {"contents": {"fish": table("fish", "1d2", fish, column_labels={"text2": "Served"})}}
    sea = {"contents": {"sight": table("sight", "1d6", sights)}, "collections": {"in": inner}}
    about = {"title": "Isles", "license": "CC0", "authors": [{"name": "A. Author"}]}
    return json.dumps({"datasworn_version": version, **about, "oracles": {"sea": sea}})


@pytest.mark.parametrize("version", ["0.0.10", "0.1.0"])
def test_datasworn(shelf, version):
    assert shelf.take("d.json", datasworn(version)) == ["isles-sea-sight", "isles-sea-fish"]
    texts = [shelf.text("isles-sea-sight", value, [1, 2, 2]) for value in range(1, 6)]
    assert texts == [
        "Calm, so Rest",
        "Isle of Cod",
        "Fish → Cod; Served: salted; cold",
        "Twice → Calm, so Rest; Isle of Eel",
        "Lost",
    ]
    table = shelf.table("isles-sea-fish")
    assert (table.dice, table.source, table.credit, table.licence) == (
        "d2",
        "Isles",
        "A. Author",
        "CC0",
    )
    [missing] = shelf.problems
    assert "row 6: its link to" in missing


def test_an_expansion_links_to_a_book_imported_before_in_the_other_version(shelf):
    shelf.take("book.json", datasworn("0.0.10"))
    again = [{"oracle": "oracle_rollable:isles/sea/fish"}]
    rows = [{"roll": {"min": 1, "max": 100}, "text": "Catch", "oracle_rolls": again}]
    move = {"oracles": {"net": {"_id": "move.oracle_rollable:more/net.net", "rows": rows}}}
    shelf.take("more.json", json.dumps({"datasworn_version": "0.1.0", "moves": {"net": move}}))
    assert shelf.text("more-net", 1, [2]) == "Catch → Eel"


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 0, "text": "<p>[[1d6 + 6]] <b>rats</b></p><p>&amp; {a}</p>"}, "8 rats & {a}"),
        ({"text": "Take [[/r 2d6]], [[/r 1d4]]{some}"}, "Take 2d6, some"),
        ({"text": "@UUID[Compendium.a.b.Item.c]{Slow}, &amp;Reference[Prone]"}, "Slow, Prone"),
        ({"type": "text", "name": "", "description": "<ul><li>a</li><li>b</li></ul>"}, "a; b"),
        ({"type": "text", "name": "Rope", "description": "<p>Long</p>"}, "Rope: Long"),
        ({"type": 2, "text": "Wolf", "collection": "dnd.monsters", "resultId": "w"}, "Wolf"),
        ({"type": 1, "text": "Gems", "collection": "RollTable", "resultId": "G"}, "Gems → jet"),
        ({"type": "pack", "text": "X", "documentCollection": "a.b", "documentId": "G"}, "X → jet"),
        ({"type": "document", "name": "Gems", "documentUuid": "RollTable.moved"}, "Gems → jet"),
        ({"text": "Roll @Compendium[a.b.G]{gems}"}, "Roll gems → jet"),
    ],
)
def test_foundry_results(shelf, result, text):
    gems = {"_id": "G", "name": "Gems", "results": ["tin", "jet"]}
    loot = {"name": "Loot", "formula": "", "results": [{"range": [1, 4], "weight": 1, **result}]}
    shelf.take("pack.db", f"{json.dumps(gems)}\n{json.dumps(loot)}\n")
    assert (shelf.table("loot").dice, shelf.text("loot", 4, [2]), shelf.problems) == (
        "d4",
        text,
        [],
    )


def test_foundry_weights_overlaps_and_a_formula_that_is_not_dice(shelf):
    again = {"type": "document", "name": "Again", "documentUuid": "RollTable.T", "range": [4, 4]}
    results = [{"text": "a", "weight": 2}, {"text": "b", "range": [3.0, 3.0]}, again, again]
    shelf.take("t.json", json.dumps({"_id": "T", "name": "T", "formula": "@x", "results": results}))
    assert shelf.text("t", 4, [4, 1, 3]) == "Again → a; b"
    assert (
        "cannot be rolled, so d4" in shelf.problems[0] and "row 4: an overlap" in shelf.problems[1]
    )


def test_tracery(shelf):
    grammar = {
        "tale": "#[#setUp#][hero:#beast#]line#",
        "setUp": ["[did:ran,hid]"],
        "line": ["#hero.a.capitalize# #did#; #hero.s# #verb#ed {x} \\#1"],
        "verb": "hunt",
        "beast": ["owl", "fox"],
        "odd": ["#lost# #beast.shout#", "No. #1", {}],
    }
    assert len(shelf.take("g.json", json.dumps(grammar))) == 6
    assert shelf.text("g-tale", 1, [1, 1, 1, 2, 1]) == "An owl hid; owls hunted {x} #1"
    assert shelf.rows("g-odd") == ["d2", "1 #lost# {g-beast}", "2 No. #1"]
    assert [problem.split(":")[0][-1] for problem in shelf.problems] == ["1", "2", "3", "1"]
