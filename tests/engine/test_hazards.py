"""A hero near death is warned where a move could hurt, and only there."""

import pytest

from solo_gm.narration.menus import question_lines
from support.games import Table
from support.yard import YARD

CALM = YARD.replace("SYSTEM", "fable").replace("TEST", "disengage")
HURT = 'lose = { stamina = "d6" }'


def is_warned(text, *lines):
    table = Table(text)
    table.game.party.heroes[0].stamina.current = 5
    table.play("lift the mat", *lines)
    return any("could kill" in line.text for line in question_lines(table.now.question))


@pytest.mark.parametrize(
    ("after", "harm", "lines"),
    [
        ('text = "It helps you along."', f", {HURT}", ["go to the yard"]),
        ('text = "A yard."', f'\nhappenings = [{{ text = "A slate falls.", {HURT} }}]', []),
        ("marks = [", f'{{ at = 1, text = "Hail.", {HURT} }}, ', []),
    ],
)
def test_the_warning_comes_before_harm_by_a_deed_an_arrival_or_the_clock(after, harm, lines):
    assert not is_warned(CALM, *lines)
    assert is_warned(CALM.replace(after, after + harm), *lines)


def test_the_warning_comes_with_the_ruling_on_a_plan():
    assert is_warned(CALM, "go to the yard", "I creep past the dog on tiptoe")
