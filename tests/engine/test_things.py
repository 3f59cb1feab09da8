"""Things have state, and it lasts."""

import pytest

from solo_gm.commands import views
from solo_gm.core.errors import Refusal
from solo_gm.narration import layout
from support.games import SYSTEMS
from support.yard import yard


def carried(table):
    return layout.text(views.inventory(table.now))


def seen(table, at=""):
    return layout.text(views.look(table.now, at))


@pytest.mark.parametrize(
    ("lines", "has"),
    [
        (["pick up the ladder"], "the ladder"),
        (["put on the hat"], "the hat (worn)"),
        (["light the ladder"], "the ladder (lit)"),
        (["take the ladder", "dip the ladder in the pond"], "the ladder (soaked)"),
        (["take the cord", "tie the cord to the bone"], "the bone on the cord (tied)"),
        (["pick up a stone"], "a stone"),
    ],
)
def test_what_is_done_to_a_thing_shows_in_the_pack(lines, has):
    assert has in carried(yard().play(*lines))


def test_the_description_agrees_with_what_has_been_done():
    table = yard().play("take the bone", "smash the bottle", "yes", "burn the ladder", "yes")
    for change in ("the bone in your pack", "the bottle broken", "the ladder burnt"):
        assert change in seen(table)
    assert "Rickety" not in seen(table, "ladder")
    assert "the ladder burnt" in table.play("go to the yard", "go to the lane").told[-1]


def test_a_dropped_thing_stays_where_it_was_dropped():
    table = yard().play("take the bone", "go to the yard", "drop the bone", "go to the lane")
    assert "the bone gone" in seen(table) and "bone" not in carried(table)
    assert "the bone" in carried(table.play("go to the yard", "take the bone"))


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["take the anvil"], "could not lift"),
        (["take the pie"], "somebody's"),
        (["take the bone", "take the bone"], "already"),
        (["soak the ladder", "burn the ladder"], "no flame"),
        (["lift the mat", "drop the key"], "may turn on it"),
        (["burn the ladder", "yes", "go to the yard", "plan climb with the ladder"], 'no "ladder'),
        (["find a crowbar"], "ironmonger"),
    ],
)
def test_what_cannot_be_done_to_a_thing_is_refused(lines, reason):
    table = yard().play(*lines[:-1])
    with pytest.raises(Refusal, match=reason):
        table.play(lines[-1])


def test_stealing_takes_a_test_and_gets_one_try():
    table = yard().play("set dice manual", "steal the pie", "yes", "1 1")
    assert "pie" not in carried(table) and table.game.adventure.clock == 1
    with pytest.raises(Refusal, match="had your try"):
        table.play("steal the pie")
    assert "the pie" in carried(yard().play("set dice manual", "steal the pie", "yes", "6 6"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_things_go_from_job_to_job_and_nothing_leaves_the_pack_without_a_word(system):
    table = yard(system).play("take the ladder", "lift the mat", "abandon the job", "go to town")
    assert [(e["thing"], e["how"]) for e in table.events("thing_changed")] == [
        ("the key", "left behind")
    ]
    table.play(*["set coins 3"] if system == "fable" else [])
    table.play("buy a rope", next(each for each in table.menu if each.startswith("begin")))
    assert all(name in carried(table) for name in ("the ladder", "the lamp", "a coil of rope"))


def test_goods_cost_money_where_there_is_any_and_are_lent_two_at_a_time_where_not():
    table = yard().play("abandon the job", "go to town", "set coins 3", "buy a lantern")
    assert table.game.party.coins == 1
    table = yard("querulents").play("abandon the job", "go to town", "buy a rope", "buy a lantern")
    with pytest.raises(Refusal, match="lends 2"):
        table.play("buy a crowbar")


def test_a_store_that_lends_says_borrow_and_how_many():
    table = yard("querulents").play("abandon the job", "go to town")
    [store] = [each for each in table.now.question.menu if "ironmonger" in each.label]
    assert "2 for each job" in store.note
    table.play("visit the ironmonger")
    assert "borrow a lantern" in [each.label for each in table.now.question.menu]
    assert "a lantern" in carried(table.play("could I borrow your lantern?"))
