from collections import Counter

import pytest

from solo_gm.tables import yes_no
from solo_gm.tables.odds import Odds
from support.games import WELL, Table


@pytest.mark.parametrize(("odds", "chance"), list(zip(Odds, (10, 25, 50, 75, 90), strict=True)))
def test_each_answer_has_its_share_of_the_d100(odds, chance):
    assert Odds.of(chance) is odds
    answers = Counter(yes_no.read(roll, chance) for roll in range(1, 101))
    for yes, span in ((True, chance), (False, 100 - chance)):
        assert [answers[yes, shade] for shade in ("and", "", "but")] == [
            span // 5,
            3 * span // 5,
            span // 5,
        ]


def test_a_question_keeps_its_answer_in_the_next_scene_and_moves_no_other_die():
    table = Table(WELL)
    dice = table.game.streams.counters["dice"]
    [first] = table.play("ask likely Is it raining?").events("oracle_answered")
    [again] = table.play("ask is it  raining").events("oracle_answered")
    assert (first["chance"], again) == (75, {**first, "repeated": True})
    assert table.game.streams.counters["dice"] == dice
    assert table.play("down", "ask is it raining").events("oracle_answered")[0]["repeated"]
