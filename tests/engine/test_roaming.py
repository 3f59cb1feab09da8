"""The campaign's map, trips, visits, factions and holdings."""

import pytest

from solo_gm.commands import maps, world_views
from solo_gm.core.errors import Refusal
from solo_gm.engine.adventure import flow
from solo_gm.engine.outings import trips
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import factions, jobs
from solo_gm.engine.world.atlas import atlas
from solo_gm.parser.readings import Reading
from solo_gm.scenario.generator import layout
from solo_gm.scenario.generator.pieces import built_in_pieces
from support.games import SYSTEMS, WELL, Table, in_town
from support.sweeps import sized

STOATS, GLOVE = "the Ancient Order of Stoats", "the Left Glove"


def go(table, country, site=""):
    table.now, table.entry = table.now.after(Reading(trips.to(country, site), "travel"))
    return table


def shown(lines):
    return " ".join(line.text for line in lines)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_map_has_every_country_and_faction(system):
    known, pieces = atlas(system), built_in_pieces(system)
    names = {key: pieces.country(key).name for key in pieces.countries}
    assert {key: each.name for key, each in known.countries.items()} == names
    assert set(known.factions) == {*pieces.lore.patron_factions, *pieces.lore.villain_factions}
    assert all(known.distances[each.country] >= 0 for each in known.factions.values())


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_site_can_be_gone_to_and_left(system):
    pieces, town = built_in_pieces(system), in_town(system=system).now
    sites = [(key, site) for key in pieces.countries for site in pieces.country(key).sites]
    for country, site in sites[:: sized(13, 1)]:
        now, _ = town.after(Reading(trips.to(country, site), "travel"))
        home = [each for each in now.question.offers if each.command.startswith("go home")]
        assert now.game.adventure.battle or now.after(home[0])[0].game.at_leisure, site


def test_a_trip_is_no_adventure_and_leaves_the_board_as_it_was():
    table = Table(WELL).play("abandon the job", "go to town")
    board = table.game.world.jobs
    table.play("explore the Glut", "go home")
    assert (table.game.world.jobs, table.game.adventures_ended) == (board, 1)
    assert table.game.at_leisure


def test_a_site_stays_as_it_was_left_and_is_on_the_map():
    table = go(in_town(), "diggings", "pony-road")
    assert "The Pony Road (you are here)" in shown(maps.draw(table.now))
    table.play("go home")
    assert "The Pony Road (unfinished business)" in shown(maps.draw(table.now, "diggings"))
    table.play("travel to the pony road", "fill his tub", "go home")
    for _ in range(2):
        assert table.play("travel to the pony road").game.adventure.facing is None
        table.play("go home")
    assert "The Gaffer Diggings (1 place)" in shown(maps.draw(table.now))


def test_a_job_passes_sites_in_the_order_that_the_map_has_them():
    table = in_town()
    stage, road = table.now.stage, layout.road_through(built_in_pieces("fable").country("fen"), 1)
    script = jobs.take(stage, jobs.offer(stage, ["rescue-the-scarecrow"], "fen"))
    onward = [
        (road.index(key), road.index(way.to))
        for key, scene in script.scenes.items()
        for way in scene.exits
        if key in road and way.to in road and way.sign == "towards the Walled Field"
    ]
    assert onward and all(here < there for here, there in onward)


def test_the_road_goes_on_only_past_an_obstacle_and_only_by_daylight():
    road = layout.road_through(built_in_pieces("fable").country("diggings"), 1)
    beyond = road[road.index("pony-road") + 1]
    table = go(in_town(), "diggings", "pony-road")
    with pytest.raises(Refusal, match="way"):
        go(table, "diggings", beyond)
    table.play("fill his tub", "set clock 8")
    with pytest.raises(Refusal, match="daylight"):
        go(table, "diggings", beyond)


def test_nobody_roams_in_the_middle_of_a_job():
    for line in ("travel to the Glut", "scene a quiet inn"):
        with pytest.raises(Refusal, match="between jobs"):
            Table(WELL).play(line)


def test_a_friend_can_be_visited_gives_once_and_owes_a_favour():
    table = in_town("add person Orla as friend", "visit Orla", "ask for a small loan")
    assert table.game.party.coins >= 2
    assert table.play("call in a favour", "yes").events("edge_earned")
    assert "ask for a small loan" not in table.play("go home", "visit Orla").menu


def test_a_place_that_is_lost_cannot_be_gone_to():
    with pytest.raises(Refusal, match="vow find Ys"):
        in_town("add place Ys as lost", "travel to Ys")


def test_an_ignored_aim_advances_is_put_on_the_board_and_is_checked_by_a_success():
    table = Table(WELL).play("abandon the job", "go to town")
    stage, world = table.now.stage, table.game.world
    table.game.adventures_ended, world.aims = 2, {GLOVE: 1}
    factions.advance(stage, set(atlas("fable").factions) - {GLOVE})
    jobs.post(stage)
    (job,) = [each for each in world.jobs if GLOVE in each.pitch]
    assert (world.aims[GLOVE], job.country) == (2, "coast")
    stage = Stage(table.refresh().play(f"begin {job.title}").game, table.now.content)
    factions.after_a_job(stage, success=True)
    assert table.game.world.aims[GLOVE] == 0


@pytest.mark.parametrize(("standing", "shift"), [(2, -1), (1, 0), (-2, 1)])
def test_standing_moves_prices(standing, shift):
    def prices(standing):
        table = Table(WELL).play("abandon the job")
        table.game.world.standing[STOATS] = standing
        return table.refresh().play("go to town").game.party.prices

    assert prices(standing) == {key: max(1, price + shift) for key, price in prices(0).items()}


def test_standing_slows_or_speeds_the_road_and_brings_an_ambush():
    def trip(standing):
        table = in_town()
        table.game.world.standing[GLOVE] = standing
        return go(table.refresh(), "coast")

    friendly, neutral, hostile = map(trip, (2, 0, -2))
    assert [each.game.adventure.clock for each in (friendly, neutral, hostile)] == [0, 1, 2]
    assert hostile.game.adventure.battle and GLOVE in " ".join(hostile.told)
    assert "ambushes in Godsend Reach" in shown(world_views.world(hostile.now))


def test_a_holding_is_for_sale_once_the_debt_is_paid_and_pays_at_each_return():
    table = Table(WELL).play("abandon the job", "go to town", "set coins 45")
    assert "visit the land agent" not in table.menu
    table.play("set debt 0", "visit the land agent", "buy half a pig")
    assert table.game.party.coins == 5
    before, stage = table.game.party.provisions, Stage(table.game, table.now.content)
    flow.reach_town(stage)
    assert table.game.party.provisions == before + 2


def test_no_plot_is_offered_a_third_time_within_thirty_jobs_and_twists_take_turns():
    table = Table(WELL).play("abandon the job", "go to town")
    stage, plot = table.now.stage, "rescue-the-scarecrow"
    table.game.world.jobs, twists = [], []
    for _ in range(4):
        table.game.script = jobs.take(stage, jobs.offer(stage, [plot], "fen"))
        flow.set_out(stage, table.game.script.id)
        flow.settle(stage)
        twists += {"willing", "twinned"} & set(table.game.adventure.flags)
        flow.conclude(stage, "stuffed")
    assert twists[0] == twists[2] != twists[1] == twists[3]
    assert plot not in jobs.free_plots(stage)
