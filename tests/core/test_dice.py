import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_gm.core import dice
from solo_gm.core.dice import chances
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from support.dice import Loaded


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d3", [3], 3),
        ("1D6+4", [2], 6),
        ("2d6 - 1", [3, 4], 6),
        ("3d6kh2", [1, 5, 4], 9),
        ("3d6kl1", [2, 5, 4], 2),
        ("2d3 x 10", [1, 3], 40),
        ("d6*5", [4], 20),
        ("d66", [5, 2], 52),
        ("d%", [100], 100),
        ("d6 + d4 + 2", [6, 4], 12),
        ("7", [], 7),
        ("d666", [5, 2, 6], 526),
        ("d88", [8, 1], 81),
        ("d[1-66]", [7], 7),
        ("4dF", [1, 1, 2, 3], -1),
        ("2d6!", [6, 6, 2, 3], 17),
        ("2d6!!kh", [6, 2, 5], 8),
        ("d00", [100], 100),
        ("2W6", [3, 4], 7),
        ("\uff12\uff44\uff16\u22121", [3, 4], 6),
        ("4d6dl1", [1, 5, 4, 3], 12),
        ("4d6d1", [1, 5, 4, 3], 12),
        ("4d6-L", [1, 5, 4, 3], 12),
        ("4d6dh2", [1, 5, 4, 3], 4),
        ("2d20kh", [7, 15], 15),
        ("d20+5 adv", [7, 15], 20),
        ("d20 with disadvantage + 5", [7, 15], 12),
        ("1d100<=45", [45], 1),
        ("1d100<=45", [46], 0),
        ("5d10>=8", [8, 7, 10, 1, 9], 3),
        ("2d6>=9", [4, 5], 1),
        ("(2d6)>=5", [2, 3], 1),
        ("4dF>=1", [3, 3, 1, 1], 0),
        ("2d6ro1", [1, 1, 4], 5),
        ("(2d6+6)*5", [1, 2], 45),
        ("d6/2", [5], 2),
        ("d6/2 round up", [5], 3),
        ("d8[fire] + 2", [5], 7),
    ],
)
def test_expressions(expression, faces, total):
    assert dice.roll(expression, Loaded(faces)).total == total


@pytest.mark.parametrize(
    "expression",
    [
        "",
        "d",
        "2d",
        "d0",
        "0d6",
        "2d6kh3",
        "2d6 3",
        "999999d999999",
        "d6+" * 99,
        "²d6",
        "d1!",
        "d6r<7",
        "d6/0",
        "6/(d6-1)",
        "(d6",
        "2d6dl2",
        "5 adv",
        "d6<3<4",
        "5k3",
        "d[6-1]",
    ],
)
def test_nonsense_is_refused_before_any_die_is_drawn(expression):
    streams = Streams(1)
    with pytest.raises(Refusal):
        dice.roll(expression, streams)
    assert streams.counters == {}


@given(st.text("0123456789dDkhlx%+- *fr!()/<>=", max_size=12))
def test_any_text_is_rolled_or_refused(expression):
    try:
        rolled = dice.roll(expression, Streams(1))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        least, most = dice.bounds(expression)
        assert least <= rolled.total <= most


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("2d3 x 10", (2 @ icepool.d3) * 10),
        ("d6 - d3 + 4", icepool.d6 - icepool.d3 + 4),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("3d6kl1", icepool.d6.lowest(3, 1)),
        ("d66", icepool.d6 * 10 + icepool.d6),
        ("d444", icepool.d4 * 100 + icepool.d4 * 10 + icepool.d4),
        ("4dF", 4 @ (icepool.d3 - 2)),
        ("30d6kh2", icepool.d6.highest(30, 2)),
        ("4d6r1dl1", icepool.d6.reroll([1], depth="inf").highest(4, 3)),
        ("2d6ro<3", 2 @ icepool.d6.reroll([1, 2], depth=1)),
        ("d20+5 dis", icepool.d20.lowest(2, 1) + 5),
        ("5d10>=8", 5 @ icepool.Die([0] * 7 + [1] * 3)),
        ("d100<=45", icepool.Die({0: 55, 1: 45})),
        ("(2d6+6)*5/4", (2 @ icepool.d6 + 6) * 5 // 4),
    ],
)
def test_exact_chances_agree_with_icepool(expression, die):
    assert chances(expression) == {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize("expression", ["1000d1000000", "300d100kh90", "d99 + d99x100 + d99x10000"])
def test_dice_that_fall_too_many_ways_are_refused(expression):
    with pytest.raises(Refusal, match="too many ways"):
        chances(expression)


def test_dice_that_explode_have_no_exact_odds():
    with pytest.raises(Refusal, match="no end"):
        chances("2d6!")


@pytest.mark.parametrize(
    ("line", "faces", "shown"),
    [
        ("3#d6", [1, 2, 3], [(1, "", ""), (2, "", ""), (3, "", "")]),
        ("1d20, 1d4", [9, 2], [(9, "", ""), (2, "", "")]),
        ("1d20+5 # attack, #2", [9], [(14, "", "attack, #2")]),
        ("d4, 2 # d6 # rats", [1, 2, 3], [(total, "", "rats") for total in (1, 2, 3)]),
        ("d1,000", [900], [(900, "", "")]),
        ("1d100<=45", [46], [(46, "fail", "")]),
        ("3d10>=8", [8, 9, 1], [(2, "successes", "")]),
        ("d6/2", [5], [(2, "rounded down", "")]),
    ],
)
def test_a_line_gives_separate_totals_and_says_what_they_mean(line, faces, shown):
    rolls = dice.read_line(line, Loaded(faces).die)
    assert [(each.total, each.remark, each.label) for each in rolls] == shown


@pytest.mark.parametrize("line", ["21#d6", "0#d6", "2#600d6", "d6, rats", "d6 # " + "x" * 101])
def test_a_line_past_a_limit_draws_no_die(line):
    streams = Streams(1)
    with pytest.raises(Refusal):
        dice.read_line(line, streams.die)
    assert streams.counters == {}
