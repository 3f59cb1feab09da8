"""The player who only improvises. tests/benchmarks/improvising.py measures its wins."""

import json
from collections import Counter

import pytest

from solo_gm.core.actions import ActionKind
from solo_gm.core.streams import Streams
from solo_gm.simulation.improviser import best_plan, go_ahead
from solo_gm.simulation.improviser import improviser as improvises
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, run
from support.improvising import play_generated
from support.yard import yard


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_takes_no_authored_approach_and_meets_no_dead_end(system):
    plays = [play_generated(system, seed, improvises) for seed in range(0, 30, 5)]
    assert [each.dead_end for each in plays] == [""] * 6
    assert not any(each.authored for each in plays) and any(each.won for each in plays)
    events = sum((each.events for each in plays), Counter())
    wanted = ["plan_settled pass", "plan_settled get", "plan_settled prepare", "plan_settled sway"]
    wanted += ["thing_changed taken", "thing_changed dropped"]
    assert [each for each in wanted if not events[each]] == []
    same = play_generated(system, 0, careful)
    assert same.plot == plays[0].plot and same.authored and not same.dead_end


def test_it_gives_the_bone_to_the_hungry_dog():
    table = yard().play("take the bone", "take the ladder", "go to the yard")
    table.play(best_plan(table.now.stage, Streams(1)).command)
    assert table.now.ruling()["chance"] == 1 and table.now.ruling()["target"] == "the dog"


def test_it_spends_on_a_ruling_what_the_careful_player_spends_on_a_test():
    table = yard().play("go to the yard")
    usual = careful(table.now.stage, table.now.question, Streams(1))
    accepted = go_ahead(table.play("plan pass dash").now.question)
    assert accepted.kind is ActionKind.ACCEPT and accepted.action.spend == usual.action.spend != ()


def test_simulate_campaign_can_play_as_it_and_the_campaign_verifies(tmp_path):
    path = tmp_path / "c.sqlite"
    options = ("--system", "fable", "--policy", "improviser", "--turns", 40, "--json")
    assert json.loads(run("simulate", "campaign", *options, "--save", path).stdout)["turns"] == 40
    assert run("replay", path, "--verify").returncode == 0
