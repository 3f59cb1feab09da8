"""The open table: scenes, meetings, Tests, fights, chapters and the player's clocks."""

import pytest

from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from solo_gm.export.formats import Format
from support.exports import exported
from support.games import SYSTEMS, WELL, Table, campaign

QUAY = "scene At the harbour a guard stands by some barrels"


def at_the_table(*lines, system="fable", seed=1, tension=0):
    table = Table(system=system, scenario="open-table", seed=seed)
    table.game.world.table.tension = tension
    return table.play(*lines)


def here(table, kind):
    return [each["name"] for each in table.now.public()["here"] if each["kind"] == kind]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_campaign_at_the_open_table_has_no_job_board(system):
    table = at_the_table(system=system)
    assert table.game.at_leisure and not any(each.startswith("begin") for each in table.menu)


def test_a_scene_can_be_framed_between_jobs_even_from_an_epilogue():
    table = Table(WELL).play("abandon the job", QUAY)
    assert table.now.place == "The harbour"
    assert table.play("end scene").game.at_leisure and len(table.game.world.jobs) > 0


def test_a_scene_is_tested_against_the_tension():
    table, seen = at_the_table(), {}
    for _ in range(30):
        table.game.world.table.tension = 7  # and ending the scene before takes it to 6
        (event,) = table.play("scene a quiet moor").events("scene_framed")
        seen.setdefault(event["result"], set()).add(event["roll"] - event["tension"])
        table = at_the_table(seed=len(seen) + _, tension=6)
    assert min(seen["expected"]) > 0 >= max(seen["altered"]) > max(seen["interrupted"])


def test_an_interruption_brings_in_the_players_people_vows_and_clocks():
    lines = ("add person Orla as friend", "vow find Ilse", "add clock doom 4")
    table, story = at_the_table(*lines), ""
    for _ in range(4):
        table.game.world.table.tension = 99
        table.game.adventure.ending = "home"
        table.game.adventure.battle = table.game.party.fight = None
        table.game.phase = type(table.game.phase).TOWN
        story += " ".join(table.play("scene a quiet moor").told)
    assert "Orla" in story and table.game.world.clocks[0].filled == 1
    assert any(f"find/hints/{at}" in table.game.world.used for at in range(9))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_plan_works_on_what_the_player_says_is_there(system):
    table = at_the_table(QUAY, "plan force the guard with the barrels", system=system)
    ruling = table.now.ruling()
    assert (ruling["target"], ruling["means"]) == ("the guard", ["the barrels"])
    assert table.play("1").events("plan_settled")


def test_more_can_be_put_in_a_scene_and_is_kept_as_fact():
    table = at_the_table("scene a cellar", "there is a lantern and a locked door")
    assert here(table, "obstacle") == ["the locked door"]
    assert table.play("take the lantern", "end scene").game.things[-1].name == "the lantern"
    assert table.game.world.table.established[-1] == "there is a lantern and a locked door"


@pytest.mark.parametrize("question", ["is my sword in the chest?", "is the chest trapped?"])
def test_the_oracle_rolls_for_whatever_the_players_scene_leaves_open(question):
    table = at_the_table("scene a cellar with a locked chest", question)
    assert table.events("oracle_answered")[0]["roll"] in range(1, 101)


def test_a_thing_that_is_there_already_is_not_added_again():
    table = at_the_table("scene a cellar with a locked chest", "there is a ring in the chest")
    assert here(table, "thing") == ["the locked chest", "the ring"]


def test_there_is_no_going_home_from_town():
    with pytest.raises(Refusal, match="there already"):
        at_the_table("go home")


def test_meet_makes_somebody_who_can_be_talked_to_and_met_again():
    table = at_the_table("meet a ferrywoman")
    (name,) = here(table, "person")
    assert table.game.phase == "talk" and "ferrywoman" in " ".join(table.told)
    assert table.play("what do you want?").events("answered")[0]["who"] == name
    assert name in here(table.play("end scene", f"scene I find {name} on the moor"), "person")


