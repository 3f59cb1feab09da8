"""One record for a person, to which everything else refers by id."""

from dataclasses import replace

import pytest

from solo_gm.campaign.migrations import people_by_id
from solo_gm.commands import recap, world_views
from solo_gm.engine.world import jobs, memory
from solo_gm.engine.world.model import MAX_GONE, SiteState, World
from solo_gm.scenario.generator.brief import Figure
from support.games import SYSTEMS, WELL, Table

GRUB = "person:grub"
WITH_GRUB = WELL.replace(
    "[scenes.well]",
    """[[scenes.green.people]]
name = "Grub"
look = "Damp."
greeting = "Well?"
topics = [
    { do = "praise him", remember = [{ kind = "friend", who = "Grub", text = "were kind" }] },
    { do = "tease him", remember = [{ kind = "grudge", who = "grub", text = "laughed" }] },
    { do = "defy him", remember = [{ kind = "foe", who = "Grub", text = "said no" }] },
    { do = "slap him", fight = "gobling" },
]

[scenes.well]""",
).replace("[clock]", 'cast = { Grub = { pronoun = "he" } }\n[clock]')
WITH_GRUB = WITH_GRUB.replace(
    'foes = [{ kind = "gobling" }]', 'grade = "boss"\nleader = { name = "Grub", weapon = "pail" }'
)


def here(table, kind):
    return [each for each in table.now.public()["here"] if each["kind"] == kind]


def rename(table, who, name):
    people = table.game.world.people
    people[who] = replace(people[who], name=name)
    table.refresh()


def test_attitude_follows_the_latest_memory_and_shows_in_what_is_here():
    table = Table(WITH_GRUB)
    for line, attitude in [
        ("talk to Grub", 0),
        ("praise him", 1),
        ("tease him", -1),
        ("defy him", -2),
    ]:
        [grub] = here(table.play(line), "person")
        assert grub == {"id": GRUB, "name": "Grub", "kind": "person", "attitude": attitude}
    assert [(each.kind, each.person) for each in table.game.world.memories] == [("foe", GRUB)]


@pytest.mark.parametrize(
    ("name", "traits", "told"),
    [
        ("Grub", ["greedy"], "Grub is greedy"),
        ("the grubs", ["greedy"], "The grubs are greedy"),
        ("the brood", ["greedy", "many"], "The brood are greedy"),
    ],
)
def test_a_crowd_or_a_plural_name_takes_a_plural_verb(name, traits, told):
    text = WITH_GRUB.replace('name = "Grub"\nlook', f'name = "{name}"\ntraits = {traits}\nlook')
    table = Table(text).play(f"talk to {name}", "what do you want?")
    [answered], [fact] = table.events("answered"), table.events("fact_told")
    assert answered["many"] == fact["many"] == (name != "Grub")
    assert told in " ".join(line.text for line in table.entry.lines)


def test_the_leader_of_a_fight_is_linked_to_their_person():
    leader, *band = here(Table(WITH_GRUB).play("talk to Grub", "slap him"), "foe")
    assert (leader["name"], leader["person"]) == ("Grub", GRUB)
    assert not any("person" in each for each in band)


@pytest.mark.parametrize("entry", ['pronoun = "he"', 'look = "Damp."'])
def test_an_id_in_the_cast_or_the_scene_holds_for_the_whole_adventure(entry):
    joint = ", " if "pronoun" in entry else "\n"
    table = Table(WITH_GRUB.replace(entry, f'{entry}{joint}id = "tenor"'))
    table.play("talk to Grub", "tease him")
    assert here(table, "person")[0]["id"] == "person:tenor"
    assert [*table.game.world.people] == [table.game.world.memories[0].person] == ["person:tenor"]


def test_a_renamed_person_keeps_their_memory_and_their_job():
    table = Table(WITH_GRUB).play("talk to Grub", "defy him")
    rename(table, GRUB, "Lord Larva")
    table.play("leave", "abandon the job", "go to town")
    for view in (world_views.world, recap.in_full):
        assert "Lord Larva" in " ".join(line.text for line in view(table.now))
    [known] = table.play("ask is Lord Larva an enemy?").events("oracle_knew")
    assert known["answer"] == "yes"
    rename(table, GRUB, "Duke Pupa")
    script = jobs.take(table.now.stage, table.game.world.jobs[0])
    assert script.id_of("Duke Pupa") == script.id_of(script.meanwhile[0].recalls) == GRUB


