"""Guesses are ranked by their weights, and no weight can get a move past the rules."""

from contextlib import suppress
from math import e

import pytest

from solo_gm.campaign.context import Context
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.parser import weighing
from solo_gm.parser.reader import read
from solo_gm.parser.readings import View
from solo_gm.parser.weighing import Guess
from support.games import Table


def guess(kind, plain=False, **clues):
    return Guess((kind,), clues, lambda: None, 0, plain=plain)


def test_a_chance_comes_from_the_guesss_own_clues_and_the_lines(monkeypatch):
    monkeypatch.setattr(weighing, "weights", lambda: {"a": {"own": 3}, "b": {"shared": 0.5}})
    a, b = guess("a", own=0.5), guess("b", own=1)
    (first, best), (second, _) = weighing.ranked([b, a], {"shared": True})
    assert best is a and (first, second) == pytest.approx((e / (e + 1), 1 / (e + 1)))
    plain = guess("b", plain=True)
    assert weighing.ranked([a, plain], {}) == [(1, plain)]


@pytest.fixture(scope="module")
def toll():
    return Table(scenario="the-salt-stair").play("accept the job", "go along the causeway")


@pytest.mark.parametrize(
    "line", ["gnoll", "attack the dragon", "pay the toll if he asks", "maybe attack him", "no toll"]
)
def test_a_move_in_doubt_is_not_played_however_likely(monkeypatch, toll, line):
    eager = {"offer deed": {"any": 20, "naming": 20, "verb same": 20}}
    monkeypatch.setattr(weighing, "weights", lambda: eager)
    with suppress(Refusal):
        got = read(line, Context().situation(toll.now))
        assert isinstance(got, View) or got.action.kind is ActionKind.PLAN  # which waits for a yes


@pytest.mark.parametrize(
    ("line", "command"),
    [("I pay the toll", "try to pay the toll"), ("go back", "go back to the quay")],
)
def test_a_plain_command_is_played_however_unlikely(monkeypatch, toll, line, command):
    monkeypatch.setattr(weighing, "weights", lambda: {"offer": {"any": -20}})
    assert toll.read(line) == command
