"""Unusual dice, ranges, weights and layouts, and that nothing is misread in silence."""

import json

import pytest


def pipes(*rows):
    head, *body = (f"|{row}|" for row in rows)
    return "\n".join([head, "|-|-|", *body])


def foundry(**table):
    return json.dumps({"name": "T", **table})


READ = {
    "fate.md": (pipes("1dF|X", "-1|a", "0|b", "+1|c"), "dF / -1 a / 0 b / 1 c"),
    "kept.md": (pipes("3d6kh2|X", "2-8|a", "9+|b"), "3d6kh2 / 2-8 a / 9+ b"),
    "hundreds.md": (pipes("d666|X", "111-366|a", "411-666|b"), "d666 / 111-366 a / 411-666 b"),
    "eights.csv": ("11-48,a\n51-88,b", "d88 / 11-48 a / 51-88 b"),
    "flat.csv": ("d88,X\n1-40,a\n41-88,b", "d[1-88] / 1-40 a / 41-88 b"),
    "digits.md": (
        pipes("dice: 1d4;1d4|X", "1;1-4|a", "2-4;1-4|b"),
        "d44 / 11-14 a / 21-24, 31-34, 41-44 b",
    ),
    "words.md": (pipes("W6|X", "1 bis 4|a", "5 oder 6|b"), "d6 / 1-4 a / 5-6 b"),
    "words.txt": ("1 a 4: x\n5 ou 6: y", "d6 / 1-4 x / 5-6 y"),
    "square.md": (
        pipes(" |1|2 or 3", "1|a|b", "2|c|d"),
        "d2x10+d3 / 11 a / 12-13 b / 21 c / 22-23 d",
    ),
    "below.csv": ("d6-4,X\n-3--2,a\n\u22121 to 2,b", "d6-4 / -3 to -2 a / -1 to 2 b"),
    "below.json": (
        foundry(
            formula="d4-3",
            results=[{"text": "a", "range": [-2, -1]}, {"text": "b", "range": [0, 1]}],
        ),
        "d4-3 / -2 to -1 a / 0-1 b",
    ),
    "shares.csv": ("a,75%\nb,25%", "d100 / 1-75 a / 76-100 b"),
    "shares.md": (pipes("%|X", "70|a", "30|b"), "d100 / 1-70 a / 71-100 b"),
    "shares.txt": ("- a (87.5%)\n- b (12.5%)", "d200 / 1-175 a / 176-200 b"),
    "commas.csv": ("Text;Weight;Note\na;0,25;x\nb;1;y", "d5 / 1 a|x / 2-5 b|y"),
    "fractions.md": (pipes("X|Odds", "a|1 in 6", "b|5/6"), "d6 / 1 a / 2-6 b"),
    "halves.json": (
        foundry(results=[{"text": "a", "weight": 0.5}, {"text": "b"}]),
        "d3 / 1 a / 2-3 b",
    ),
    "counts.md": ("- 2 eels\n- 3 owls\n- 4 cats", "d3 / 1 2 eels / 2 3 owls / 3 4 cats"),
    "line.txt": ("oak; ash; elm", "d3 / 1 oak / 2 ash / 3 elm"),
    "symbol.txt": ("1:a\n2:(b)\n3\uff1a\u2605", "d3 / 1 a / 2 (b) / 3 \u2605"),
    "wrapped.txt": ("1 A rope,\n2 ells long\n2 A hook", "d2 / 1 A rope, 2 ells long / 2 A hook"),
    "pandoc.md": (": Sky\n\n d4  Sky\n---- -----\n 1-3 fog\n 4   sun", "d4 / 1-3 fog / 4 sun"),
    "boxed.md": (
        "------\nd2 Sky\n-- ---\n1  wet\n   fog\n\n2  sun\n------\n",
        "d2 / 1 wet fog / 2 sun",
    ),
    "ruled.md": ("+--+-+\n|d2|X|\n+==+=+\n|1|a|\n+--+-+\n|2|b|\n+--+-+", "d2 / 1 a / 2 b"),
    "paged.md": (pipes("d4|X", "1-2|a") + "\n\n" + pipes("d4|X", "3-4|b"), "d4 / 1-2 a / 3-4 b"),
    "bands.md": (
        pipes("1|2|3", "a|b|c", "4|5|6", "d|e|f"),
        "d6 / 1 a / 2 b / 3 c / 4 d / 5 e / 6 f",
    ),
    "records.json": (
        '{"die": 4, "rows": [{"min": 1, "max": 3, "text": "a"}, {"min": 4, "text": "b"}]}',
        "d4 / 1-3 a / 4 b",
    ),
    "rising.csv": ("X,Weight\na,1\nb,2\nc,3\nd,4", "d10 / 1 a / 2-3 b / 4-6 c / 7-10 d"),
    "summed.csv": ("By: me\nOn: Monday\nX,Weight\na,5E-01\nb,0.5\nTotal,1", "d2 / 1 a / 2 b"),
    "from-two.txt": ("2 Owl\n3-8 Eel\n9-12 Cat", "2d6 / 2 Owl / 3-8 Eel / 9-12 Cat"),
    "ids.csv": ("id,text,weight\n1,a,3\n2,b,1", "d4 / 1-3 a / 4 b"),
    "tens.md": (
        pipes("d4|d4|X", "1-2|1-4|a", "3|1-2|b", " |3-4|c", "4|1-4|d"),
        "d44 / 11-14, 21-24 a / 31-32 b / 33-34 c / 41-44 d",
    ),
    "results.json": (foundry(dieType="d4", results=[{"roll": "1-4", "text": "a"}]), "d4 / 1-4 a"),
    "magic.txt": ("+1 axe\n+2 bow", "d2 / 1 +1 axe / 2 +2 bow"),
    "tight.txt": ("1:2d6 rats\n2:an owl", "d2 / 1 2d6 rats / 2 an owl"),
    "falling.csv": ("X,Roll\na,4\nb,1-3", "d4 / 4 a / 1-3 b"),
    "dashes.md": (pipes("A|B", "a|x", "b|-", "c|y"), "d3 / 1 a|x / 2 b|- / 3 c|y"),
    "bows.md": (pipes("Bow|Range", "a|5/9", "b|2/4"), "d2 / 1 a|5/9 / 2 b|2/4"),
    "own.table": ("1-3\ta\n4\tb", "d4 / 1-3 a / 4 b"),
    "colons.yaml": ("- Owl: an omen\n- Eel", "d2 / 1 Owl: an omen / 2 Eel"),
    "early.yaml": ("oracles:\n  t:\n    table: [{min: 1, max: 100, result: a}]", "d100 / 1-100 a"),
    "keys.yaml": ("1-3: No\n4: 010", "d4 / 1-3 No / 4 010"),
    "weighed.yml": ("a: 3\nb: 1", "d4 / 1-3 a / 4 b"),
    "moor.yaml": (
        "datasworn_version: 0.1.0\nx: &d {dice: 1d4}\noracles:\n  t:\n    <<: *d\n    rows:\n"
        "      - {roll: {min: 1, max: 4}, text: Yes}\n      - {roll: null, text: Never}",
        "d4 / 1-4 Yes",
    ),
}