@pytest.mark.parametrize("pronoun", ["", " (she)"])
def test_an_added_person_is_met_and_forgotten_under_a_new_name(pronoun):
    table = Table(WELL).play("abandon the job", "go to town", f"add person Orla{pronoun} as friend")
    rename(table, "person:orla", "Maeve")
    table.play(f"begin {table.game.world.jobs[0].title}")
    assert ("person:orla", "Maeve") in [(e["id"], e["name"]) for e in here(table, "person")]
    assert table.game.world.memory_of("person:orla").recalled == 1
    assert table.play("forget maeve").game.world.memory_of("person:orla") is None


def test_a_foe_of_no_faction_is_given_one_by_a_plot_that_names_it():
    table = Table(WITH_GRUB).play("talk to Grub", "defy him", "leave", "abandon the job")
    stage, world = table.now.stage, table.game.world
    enemy = memory.as_recall(world, world.memory_of(GRUB))
    script = jobs.take(stage, jobs.offer(stage, ["mystery-the-borrowed-face"], enemy=enemy))
    assert script.cast["Grub"].faction in stage.newest_pieces().lore.villain_factions


def test_namesakes_get_ids_of_their_own():
    world = World()
    ids = [world.add_person(Figure(name)) for name in ("Al Fry", "Al Fry", "al-fry", "?", "!")]
    assert ids == ["person:al-fry", "person:al-fry-2", "person:al-fry-3", "person:2", "person:3"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_people_who_are_referred_to_keep_a_record(system):
    table = Table(system=system, scenario="delve").play("abandon the job", "go to town")
    passed_over = set(table.game.world.jobs[0].cast.values())
    jobs.post(table.now.stage)
    table.play("add person Orla", "forget Orla", f"begin {table.game.world.jobs[-1].title}")
    assert {*passed_over, "person:orla"}.isdisjoint(table.game.world.people)
    if table.game.phase == "talk":
        table.play("leave")
    world = table.play("abandon the job").game.world
    kept = {each.person for each in world.memories} | {each.id for each in world.gone}
    kept |= {*world.companions, *(bond.villain for bond in world.companions.values())}
    kept |= {site.person for sites in world.visits.values() for site in sites.values()}
    assert set(world.people) == kept - {""}


def test_a_site_recovers_when_its_dead_keeper_is_forgotten():
    world = World()
    for n in range(MAX_GONE + 1):
        world.mark_gone(world.add_person(Figure(f"dead {n}")))
    world.visits["moor"] = {"hut": SiteState("Hut", 0, True, ("talks",), (), "person:dead-0")}
    world.retire(0)
    assert "person:dead-0" not in world.people
    assert world.visits["moor"]["hut"].has_recovered(0) and not world.visits["moor"]["hut"].person


def test_format_1_copies_of_a_person_become_one_record():
    ann = {"name": "Ann Oak", "pronoun": "she", "faction": "the Gang", "short": "Ann"}
    told = {"kind": "nemesis-2", "deed": "won", "scar": "a limp", "finery": ""}
    world = {
        "gone": ["Old Rope"],
        "threads": [
            {"kind": "foe", "who": ann | {"short": ""}, "culprit": None},
            {"kind": "own-thread", "who": {"name": "the mill"}, "culprit": {"name": "Ann-Oak"}},
        ],
        "nemesis": ann,
        "jobs": [{"cast": {"villain": ann}, "recalls": [told | {"who": ann}], "visits": {}}],
        "visits": {"moor": {"hut": "talks fed|0 2|he Old Rope", "tor": ""}},
    }
    people_by_id.upgrade(world)
    who = "person:ann-oak"
    assert [*world["people"]] == ["person:old-rope", who, f"{who}-2"]
    assert world["people"][who] == ann | {"id": who, "attitude": -2, "gone": False}
    assert world["people"]["person:old-rope"]["gone"]
    memories = [(each["person"], each["name"], each["culprit"]) for each in world["memories"]]
    assert memories == [(who, "", ""), ("", "the mill", f"{who}-2")]
    assert (world["nemesis"], world["jobs"]) == (who, [{"cast": {"villain": who}, "enemy": told}])
    assert [[*site.values()] for site in world["visits"]["moor"].values()] == [
        [["talks", "fed"], [0, 2], "person:old-rope", False],
        [[], [], "", True],
    ]
