import random
from itertools import combinations, pairwise

import pytest
from rich.cells import cell_len

from solo_gm.narration.chart import ChartPlace, draw
from solo_gm.scenario.reader import built_in_scenarios, read_scenario


def places(keys):
    return [ChartPlace(key, key, "○") for key in keys]


def traced(lines):
    """The ways that a reader finds by following each upright line from its top to its foot."""
    grid = [line.ljust(80) for line in lines]
    names = {row: line.split()[-1] for row, line in enumerate(lines) if "○" in line}
    ways = []
    for row in names:
        for column, drawn in enumerate(grid[row]):
            if drawn in "○╭╮┬" and row + 1 < len(grid) and grid[row + 1][column] in "│╰╯┴○":
                foot = next(at for at in range(row + 1, len(grid)) if grid[at][column] != "│")
                assert grid[foot][column] in "╰╯┴○"
                ways.append(frozenset((names[row], names[foot])))
    return ways


def test_a_loop_and_a_dead_end():
    ways = ["ab", "ba", "bc", "cd", "bd", "de", "ee", "ez"]
    assert draw([ChartPlace("a", "a", "●", "here"), *places("bcde")], map(tuple, ways), 58) == [
        "●    a (here)",
        "│",
        "○─╮  b",
        "│ ○  c",
        "○─╯  d",
        "│",
        "○    e",
    ]
    assert draw([], [], 58) == []


@pytest.mark.parametrize("key", built_in_scenarios())
def test_every_exit_of_an_adventure_can_be_traced(key):
    scenes = read_scenario(built_in_scenarios()[key], key).scenes
    ways = [(name, way.to) for name, scene in scenes.items() for way in scene.exits]
    lines = draw(places(scenes), ways, 58)
    assert set(traced(lines)) == set(map(frozenset, ways))


def test_any_graph_reads_back_with_no_way_gained_or_lost():
    chance = random.Random(1)
    for _ in range(100):
        keys = [f"p{at}" for at in range(chance.randint(2, 14))]
        pairs = list(combinations(keys, 2))
        ways = chance.sample(pairs, min(len(pairs), chance.randint(0, 18)))
        lines = draw(places(keys), ways, 80)
        if not any("also joins" in line for line in lines):
            assert sorted(map(sorted, traced(lines))) == sorted(map(sorted, ways))
        assert lines[0].split()[1] == "p0"


def test_a_shuffled_road_is_drawn_straight():
    keys = list("afcebd")
    lines = draw(places(keys), pairwise(sorted(keys)), 58)
    assert lines[::2] == [f"○  {key}" for key in "abcdef"]


@pytest.mark.parametrize("width", [20, 58])
def test_a_dense_graph_keeps_to_the_width_and_tells_the_rest_in_words(width):
    keys = [f"p{at}" for at in range(200)]
    odd = ChartPlace("p0", "\x1b[31m" + "井" * 60, "●")
    lines = draw([odd, *places(keys[1:])], combinations(keys, 2), width)
    text = "\n".join(lines)
    assert max(map(cell_len, lines)) <= width and "\x1b" not in text
    assert (text.count("○"), text.count("also"), text.count("井") >= 60) == (199, 200, True)