def test_a_test_is_by_the_book_and_a_fall_hurts():
    for seed in range(1, 9):
        table = at_the_table("test climb", seed=seed)
        assert table.now.ruling()["chance"] == 10 / 36  # 9 or more on two dice
        if not table.play("yes").events("plan_settled")[0]["passed"]:
            assert table.game.party.lead.stamina.missing in (1, 2, 3)
            return
    pytest.fail("Eight Tests at 28% all passed.")


def test_a_fight_gives_xp_and_clears_the_obstacle_that_it_was_with():
    table = at_the_table("set skill 12", "set stamina 24", QUAY, "fight the guard")
    while table.game.adventure.battle:
        table.play("1")
    assert table.game.party.lead.xp and not here(table, "obstacle")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("line", "foes"), [("fight 3 wombats", 3), ("fight ordinary", None)])
def test_a_fight_can_be_with_anything(system, line, foes):
    table = at_the_table("scene a moor", line, system=system)
    assert table.game.phase == "fight" and foes in (None, len(here(table, "foe")))


def test_too_many_foes_are_refused():
    with pytest.raises(Refusal, match="foes"):
        at_the_table("fight 99 goblings")


def test_a_chapter_of_three_risky_scenes_is_an_adventure():
    table = at_the_table(system="querulents")
    for count in range(3):
        with pytest.raises(Refusal, match=f"has {count}"):
            table.play("end chapter")
        table.game.world.table.tension = 0
        table.play("scene a moor", "test sneak", "1", "end scene")
    table.play("end chapter")
    assert (table.game.level, table.game.adventures_ended) == (2, 1)
    assert all(hero.level == 2 and not hero.used for hero in table.game.party.heroes)


def test_a_clock_is_ticked_renamed_and_forgotten():
    table = at_the_table(
        "add clock the tide 4", "tick tide 3", "untick", "rename tide to the flood"
    )
    assert [(c.name, c.filled, c.size) for c in table.game.world.clocks] == [("the flood", 2, 4)]
    assert table.play("tick 9").events("own_clock_set")[0]["full"]
    assert table.play("forget the flood").game.world.clocks == []


def test_an_evening_verifies_and_the_book_has_the_players_words_and_the_map(tmp_path):
    scene = "A {hero} <b>waits</b> at the harbour"
    lines = ("explore the Glut", "go home", "meet a cook", "end scene", f"scene {scene}")
    with campaign(tmp_path / "c.sqlite", scenario="open-table", seed=3) as game:
        assert [line for line in lines if not answer(game, line).ok] == []
        assert verify(game).difference is None
        book = exported(game, Format.HTML)
    assert book.count("A (hero) (b)waits(/b) at the harbour") == 1
    assert 'id="country"' in book and "<b>The Glut.</b>" in book


def oracle_says(table, question):
    (event,) = table.play(f"ask {question}").events("oracle_knew")
    return event["answer"]


@pytest.mark.parametrize(
    "denial",
    [
        *("there is no guard", "there isn't a guard", "there is no sign of the guard"),
        *("there are no dogs or guards", "there is no longer a guard"),
    ],
)
def test_a_denial_adds_nothing_and_takes_out_what_was_there(denial):
    empty = at_the_table("scene a cellar", denial)
    assert empty.events("established")[0]["things"] == here(empty, "obstacle") == []
    quay = at_the_table(QUAY, denial)
    assert quay.events("established")[0]["removed"] == ["the guard"]
    assert not here(quay, "obstacle") and here(quay, "thing") == ["the barrels"]
    assert oracle_says(quay, "is there a guard?") == "no"
    assert here(quay.play("there is a guard"), "obstacle") == ["the guard"]
    assert oracle_says(quay, "is there a guard?") == "yes"


def test_a_denial_reaches_only_what_it_names():
    assert (
        oracle_says(at_the_table("scene a yard", "there is no guard"), "is there a guard?") == "no"
    )
    assert here(at_the_table(QUAY, "there is no way past the guard"), "obstacle")
    table = at_the_table("scene a gate without a guard", "there is no ladder, but a rope")
    assert not here(table, "obstacle") and table.events("established")[0]["things"] == ["the rope"]
    assert oracle_says(table, "is there a guard?") == "no"
