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
    ],
)
def test_expressions(expression, faces, total):
    assert dice.roll(expression, Loaded(faces)).total == total


@pytest.mark.parametrize(
    "expression",
    ["", "d", "2d", "d0", "0d6", "2d6kh3", "2d6 3", "999999d999999", "d6+" * 99, "²d6"],
)
def test_nonsense_is_refused_before_any_die_is_drawn(expression):
    streams = Streams(1)
    with pytest.raises(Refusal):
        dice.roll(expression, streams)
    assert streams.counters == {}


@given(st.text("0123456789dDkhlx%+- *", max_size=12))
def test_any_text_is_rolled_or_refused(expression):
    try:
        rolled = dice.roll(expression, Streams(1))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(face >= 1 for face in rolled.faces)


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("2d3 x 10", (2 @ icepool.d3) * 10),
        ("d6 - d3 + 4", icepool.d6 - icepool.d3 + 4),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("3d6kl1", icepool.d6.lowest(3, 1)),
        ("d66", icepool.d6 * 10 + icepool.d6),
    ],
)
def test_exact_chances_agree_with_icepool(expression, die):
    assert chances(expression) == {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize("expression", ["1000d1000000", "30d6kh2", "d99 + d99x100 + d99x10000"])
def test_dice_that_fall_too_many_ways_are_refused(expression):
    with pytest.raises(Refusal, match="too many ways"):
        chances(expression)
