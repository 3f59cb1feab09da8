from collections import Counter
from hashlib import sha256

from solo_gm.core.streams import Stream, Streams


def test_a_draw_is_the_hash_of_seed_stream_and_counter():
    streams = Streams(7)
    expected = [int(sha256(f"7:dice:{n}".encode()).hexdigest(), 16) % 6 + 1 for n in range(5)]
    assert [streams.die(6) for _ in range(5)] == expected


def test_drawing_from_one_stream_does_not_move_another():
    quiet, busy = Streams(1), Streams(1)
    for _ in range(9):
        busy.die(6, Stream.ORACLE)
    assert [busy.die(20) for _ in range(9)] == [quiet.die(20) for _ in range(9)]


def test_weights_are_honoured():
    streams = Streams(3)
    drawn = Counter(streams.weighted(Stream.DM, "abc", [3, 0, 1]) for _ in range(4000))
    assert drawn["b"] == 0
    assert abs(drawn["a"] - 3000) < 110  # four standard deviations
