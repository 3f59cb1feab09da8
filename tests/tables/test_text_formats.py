"""Markdown, lists and delimited text."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from solo_gm.tables.importers import formats
from solo_gm.tables.importers.building import build_table
from solo_gm.tables.importers.drafts import FoundTables, UnreadableTable

SKY = ["d6", "1-2 Rain", "3-5 Café fog", "6 Sun, at last"]
CSV = 'd6,Sky\n1-2,Rain\n3-5,Café fog\n6,"Sun, at last"\n'
PIPES = "| d6 | Sky |\n|---|---|\n| 1-2 | Rain |\n| 3-5 | Café fog |\n| 6 | Sun, at last |\n"
SEMICOLONS = "d6;Sky\n1-2;Rain\n3-5;Café fog\n6;Sun, at last\n"

SAME_TABLE = {
    "clean.csv": CSV,
    "mark.csv": CSV.encode("utf-8-sig"),
    "unicode.txt": SEMICOLONS.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "ansi.csv": CSV.encode("cp1252"),
    "old-mac.CSV": CSV.replace("\n", "\r"),
    "split-accent.csv": CSV.replace("é", "e\u0301"),
    "semicolons.csv": SEMICOLONS,
    "told.csv": f"sep=;\n{SEMICOLONS}",
    "titled.csv": f"Weather,\n,\n{CSV.replace('d6,Sky', 'D6 , SKY')},\n,\n",
    "blank-rows.csv": CSV.replace("\n", "\n\n"),
    "no-header.csv": CSV.partition("\n")[2],
    "unquoted.csv": CSV.replace('"', ""),
    "guarded.csv": CSV.replace("1-2", '="1-2"').replace("3-5", "'3-5"),
    "broken-line.csv": CSV.replace("Sun, at", "Sun,\nat"),
    "reversed.csv": 'Sky,Roll\nRain,1-2\nCafé fog,3-5\n"Sun, at last",6\n',
    "bounds.csv": "Sky;Min;Max\nRain;1;2\nCafé fog;3;5\nSun, at last;6;6\n",
    "weights.tsv": "weight\ttext\n2\tRain\n3\tCafé fog\n1\tSun, at last\n",
    "sideways.csv": "d6;1-2;3-5;6\nSky;Rain;Café fog;Sun, at last\n",
    "pipes.csv": "01-02|Rain\n03-05|Café fog\n06|Sun, at last",
    "typed.txt": "Weather\n\n1-2. Rain\n3 - 5: Café fog\n\n6) Sun, at last",
    "bare-ranges.txt": "d6 Weather\n1 to 2 Rain\n3\u20135 Café fog\n6 Sun, at last",
    "markdown.txt": PIPES,
    "clean.md": PIPES,
    "front.md": f"---\ntags: a | b\n---\n# Sky\n\nProse.\n- a\n- b\n\n{PIPES}^sky\nMore prose.",
    "roller.md": PIPES.replace("d6", "`dice: 1d6`").replace("3-5", "**03\u201305**"),
    "empty-header.md": "| | |\n|-|-|\n" + PIPES.replace("|---|---|\n", "").replace("d6", "**d6**"),
    "implied.md": PIPES.replace("d6", "").replace("1-2", "1,2"),
    "unclosed.md": PIPES.replace(" |\n", "\n"),
    "no-edges.md": PIPES.replace(" |\n", "\n").replace("\n| ", "\n")[2:],
    "parted.md": PIPES.replace("Rain |\n", "Rain |\n\n| | |\n"),
    "callout.md": "> [!note] Sky\n> " + PIPES.replace("\n", "\n> "),
    "fenced.md": f"```\n| a | b |\n|-|-|\n```\n{PIPES}",
    "marked-up.md": PIPES.replace("Rain", "*[Rain](https://example.org)*").replace(", ", ",<br>"),
    "across.md": "| 1-2 | 3-5 | 6 |\n|-|-|-|\n| Rain | Café fog | Sun, at last |",
    "folded.md": "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-2|Rain|6|Sun, at last|\n|3-5|Café fog|||",
    "list.md": "- **1-2** Rain\n- **3-5:** Café\n  fog\n- **6** Sun, at last\n\nProse.",
    "html.md": "<table><tr><th>d6<th>Sky\n<tr><td>1-2<td>Rain<tr><td>3-5<td>Caf&eacute; fog\n"
    "<tr><td>6</td><td><b>Sun</b>, at last</td></tr></table>",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_however_it_is_saved_or_typed_it_is_the_same_table(shelf, name):
    [key] = shelf.take(name, SAME_TABLE[name])
    assert (key, shelf.rows(key), shelf.problems) == (name.split(".")[0], SKY, [])


@pytest.mark.parametrize(
    ("header", "rolls", "dice", "read"),
    [
        ("d%", "01-90 91-00", "d100", "1-90 91-100"),
        ("", "01-99 00", "d100", "1-99 100"),
        ("d100", "00-49 50-99", "d100-1", "0-49 50-99"),
        ("d10", "1-9 0", "d10", "1-9 10"),
        ("Roll", "2-6 7-12", "2d6", "2-6 7-12"),
        ("Roll", "3-9 10-18", "3d6", "3-9 10-18"),
        ("", "11-23 24-66", "d66", "11-23 24-66"),
        ("2d6", "11-36 41-66", "d66", "11-36 41-66"),
        ("d8 + d12", "2-9 10-20", "d8+d12", "2-9 10-20"),
        ("2d6 + Wits", "6- 7+", "2d6", "-10000000-6 7-10000000"),
    ],
)
def test_the_dice_are_named_or_implied(shelf, header, rolls, dice, read):
    shelf.take("t.md", f"|{header}|X|\n|-|-|\n" + "".join(f"|{r}|x|\n" for r in rolls.split()))
    table = shelf.table("t")
    spans = " ".join(str(a) if a == b else f"{a}-{b}" for [(a, b)] in table.spans)
    assert (table.dice, spans, shelf.problems) == (dice, read, [])


def test_a_square_is_d66_with_the_line_for_tens(shelf):
    lines = [f"|{t}|" + "|".join(f"r{t}c{u}" for u in range(1, 7)) for t in range(1, 7)]
    shelf.take("t.md", "\n".join(["| |1|2|3|4|5|6|", "|-" * 7 + "|", *lines]))
    assert (shelf.table("t").dice, len(shelf.table("t").rows)) == ("d66", 36)
    assert shelf.text("t", faces=[2, 5]) == "r2c5"


@pytest.mark.parametrize(
    "text",
    [
        "|Low|High|Prize|\n|-|-|-|\n|01-90|01-10|Tin|\n|-|11-50|Jet|\n|91-00|51-00|Gold|",
        "|Prize|Low|High|\n|-|-|-|\n|Tin|01-90|01-10|\n|Jet|-|11-50|\n|Gold|91-00|51-00|",
        "|Luck|Tin|Jet|Gold|\n|-|-|-|-|\n|Low|01-90|-|91-00|\n|High|01-10|11-50|51-00|",
    ],
)
def test_several_sets_of_rolls_for_one_set_of_results_are_several_tables(shelf, text):
    assert shelf.take("t.md", text) == ["t-low", "t-high"]
    assert shelf.rows("t-low") == ["d100", "1-90 Tin", "91-100 Gold"]
    assert shelf.rows("t-high") == ["d100", "1-10 Tin", "11-50 Jet", "51-100 Gold"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "## Sky\n- a\n- b\n---\n## Mood\n1. c\n1. d"),
        ("t.md", "Sky\n- a\n- b\n---\nMood\n- c\n- d"),
        ("t.md", "- Sky\n  - a\n  - b\n- Mood\n  - c\n  - d"),
        ("t.md", "# Sky\n|X|\n|-|\n|a|\n|b|\n# Mood\n|d2|X|\n|-|-|\n|1|c|\n|2|d|"),
        ("t.txt", "Sky\n1. a\n2. b\n\nMood\n1. c\n2. d"),
        ("t.txt", "Sky:\na\nb\n\nMood:\nc\nd"),
        ("t.txt", "Sky\n===\na\nb\n\n[Mood]\nc\nd"),
        ("t.txt", "d2 Sky\na\nb\n\nd2 Mood\nc\nd"),
        ("t.csv", "Sky,\nd2,X\n1,a\n2,b\n,\nMood,\nd2,X\n1,c\n2,d"),
        ("t.csv", "Sky\n1;a\n2;b\nMood\n1;c\n2;d"),
    ],
)
def test_several_tables_under_titles(shelf, name, text):
    assert (shelf.take(name, text), shelf.problems) == (["t-sky", "t-mood"], [])
    assert (shelf.rows("t-sky"), shelf.rows("t-mood")) == (
        ["d2", "1 a", "2 b"],
        ["d2", "1 c", "2 d"],
    )


def test_columns_are_rolled_apart_where_the_note_says_so(shelf):
    table = "|d2|Who|Does|\n|-|-|-|\n|1|Ann|runs|\n|2|Bo|hides|"
    shelf.take("apart.md", f"Roll 1d2 for each column.\n\n{table}")
    shelf.take("whole.md", table)
    assert shelf.text("apart", faces=[1, 2]) == "Ann; Does: hides"
    assert shelf.text("apart", 1) == shelf.text("whole", faces=[1]) == "Ann; Does: runs"


def test_headings_that_repeat_are_told_apart(shelf):
    shelf.take(
        "t.md", f"# Fen\n## Sky\n{PIPES}# Moor\n## Sky\n{PIPES}# Bag\n**Red**\n{PIPES}\n{PIPES}"
    )
    names = [each.name for each in shelf.report.tables]
    assert names == ["Fen: Sky", "Moor: Sky", "Bag: Red", "Bag: Sky"]


def test_numbers_that_are_not_rolls_and_cells_past_the_header_are_kept(shelf):
    shelf.take("a.txt", "3 goblins\n10 coins\n2 rats")
    shelf.take("b.md", "|d2|X|\n|-|-|\n|1|a \\| b|extra|\n|2|<name> {is} 2*3*4 < 5|")
    assert shelf.rows("a") == ["d3", "1 3 goblins", "2 10 coins", "3 2 rats"]
    assert (shelf.text("b", 1), shelf.text("b", 2)) == ("a | b; extra", "<name> {is} 2*3*4 < 5")


def test_what_is_wrong_is_reported_by_line_and_the_rest_is_kept(shelf):
    rows = ["d20,X", "1-5,a", "5-8,b", "ten,c", "14-12,d", "1-999999999,e", ",f", "15-20,g", "21,h"]
    shelf.take("t.csv", "\n".join(rows))
    assert shelf.rows("t") == ["d20", "1-5 a", "5-8 b", "15-20 g", "21 h"]
    wanted = ["overlap", "not a roll", "backwards", "1,000,000", "no roll", "for 9-14", "never"]
    for line, (said, part) in enumerate(zip(shelf.problems, wanted, strict=True), 3):
        assert said.startswith(f"t.csv, line {line}: ") and part in said


def test_ranges_that_became_dates_are_mended_if_sure_and_always_reported(shelf):
    shelf.take("t.csv", "d20,X\n02-Jan,a\n03-Apr,b\n5/6/2024,c\n45481,d\n1/1/2024,x\nNov-20,e")
    assert shelf.rows("t") == ["d20", "1-2 a", "3-4 b", "5-6 c", "7-8 d", "11-20 e"]
    assert sum("date" in problem for problem in shelf.problems) == 6


def test_a_stray_quotation_mark_swallows_no_row(shelf):
    shelf.take("t.csv", '1,"Halt\n2,a 6" nail\n3,"Go" she said')
    assert shelf.rows("t") == ["d3", '1 "Halt', '2 a 6" nail', '3 "Go" she said']


def test_a_table_of_prices_among_roll_tables_is_left_out_and_named(shelf):
    assert shelf.take("t.md", f"{PIPES}\n# Shop\n|Item|Cost|\n|-|-|\n|Axe|5|\n|Bow|9|") == ["t"]
    assert 'line 8: left out the table under "Shop"' in shelf.problems[0]


def test_links_between_notes_are_rolled(shelf):
    rows = [
        "`dice: [[Gems^cut]]` x `dice: 1d4`",
        "See [[Gems#Sky|above]]",
        "[It](Deep/Sea%20Life.md)",
    ]
    rows += ["[[Prose]]", "[[Lost]]"]
    shelf.write(
        "v/Loot.md", "|d5|X|\n|-|-|\n" + "".join(f"|{n}|{r}|\n" for n, r in enumerate(rows, 1))
    )
    shelf.write("v/Gems.md", f"# Cut\n|d1|X|\n|-|-|\n|1|Jet|\n\n^cut\n# Sky\n{PIPES}")
    shelf.write("v/Sea Life.md", "- crab\n- eel")
    shelf.write("v/Deep/Sea Life.md", "- squid\n- ray")
    shelf.write("v/Prose.md", "Only words.")
    shelf.take_paths(shelf.files / "v")
    texts = [shelf.text("loot", value, [1, 3]) for value in range(1, 6)]
    assert texts == ["Jet x 3", "See above → Rain", "It → squid", "Prose", "Lost"]
    [problem] = shelf.problems
    assert problem.startswith('v/Loot.md, line 7: its link to "Lost"')


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Roll twice", [2]),
        ("Hybrid (roll twice)", [2]),
        ("Chaos. Roll three times on this table, ignoring this result.", [3]),
        ("Reroll", [1]),
        ("Roll twice on the gem table", []),
        ("Foes roll twice.", []),
    ],
)
def test_roll_twice_is_followed_only_where_it_means_this_table(shelf, text, times):
    shelf.take("t.txt", f"1. a\n2. {text}")
    assert [again.times for again in shelf.table("t").rows[1].then] == times


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "天気表\n晴れ\n曇り".encode("shift_jis"), "Save it again as UTF-8"),
        ("t.csv", "", "it is empty"),
        ("t.csv", "d6,Result\n", "holds no table"),
        ("t.csv", "d6,Result\n1-2,\n3-6,\n", "holds no table"),
        ("t.md", "# Notes\n\nOnly words here.", "holds no table"),
        (
            "t.txt",
            "Dear aunt, I write from the coast, where it has rained all\nweek on us.",
            "prose",
        ),
        ("t.xlsx", b"PK\x03\x04", "cannot be opened as a workbook"),
        ("t.md", ">" * 50 + " - a", "20 levels"),
        ("t.md", "- a\n" * 100_100, "100,000 rows"),
        ("t.txt", "a\n\n" * 250_001, "500,000 lines"),
        ("t.tsv", "1" + "\ta" * 300, "200 columns"),
        ("t.json", "[" * 100_000, "too deep"),
        ("t.json", '{"a": ["b",]}', "line 1, column"),
        ("t.json", '{"id": "plugin", "version": "1"}', "is not Datasworn"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_gives_nothing_fails_with_the_cause(shelf, name, content, cause):
    assert shelf.take(name, content) == []
    assert cause in "\n".join(shelf.report.failures) and name in shelf.report.failures[0]
    assert not shelf.library.folder.exists()


def test_a_file_past_the_size_limit_is_refused(shelf):
    with (path := shelf.write("t.txt", "")).open("wb") as file:
        file.truncate(50_000_001)
    shelf.take_paths(path)
    assert "over 50,000,000 bytes" in shelf.report.failures[0]


PIECES = [*'||,,;\t\n\n\n-#*`"{}[]<> a', "1", "2", "3", "0", "1-3", "4-6", "2+", "d6", "---", "- "]
PIECES += ["\n|-|-|\n", "\n1. ", "\n|1|", "\n2,", "[[", "]]", "<table><tr><td>", "min", "max"]


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(PIECES), min_size=8, max_size=40),
    st.sampled_from(["md", "csv", "txt"]),
)
def test_any_text_is_read_or_refused(pieces, suffix):
    try:
        drafts = formats.read("".join(pieces), f"t.{suffix}").tables
    except UnreadableTable:
        return
    for draft in drafts:
        table = build_table(draft, "t", "t", lambda _: None, FoundTables())
        assert len(table.rows) == len(draft.entries)


FOES = ["d6", "1 Goblin", "2 Rat", "3 Pack of 4 dogs", "4 Orc", "5 Elf", "6 Imp"]


@pytest.mark.parametrize("name", ["t.txt", "t.md"])
@pytest.mark.parametrize(
    "text",
    [
        "1 Goblin    4 Orc\n2 Rat       5 Elf\n3 Pack of 4 dogs  6 Imp",
        "Foes\n\n1. Goblin 4. Orc\n2. Rat 5. Elf\n3. Pack of 4 dogs 6. Imp",
        "1 Goblin  3 Pack of 4 dogs  5 Elf\n2 Rat  4 Orc  6 Imp",
    ],
)
def test_a_list_pasted_in_columns_is_read_down_each(shelf, name, text):
    [key] = shelf.take(name, text)
    assert (shelf.rows(key), shelf.problems) == (FOES, [])


@pytest.mark.parametrize(
    "text",
    [
        "1 Goblin    2 Orc\n3 Rat    4 Elf\n5 Dog    6 Imp",
        "1 Goblin    11 Orc\n2 Rat    12 Elf\n3 Dog    13 Imp",
        "1 Goblin    1 Rain\n2 Rat    2 Fog\n3 Dog    3 Sun",
        "1 Goblin\t4 Orc\n2 Rat\t5 Elf\n3 Dog\t6 Imp",
    ],
)
def test_columns_that_cannot_be_unfolded_are_a_problem(shelf, text):
    shelf.take("t.txt", text)
    assert "line 1" in shelf.problems[0]


@pytest.mark.parametrize(
    "text",
    ["1 Pay 4 coins\n2 Pay 5 coins\n3 Pay 6 coins", "1 Axe   4 gp\n2 Bow   9 gp\n3 Cap   2 gp"],
)
def test_amounts_in_rows_are_no_second_column(shelf, text):
    shelf.take("t.txt", text)
    assert (shelf.table("t").dice, shelf.problems) == ("d3", [])


@pytest.mark.parametrize("name", ["t.md", "t.txt"])
@pytest.mark.parametrize("link", ["--> Gems", "-> gems table", "\u2192 roll on the Gems table."])
def test_an_arrow_to_a_table_at_the_end_of_a_row_is_followed(shelf, name, link):
    shelf.take(name, f"# Loot\n1. A chest {link}\n2. Dust\n\n# Gems\n1. Jet\n2. Opal")
    [further] = shelf.table("t-loot").rows[0].then
    assert (further.table, shelf.problems) == ("t-gems", [])


@pytest.mark.parametrize(
    ("row", "is_link"),
    [
        ("A chest --> Other table", True),
        ("--> Gems", True),
        ("Rain --> the river floods", False),
        ("Tadpole -> Frog", False),
        ("A brawl --> hide under the table", False),
    ],
)
def test_an_arrow_to_no_table_is_a_problem_unless_it_is_prose(shelf, row, is_link):
    shelf.take("t.txt", f"1. {row}\n2. Dust")
    assert shelf.rows("t")[1] == f"1 {row}"
    assert ["finds no table" in each for each in shelf.problems] == ([True] if is_link else [])
