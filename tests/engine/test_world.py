"""Memory, jobs and the player's own additions, over whole generated campaigns."""

from itertools import islice

import pytest

from solo_gm.campaign import verifying
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from solo_gm.engine.adventure import flow
from solo_gm.engine.world import jobs
from solo_gm.engine.world.model import MAX_GONE, MAX_MEMORIES, World
from solo_gm.rulebooks.querulents.dmcs import SAMPLES
from solo_gm.rulebooks.terms import Encounter
from solo_gm.scenario.generator.brief import Figure
from solo_gm.scenario.generator.pieces import shape_of
from solo_gm.simulation.campaigns import CampaignReport
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, WELL, Table, campaign

REMEMBERED = WELL.replace(
    "[endings.dry]",
    """remember = [
    { kind = "friend", who = "Widow Pail", text = "got the bucket back" },
    { kind = "foe", who = "Tenor Grub", text = "spoiled the song" },
    { kind = "gone", who = "Old Rope" },
]

[endings.dry]
remember = [{ kind = "blight", text = "The well is boarded up." }]""",
).replace("[clock]", 'cast = { "Tenor Grub" = { pronoun = "he", faction = "the Choir" } }\n[clock]')
WIN = ("take the lantern", "go down", "frighten it off with luck", "go to town")


def carry_on(table, until):
    """The careful player goes on. Yields each turn's events."""
    whim = Streams(1)
    while not until(table.game):
        table.play(careful(table.now.stage, table.now.question, whim).command)
        yield from table.entry.events


def take_a_job(table):
    return table.play(f"begin {table.game.world.jobs[0].title}")


def test_an_ending_writes_friends_foes_factions_and_the_gone_into_the_world():
    world = Table(REMEMBERED).play(*WIN).game.world
    assert [(each.kind, world.name_of(each)) for each in world.memories] == [
        ("friend", "Widow Pail"),
        ("foe", "Tenor Grub"),
    ]
    assert [person.name for person in world.gone] == ["Old Rope"]
    assert world.standing == {"the Choir": -1}
    assert world.memories[1].scar


def test_a_foe_who_got_away_comes_back_as_a_villain_with_the_same_scar():
    table = Table(REMEMBERED).play(*WIN)
    table.game.adventures_ended += 1
    jobs.post(table.now.stage)
    job, scar = table.game.world.jobs[0], table.game.world.memory_of("person:tenor-grub").scar
    assert (job.cast["villain"], job.enemy.scar) == ("person:tenor-grub", scar)
    assert jobs.take(table.now.stage, job).meanwhile[0].recalls == "Tenor Grub"


def test_a_failure_changes_the_town_and_the_job_is_not_offered_again():
    table = Table(REMEMBERED).play("wait", "wait", "wait", "wait", "go to town")
    assert "The well is boarded up." in table.told
    assert table.events("prices_rose")
    assert min(table.game.party.prices.values()) >= 2
    assert "begin The Well" not in table.menu


@pytest.mark.parametrize("seed", range(5))
def test_town_offers_three_jobs_of_different_shapes_one_from_the_creditor(seed):
    offered = Table(WELL, seed=seed).play(*WIN).game.world.jobs
    assert len({shape_of(job.plot) for job in offered}) == 3
    assert [job.sponsored for job in offered] == [False, False, True]
    assert not any(job.enemy for job in offered)


def test_a_rumour_heard_in_town_counts_in_the_adventure():
    assert "rumour" not in take_a_job(Table(WELL).play(*WIN)).game.adventure.flags
    assert "rumour" in take_a_job(Table(WELL).play(*WIN, "listen")).game.adventure.flags


def test_memory_keeps_the_recent_and_the_players_own_and_stays_bounded():
    world = World()
    for n in range(200):
        world.mark_gone(world.add_person(Figure(f"dead {n}")))
        world.add_memory("friend", "helped", n // 10, world.add_person(Figure(f"n{n}")))
    world.add_memory("own-person", "", 0, world.add_person(Figure("Orla")))
    world.retire(20)
    assert (len(world.memories), len(world.gone)) == (MAX_MEMORIES + 1, MAX_GONE)
    assert {memory.born for memory in world.memories} == {0, 17, 18, 19}
    world.retire(40)
    assert [*map(world.name_of, world.memories)] == ["Orla"]
    assert [each.name for each in world.people.values()] == [
        *(f"dead {n}" for n in range(140, 200)),
        "Orla",
    ]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("add person Orla (she), a ferrywoman", "Orla"),
        ("Add a Person: {hero} <villain> [/bold]", "(hero) (villain) [/bold]"),
        ("add place the Gallows Oak, where I was born.", "the Gallows Oak"),
    ],
)
def test_the_gm_uses_what_the_player_adds_in_the_very_next_job(line, name):
    script = take_a_job(Table(WELL).play(*WIN, line)).game.script
    happenings = script.meanwhile + [h for s in script.scenes.values() for h in s.happenings]
    assert name in [happening.recalls for happening in happenings]
    assert name.casefold() in script.model_dump_json().casefold()


@pytest.mark.parametrize(
    "line", ["add", "add person", "add dragon Bob", "add person Old Rope", "forget Widow Pail"]
)
def test_a_bad_addition_is_refused(line):
    with pytest.raises(Refusal):
        Table(REMEMBERED).play(*WIN, line)