@pytest.mark.parametrize("name", READ)
def test_it_is_read_with_no_problem(shelf, name):
    content, wanted = READ[name]
    [key] = shelf.take(name, content)
    assert (" / ".join(shelf.rows(key)), shelf.problems) == (wanted, [])


GOOD = pipes("d2|X", "1|a", "2|b")
REPORTED = {
    "die.md": (pipes("2dQ|X", "1|a", "2|b"), '"2dQ" cannot be rolled'),
    "title.txt": ("d8 Sky\n1. a\n2. b", "d8 does not fit"),
    "unnamed.csv": ("-1,a\n0,b\n1,c", "no die is named"),
    "range.md": (pipes("d4|X", "1 tuohon 3|a", "4|b"), "is not a roll"),
    "weight.csv": ("X,Weight\na,2\nb,lots\nc,1", '"lots" is not a weight'),
    "rarity.csv": ("X,Chance\na,rare\nb,common", '"Chance" is not used'),
    "pounds.csv": ("Item,Cost,Weight\naxe,5,2\nbow,9,7", '"Weight" is not used'),
    "sum.csv": ("X,Chance\na,50%\nb,30%", "add up to 80"),
    "figures.tsv": ("a\t75\nb\t20", "taken as equally likely"),
    "file.txt": ("a [beasts.txt]\nb", 'link to "beasts.txt"'),
    "banner.csv": ("Sky,Values\nResult,Weight\na,3\nb,1", "above the table, is left out"),
    "both.csv": ("Roll,X,Weight\n1,a,3\n2,b,1", '"Weight" is not used'),
    "heading.csv": ("Inn\nThe Eel\nThe Owl", '"Inn" is read as a row'),
    "tag.md": (pipes("d1|X", "1|`dice: #npc`"), '"#npc" is not understood'),
    "slot.txt": ("1. a {colour} hat\n2. b", 'link to "{colour}"'),
    "column.md": (pipes("d1|A|B", "1|`dice: [[column^x]]\\|C`|b") + "\n^x", '"column^x|C"'),
    "inline.json": (foundry(results=["[[1d6+@mod]]"]), "is not understood"),
    "list.md": (f"{GOOD}\n\n# Rumours\n1. x\n2. y", 'left out the list under "Rumours"'),
    "fenced.md": (f"{GOOD}\n\n```\n1 x\n2 y\n```", "left out a block of code"),
    "setting.json": ('{"explode": true, "entries": ["a", "b"]}', 'not understood: "explode"'),
    "truths.json": (
        '{"oracles": {"t": {"rows": [{"min": 1, "max": 100, "text": "a"}]}},'
        '"truths": {"sea": {"options": [{"min": 1, "max": 100}]}}}',
        "truths: left out 1 table",
    ),
}


