import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_gm.core import dice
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
