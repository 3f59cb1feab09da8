import re

import pytest
from rich.cells import cell_len

from solo_gm.commands.replies import answer, greeting
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import styled
from support.games import SYSTEMS, campaign, random_commands

SHOWING = ("sheet", "map", "help all", "rules basics", "why", "quests", "world", "recap")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_screen_fits_its_width_and_has_a_linear_form(tmp_path, system):
    with campaign(tmp_path / "c.sqlite", system, seed=3, heroes=3, quick=False) as game:
        replies = [greeting(game)]
        for turn, command in enumerate(random_commands(system, 3, 80, heroes=3, quick=False)):
            replies += [answer(game, line) for line in (command, *SHOWING * (turn % 20 == 19))]
    for reply in replies:
        for width in (59, 79, 100):
            assert max(map(cell_len, layout.drawn(reply.lines, width).split("\n"))) <= width
        assert not re.search(r"[─-◿]|\S  +\S|\t", layout.text(reply.lines))


def test_choices_go_side_by_side_only_where_they_fit():
    kinds = (Kind.MENU, Kind.BESIDE, Kind.BESIDE)
    lines = [Line(kind, f"{n} attack prodder {n}") for n, kind in enumerate(kinds, 1)]
    assert [len(layout.drawn(lines, width).split("\n")) for width in (60, 59, 39)] == [1, 2, 3]


def test_a_long_label_further_down_leaves_room_for_fewer_choices_abreast():
    kinds = (Kind.MENU, Kind.BESIDE, Kind.BESIDE)
    lines = [Line(kind, f"{n} attack pretender {n}") for n, kind in enumerate(kinds, 1)]
    lines.append(Line(Kind.MENU, "4 seize the high and windy battlements\tworth 2"))
    rows = layout.drawn(lines, 79).split("\n")
    assert [len(re.findall(r"attack pretender \d", row)) for row in rows] == [2, 1, 0]


def test_a_table_is_read_aloud_with_its_column_names():
    lines = [Line(Kind.COLUMNS, "\tAtt\t"), Line(Kind.ROW, "Gnoll\t4\tSTAMINA 3/8")]
    assert layout.text(lines) == "  Gnoll: Att 4, STAMINA 3 of 8"


@pytest.mark.parametrize(
    ("now", "full", "filled"),
    [(0, 9, 0), (-2, 9, 0), (1, 99, 1), (5, 10, 5), (98, 99, 9), (9, 9, 10)],
)
def test_a_bar_is_empty_or_full_only_when_the_pool_is(now, full, filled):
    assert layout.bar(now, full, 10) == "■" * filled + "□" * (10 - filled)


def test_wide_letters_wrap_by_the_room_that_they_take():
    rows = layout.drawn([Line(Kind.STORY, "竜 " * 40)], 30).split("\n")
    assert max(map(cell_len, rows)) <= 30 and "".join(rows).count("竜") == 40


def test_markup_is_shown_and_not_obeyed():
    text = "[bold red]x[/bold red] :smile: [/]"
    shown = styled([Line(Kind.STORY, f"\x1b[2J{text}")], 79)
    assert shown.plain == f"[2J{text}" and not any(span.style for span in shown.spans)