def test_a_generated_adventure_is_stored_whole_and_survives_restart_undo_and_verify(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        for line in WIN:
            answer(game, line)
        first, second = (job.title for job in game.now.game.world.jobs[:2])
        for line in (f"begin {second}", "undo", f"begin {first}"):
            assert answer(game, line).ok
        script = game.now.game.script
    with Campaign.open(tmp_path / "c.sqlite") as game:
        assert game.now.game.script == script
        assert answer(game, "1").ok
        assert verifying.verify(game).difference is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_campaign_of_500_turns_is_sound_fresh_and_remembers(system):
    table, report = Table(system=system, seed=3), CampaignReport()
    report.add(table.now, table.entry)
    whim = Streams(3)
    while report.turns < 500:
        gone = [person.name for person in table.game.world.gone]
        table.play(careful(table.now.stage, table.now.question, whim).command)
        report.add(table.now, table.entry)
        if any(map(table.events, ("bids_revealed", "clashed", "hero_attacked", "foes_arrived"))):
            assert any(line.kind == "story" for line in table.entry.lines)
        if table.events("adventure_began") and table.game.script:
            assert not set(gone) & set(table.game.script.cast)
    facts = report.facts()
    assert (facts["problems"], facts["flaws"]) == ([], [])
    assert facts["repeats"] <= 0.10
    assert facts["worst_adventure_repeats"] <= 0.02
    assert facts["recalling"] >= 0.8


def test_the_nemesis_is_behind_three_jobs_then_the_finale_and_play_goes_on():
    table = Table(system="querulents", scenario="the-proving-pit")
    list(islice(carry_on(table, lambda game: game.at_leisure), 9999))
    stage, world, met = table.now.stage, table.game.world, []
    for table.game.level in (2, 4, 7, 9):
        jobs.post(stage)
        met.append((world.jobs[0].cast["villain"], shape_of(world.jobs[0].plot) == "finale"))
        script = jobs.take(stage, world.jobs[0])
        memories = [each for ending in script.endings.values() for each in ending.remember]
        fates = {each.kind for each in memories if script.id_of(each.who) == met[0][0]}
        assert ("gone" in fates) is met[-1][1]
    assert met == [(world.nemesis, last) for last in (False, False, False, True)]
    world.finale_won = True
    jobs.post(stage)
    assert world.jobs
    assert "finale" not in [shape_of(job.plot) for job in world.jobs]


@pytest.mark.parametrize("system", SYSTEMS)
def test_heroes_far_past_any_table_still_get_a_fight(system):
    table = Table(system=system)
    rules, party, turn = table.now.content.rules, table.game.party, table.now.stage.turn
    for hero in party.heroes:
        setattr(hero, "skill" if system == "fable" else "level", 500)
    leader = {"name": "Ann Other"} | ({"weapon": "fist"} if system == "fable" else {})
    rules.fights.start(party, Encounter([], grade="boss", leader=leader), turn)
    assert "Ann Other" in str(rules.display.public(party))


def test_the_board_shows_most_plots_before_any_comes_again():
    table = Table(WELL).play(*WIN)
    plots = [job.plot for job in table.game.world.jobs]
    for _ in range(3):
        jobs.post(table.now.stage)
        plots += [job.plot for job in table.game.world.jobs]
    assert len(set(plots)) == len(plots) == 12


def test_somebody_just_added_is_there_to_talk_to():
    table = take_a_job(Table(WELL).play(*WIN, "add person Orla as friend"))
    assert table.play("talk to Orla").game.phase == "talk"


def test_abandoning_a_job_ends_it_as_the_clock_would():
    assert Table(WELL).play("abandon the job").game.adventure.ending == "dry"


LED = 'grade = "boss"\nleader = { name = "Grub", weapon = "pail" }'
BUILT = WELL.replace('foes = [{ kind = "gobling" }]', LED)


def test_a_built_fight_that_was_left_has_only_its_survivors_and_its_leader_is_never_killed():
    table = Table(BUILT, heroes=2).play("set dice manual", "go down", "frighten it off", "1 1")
    table.play("set dice auto")
    while table.game.rolling or not table.game.party.fight.round:
        table.play("stand")
    party = table.game.party
    for foe in party.fight.foes[1:]:
        foe.stamina.current = 0
    party.fight.fled = [party.heroes[1].name]
    party.lead.blessed, party.fight.to_act = 1, [0]
    table.play("flee", "go down")
    [grub] = table.game.party.fight.foes
    grub.stamina.current, table.game.party.lead.blessed = 1, 1
    table.game.party.lead.weapons, table.game.party.fight.to_act = ["gnomad-pick"], [0]
    table.play("attack Grub")
    assert (grub.name, bool(table.events("leader_yielded"))) == ("Grub", True)
    assert not table.events("foe_fell")


def test_the_creditors_job_is_from_the_creditor_whom_a_successor_names():
    table = Table(WELL).play(*WIN)
    table.game.party.lead.stamina.current = -1
    flow.settle(table.now.stage)
    table.refresh()
    table.play("Heir", "", "", "Uncle Arrears", "")
    assert "For Uncle Arrears:" in table.now.question.menu[-1].note
    table.play(table.now.question.menu[-1].command)
    assert "Uncle Arrears" in " ".join(table.told)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_authored_adventures_use_every_foe_in_the_book(system):
    scenarios = Table(system=system).now.stage.scenarios.values()
    used = {foes.kind for s in scenarios for fight in s.fights.values() for foes in fight.foes}
    book = ["gobling", "gnoll", "johnson-swift", "heath-dragon", "blood-wraith", "spellcrab"]
    assert set(book if system == "fable" else SAMPLES) <= used
