import pytest

from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.reader import read_checked
from solo_gm.scenario.starters import starter
from solo_gm.simulation.findings import in_full
from solo_gm.simulation.playtest import playtest
from support.games import SYSTEMS, WELL

TAKE = 'take = "lantern" }'


def played(text, runs=4, **options):
    return playtest(read_checked(text, "test", LEXICONS), runs, **options)


def report(test):
    return in_full(test, None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_starter_can_be_won_and_the_same_seed_gives_the_same_plays(system):
    test = played(starter(system), 3)
    assert all(test.scenario.endings[run.ending].success for run in test.runs["careful"])
    assert not any(run.stuck for run in test.all)
    assert test == played(starter(system), 3) != played(starter(system), 3, seed=2)


def test_certain_death_is_counted():
    trap = 'happenings = [{ lose = { stamina = 999 } }]\nexits = [{ to = "green"'
    test = played(WELL.replace('exits = [{ to = "green"', trap))
    assert [(run.turns, run.deaths) for run in test.runs["careful"]] == [(2, 1)] * 4
    assert "careful 2 (2-2) 0.0 0% 0% 0% 100%" in " ".join(report(test).split())
    assert "Fights never fought: gobling.\n  Endings never reached: wet." in report(test)


def test_a_way_that_never_opens_leaves_the_players_stuck_and_out_of_time():
    test = played(WELL.replace('way = "down the rope"', 'way = "down", when = "coins > 900"'))
    assert all(run.out_of_time for run in test.all)
    assert "Scenes never reached: well." in report(test)
    assert "Stuck at scenes.green in 12 plays: there was nothing to do but wait." in report(test)


def test_outcomes_that_never_let_the_player_move_are_reported():
    stages = "".join(
        f'[scenes.s{at}]\nname = "S"\ntext = "On."\nhappenings = [{{ go = "s{at + 1}" }}]\n'
        for at in range(260)
    )
    text = WELL.replace('start = "green"', 'start = "s0"') + stages.replace("s260", "green")
    assert "Stuck at scenes.s0 in 3 plays: its go and fight keys" in report(played(text, 1))


def test_a_deed_that_can_be_repeated_does_not_hold_a_player_for_ever():
    test = played(WELL.replace(TAKE, 'take = "lantern", repeatable = true }'))
    assert all(run.ending and not run.stuck for run in test.all)
    assert all("well" in run.seen for run in test.runs["careful"])


def test_with_no_count_of_runs_it_stops_when_the_effort_is_spent():
    test = played(WELL, None, effort=60)
    last = sum(runs[-1].turns for runs in test.runs.values())
    assert 60 <= sum(run.turns for run in test.all) < 60 + last
