"""What follows from earlier jobs: sites, old enemies and the dead."""

import pytest

from solo_gm.engine.adventure import flow, pacing
from solo_gm.engine.phases import Phase
from solo_gm.engine.world import jobs, visits
from solo_gm.engine.world.model import RECOVERY, SiteState
from solo_gm.scenario.generator.brief import Figure, Job, Visit
from solo_gm.scenario.model import Setting
from support.games import SYSTEMS, WELL, Table


def in_town(system):
    return Table(system=system, scenario="delve").play("abandon the job", "go to town")


def at_the_start(table):
    table.play(f"begin {table.game.world.jobs[-1].title}")
    return table.play("leave") if table.game.phase == "talk" else table


def test_a_new_person_and_a_new_place_both_come_in_the_next_job():
    table = in_town("fable").play("add person Orla", "add place Oak, my tree")
    script = at_the_start(table).game.script.model_dump_json()
    assert all(each in script for each in ("Orla", "Oak"))


def another_job_through(table, site):
    """The same country again, with that site at the top of its deck."""
    stage, world = table.now.stage, table.game.world
    world.used[f"diggings/{site}"] = -9
    table.game.script = jobs.take(stage, jobs.offer(stage, ["delve-the-last-words"], "diggings"))
    flow.set_out(stage, table.game.script.id)
    flow.settle(stage)
    stage.turn.events.clear()
    table.game.adventure.talking, table.game.phase = None, Phase.TRAVEL
    table.game.adventure.done += [f"meanwhile/{n}" for n in range(9)]
    flow.enter(stage, site)
    flow.settle(stage)
    table.refresh()
    return " ".join(getattr(event, "text", "") for event in stage.turn.events)


def test_a_site_stays_as_it_was_left_until_it_has_had_time_to_recover():
    table = in_town("fable")
    another_job_through(table, "pony-road")
    table.play("abandon the job", "go to town")
    assert not table.game.world.visits["diggings"]["pony-road"].finished, (
        "the pony was still in the way"
    )
    another_job_through(table, "pony-road")
    table.play("fill his tub", "abandon the job", "go to town")
    assert "lays back his ears" not in another_job_through(table, "pony-road")
    assert table.game.adventure.facing is None
    table.play("abandon the job", "go to town")
    assert "lays back his ears" not in another_job_through(table, "pony-road")
    table.play("abandon the job", "go to town").game.adventures_ended += RECOVERY
    assert "lays back his ears" in another_job_through(table, "pony-road")


def test_somebody_who_gave_way_is_still_there_and_talks_at_once_unless_they_are_gone():
    table = in_town("fable")
    world = table.game.world
    enoch = world.add_person(Figure("Enoch Huckle", "he", short="Enoch"))
    world.visits["diggings"] = {
        "canary-stall": SiteState("The Stall", 1, True, ("talks",), (), enoch)
    }
    told = another_job_through(table, "canary-stall")
    assert "Enoch Huckle" in told
    assert "says Enoch" in " ".join(told.split())
    assert table.game.phase != "talk"
    world.mark_gone(enoch)
    job = Job("delve-the-last-words", "diggings", "", "", "", {}, {}, [])
    assert visits.before(table.now.stage, job) == {"canary-stall": Visit(lapsed=True)}


def test_nobody_passes_by_between_two_tunnels():
    table = in_town("fable")
    another_job_through(table, "pony-road")
    stage, adventure = table.now.stage, table.game.adventure
    for setting in (Setting.EXPLORING, Setting.TRAVEL):
        scenes = stage.scenario.scenes
        adventure.came_from = next(key for key in scenes if scenes[key].setting is setting)
        adventure.done = []
        assert (pacing.on_the_way(stage) is None) is (setting is Setting.EXPLORING)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_foe_who_won_has_finery_and_no_scar(system):
    table = in_town(system)
    [foe] = table.game.world.of_kind("foe")
    assert foe.scar in table.now.stage.newest_pieces().lore.finery
    table.game.adventures_ended += 1
    jobs.post(table.now.stage)
    enemy = table.game.world.jobs[0].enemy
    assert (enemy.scar, enemy.finery) == ("", foe.scar)


def villains_of_boards(table, count):
    for _ in range(count):
        table.game.adventures_ended += 1
        jobs.post(table.now.stage)
        world = table.game.world
        yield [world.people[job.cast["villain"]].name for job in world.jobs if job.enemy]


def test_an_enemy_whose_job_is_passed_over_does_not_post_another():
    table = Table(WELL).play("abandon the job", "go to town")
    world = table.game.world
    world.add_memory("foe", "won", 1, world.add_person(Figure("Grub", "he", "the Choir")))
    assert list(villains_of_boards(table, 3)) == [["Grub"], [], []]


def test_a_nemesis_whose_job_is_passed_over_stays_away_for_two_boards():
    table = in_town("querulents")
    table.game.level, table.game.world.memories = 2, []
    assert [len(each) for each in villains_of_boards(table, 5)] == [1, 0, 0, 1, 0]


def test_the_epilogue_names_a_hero_who_died():
    table = Table(system="querulents")
    fallen = table.game.party.heroes[1]
    fallen.taken_out = True
    table.refresh()
    table.play(f"let {fallen.name} die", "abandon the job")
    assert [line for line in table.entry.lines if line.kind == "story" and fallen.name in line.text]
