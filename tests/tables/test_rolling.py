from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from solo_gm.datafiles.problems import FileProblems
from solo_gm.tables import notation
from solo_gm.tables.rolling import NestedRoll, roll
from solo_gm.tables.table import Table, load_tables, read_tables
from solo_gm.tables.table_files import as_toml
from support.games import ROOT


def tables(**rows):
    return {key: Table(name=key, rows=each) for key, each in rows.items()}


def faces(*shown):
    left = list(shown)
    return lambda _: left.pop(0)


def test_rolls_inside_a_row_are_made_and_listed():
    both = tables(a=["{2d6} {b|plural}, {b|a|capital} and {{braces}}"], b=["fox", "owl"])
    result = roll("a", both, faces(1, 3, 4, 1, 2))
    assert (result.roll, result.text) == (1, "7 foxes, An owl and {braces}")
    assert result.nested == (
        NestedRoll("", "2d6", 7),
        NestedRoll("b", "d2", 1),
        NestedRoll("b", "d2", 2),
    )


def test_a_kept_result_comes_back_the_same():
    both = tables(a=["{$who={b}}{$did=ran|hid}{$who} {$did}, said {$who}"], b=["Ann", "Bo"])
    assert roll("a", both, faces(2, 2), 1).text == "Bo hid, said Bo"


def test_roll_twice_gives_two_other_rows():
    one = tables(a=["x", "y", {"text": "Twice", "then": [{"times": 2}]}])
    assert roll("a", one, faces(3, 3, 1, 1, 2)).text == "Twice → x; y"


def test_columns_are_labelled_and_a_slot_can_pick_one():
    horn = Table(name="Horn", columns=["Kind", "Cost"], rows=[{"text": "Tin", "more": ["2 gp"]}])
    both = {"horn": horn, **tables(a=["{horn} for {horn|2}"])}
    assert roll("horn", both, faces(1)).text == "Tin; Cost: 2 gp"
    assert roll("a", both, faces(1, 1, 1)).text == "Tin for 2 gp"


def test_a_gap_is_rolled_again_and_an_overlap_gives_the_first_row_or_all():
    rows = [{"roll": "1-3", "text": "x"}, {"roll": "3, 6", "text": "y"}]
    first, both = Table(name="T", rows=rows), Table(name="T", rows=rows, together=True)
    assert roll("t", {"t": first}, faces(4, 5, 3)).text == "x"
    assert roll("t", {"t": both}, faces(3)).text == "x; y"
    with pytest.raises(Refusal, match="none for 4"):
        roll("t", {"t": first}, faces(), 4)


def test_a_list_of_66_rows_is_not_rolled_as_d66():
    one = tables(a=[str(number) for number in range(1, 67)])
    assert [roll("a", one, lambda sides: sides - 1).text, one["a"].dice] == ["65", "d[1-66]"]


def test_a_digit_die_is_one_die_only_if_the_rows_count_from_1_to_it():
    rows = [{"roll": "1-40", "text": "x"}, {"roll": "41-88", "text": "y"}]
    assert Table(name="T", dice="d88", rows=rows).dice == "d[1-88]"
    assert Table(name="T", dice="d88", rows=["x"] * 64).spans[8] == ((21, 21),)


@pytest.mark.parametrize(
    "rows",
    [
        {"a": [{"text": "x", "then": [{"times": 100, "repeats": True}]}]},
        {"a": ["x {a}"]},
        {"a": ["x {b}"], "b": [{"text": "y", "then": [{"table": "a"}]}]},
    ],
)
def test_a_table_that_points_at_itself_ends(rows):
    assert roll("a", tables(**rows), Streams(1).die).text.startswith("x")


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ({f"t{n}": [f"{{t{n + 1}}}" * 10] for n in range(9)} | {"t9": [""]}, "1,000 further rolls"),
        ({f"t{n}": [f"{{t{n + 1}}}"] for n in range(30)}, "20 tables deep"),
        ({"t0": ["{$a=xx}" + "{$a={$a}{$a}}" * 60]}, "20,000 characters"),
        ({"t0": ["{1000d6}" * 100]}, "20,000 dice"),
    ],
)
def test_a_bomb_is_refused(rows, limit):
    with pytest.raises(Refusal, match=limit):
        roll("t0", tables(**rows), Streams(1).die)


@settings(max_examples=60)
@given(st.lists(st.text(st.characters() | st.sampled_from('{}|$="\\'), max_size=12), min_size=1))
def test_any_text_survives_as_text_in_toml_and_json(texts):
    table = Table(name=texts[0], rows=[notation.escaped(text) for text in texts])
    assert load_tables(as_toml("t", table), "t") == ({"t": table}, [])
    assert Table.model_validate_json(table.model_dump_json()) == table
    assert roll("t", {"t": table}, faces(1)).nested == ()


def test_checking_reports_every_problem():
    text = """
        [a]
        name = "A"
        dice = "d6"
        rows = [{ roll = "1-3", text = "{b} {c}" }, {roll = 3, text = "y"}, {roll = 9, text = ""}]
        [b]
        name = "B"
        dise = "d4"
        rows = ["{unclosed", { roll = "5-2", text = "{a|capitol}" }, 7]
    """
    with pytest.raises(FileProblems) as raised:
        read_tables(text, "f.toml", others=[])
    wanted = [
        "5: a.rows[2]: an overlap",
        "5: a.rows[3]: a gap: no row for 4-6",
        "5: a.rows[3]: d6 never shows 9",
        '5: a.rows[1]: there is no table "c"',
        '8: b.dise: no such key. Did you mean "dice"?',
        "9: b.rows[1].text: a { is never closed",
        '9: b.rows[2].roll: "5-2" runs backwards',
        '9: b.rows[2].text: "capitol" is not a way to change a result. Did you mean "capital"?',
        "9: b.rows[3]: a row is",
    ]
    for said, start in zip(raised.value.problems, wanted, strict=True):
        assert said.startswith(f"f.toml:{start}")


def test_the_example_in_the_manual_rolls_as_it_says():
    page = (ROOT / "docs/tables.md").read_text("utf-8")
    example = read_tables(page.split("```toml")[1].split("```")[0], "manual", others=[])
    result = roll("road", example, faces(6, 6, 3, 4, 2, 1, 2, 2, 3, 1))
    assert f"\n{result.roll}: {result.text}\n" in page


def test_the_last_rows_of_a_deck_keep_their_odds():
    rows = [
        {"roll": "1", "text": "x"},
        {"roll": "2-4", "text": "y"},
        {"roll": "5-999", "text": "z"},
    ]
    deck = {"t": Table(name="T", rows=rows)}
    texts = [roll("t", deck, faces(*[999] * 30, n), drawn={"t": [2]}).text for n in range(1, 5)]
    assert Counter(texts) == {"x": 1, "y": 3}