@pytest.mark.parametrize("name", REPORTED)
def test_what_is_not_understood_is_a_named_problem(shelf, name):
    content, problem = REPORTED[name]
    assert shelf.take(name, content)
    assert problem in "\n".join(shelf.problems)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
REFUSED = {
    "t.perchance": ("hat\n  felt\n  straw", "Perchance"),
    "perchance.txt": ("output\n  a [hat]\n\nhat\n  felt\n  straw", "Perchance"),
    "pad.txt": ("Table: Hat\nA [@Stuff] hat\nTable: Stuff\nfelt", "Inspiration Pad"),
    "t.js": ("const a = 1\nconst b = 2", ".js is not a format"),
    "code.txt": ("x = 1\nif (x) {\ngo(x);\n}", "holds no table"),
    "xml.txt": ('<?xml version="1.0"?>\n<a/>\n<b/>', "XML"),
    "settings.json": ('{"main": "x", "private": true, "files": ["a"]}', "nor mostly lists"),
    "broken.yaml": ("a:\n  - b\n c: [", "not valid YAML at line 3"),
    "code.yaml": ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    "bomb.yaml": (BOMB, "2,000,000 values"),
    "loop.yaml": ("a: &a [*a]", "2,000,000 values"),
    "deep.yaml": ("[" * 200, "levels of nesting"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unknown_format_is_refused_by_name(shelf, name):
    content, cause = REFUSED[name]
    assert shelf.take(name, content) == [] and cause in shelf.report.failures[0]


def test_dice_roller_links_name_a_column_or_a_count(shelf):
    folk = pipes("d2|Name|Trade", "1|Ida|cooper", "2|Tom|drover")
    links = pipes("d2|X", "1|The `dice: [[t^folk]]\\|Trade\\|nodice`", "2|`dice: 1d3[[t^folk]]`")
    _, key = shelf.take("t.md", f"{folk}\n^folk\n\n{links}")
    assert shelf.text(key, 1, [2]) == "The drover"
    assert shelf.text(key, 2, [2, 1, 1]) == "folk → Ida; Trade: cooper; Ida; Trade: cooper"


def test_nested_lists_are_named_by_their_keys_and_paired_lists_are_rolled_apart(shelf):
    shelf.take("n.json", '{"Hill": {"Given": ["Ida", "Tom"], "Clan": ["Orr", "Tay"]}}')
    assert [each.name for each in shelf.report.tables] == ["Hill Given", "Hill Clan"]
    [key] = shelf.take("m.json", '{"name": "M", "entries": ["a", "b"], "entries2": ["x", "y"]}')
    assert (shelf.text(key, faces=[1, 2]), shelf.problems) == ("a; y", [])


def test_columns_of_different_lengths_are_lists_of_their_own(shelf):
    assert shelf.take("t.csv", "Name,Inn\nIda,Eel\nTom,Owl\nAnn,") == ["t-name", "t-inn"]
    assert shelf.rows("t-inn") == ["d2", "1 Eel", "2 Owl"]


def test_a_foundry_table_without_replacement_stays_so(shelf):
    [key] = shelf.take("t.json", foundry(replacement=False, results=["a", "b"]))
    assert not shelf.table(key).replacement
