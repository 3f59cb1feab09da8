"""Warnings of death, the worst fights, credit, and what the careful player makes of them."""

from itertools import islice

import pytest

from solo_gm.core.streams import Streams
from solo_gm.rulebooks.fable.combat import encounters
from solo_gm.rulebooks.fable.rulebook import RULES
from solo_gm.rulebooks.fable.town import debts
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.terms import Encounter, Opponent
from solo_gm.simulation.players import careful
from support.dice import loaded
from support.fable import CALM, TOWN, act, asked, commands, fight, hero, party_of
from support.games import WELL, Table
from support.jobs import jobs_in_a_row, setting_out


def hurt(stamina, **options):
    party = party_of(**options)
    party.lead.stamina.current = stamina
    return party


@pytest.mark.parametrize(("stamina", "warned"), [(9, False), (8, True)])
def test_a_fight_warns_when_a_counter_and_every_foes_blow_could_kill(stamina, warned):
    party = hurt(stamina)
    fight(party, "gobling", "gobling")  # d3 each: 3 + 3 + 3
    assert ("up to 9 damage" in asked(party).warning) is warned


@pytest.mark.parametrize(("stamina", "warned"), [(6, False), (5, True)])
def test_a_scene_warns_when_d6_could_kill_and_town_never_does(stamina, warned):
    party = hurt(stamina)
    assert bool(asked(party, CALM).warning) is warned and not asked(party, TOWN).warning


def test_foes_who_could_kill_with_the_first_blow_can_be_backed_away_from():
    party = hurt(2)
    RULES.fights.start(party, Encounter([Opponent("gobling")]), loaded())  # no die is rolled
    assert party.fight.round == 0 and "first blows could kill" in asked(party).prompt


@pytest.mark.parametrize(("grade", "damage"), [("boss", "d3"), ("desperate", "d6"), ("dire", "d6")])
def test_the_leader_of_the_worst_fights_hits_harder(grade, damage):
    encounter = Encounter([], grade=grade, leader={"name": "Hob", "weapon": "spade"})
    assert encounters.build(party_of(), encounter, loaded())[0].damage == damage


def test_the_broke_can_recover_on_credit():
    party = hurt(3, coins=9)  # 3 for the bed, and 7 for 14 STAMINA
    party.lead.luck.current = 0
    act(party, "recover on credit", place=TOWN)
    lead = party.lead
    assert (lead.stamina.current, lead.luck.current, lead.debt, party.coins) == (17, 5, 27, 9)
    assert "recover on credit" not in commands(party, TOWN)
    assert "recover on credit" not in commands(hurt(3, coins=10), TOWN) + commands(hurt(3), CALM)


@pytest.mark.parametrize(("debt", "left"), [(24, 10), (25, 5)])
def test_a_debt_of_25_brings_the_bailiffs_at_once(debt, left):
    party = party_of(hero(), coins=10)
    party.lead.debt = debt
    debts.call_in(party, loaded())
    assert party.coins == left and party.lead.debt == debt - (10 - left)


def test_the_next_job_obeys_set_difficulty():
    table = Table(scenario="delve", difficulty=Difficulty.EASY)
    assert "snag-" not in table.game.script.model_dump_json()
    table.play("set difficulty hard", "abandon the job", "1")
    table.play(f"begin {table.game.world.jobs[0].title}")
    assert "snag-" in table.game.script.model_dump_json()


@pytest.mark.parametrize(("clock", "choice"), [(0, "wait it out"), (7, "frighten it off")])
def test_the_careful_player_takes_the_slow_sure_way_only_with_time_to_spare(clock, choice):
    slow = '[[scenes.well.challenges.approaches]]\ndo = "wait it out"\ntime = 1\nend = "wet"\n\n'
    text = WELL.replace("[fights.gobling]", f"{slow}[fights.gobling]").replace("= 4", "= 8")
    table = Table(text.replace('fight = "gobling" }', 'fight = "gobling", time = 6 }'))
    game = table.play("go down the rope").game
    game.script, game.adventure.clock = table.now.stage.scenario, clock
    game.party.lead.luck.current, game.party.lead.special_skills = 0, {}
    assert careful(table.now.stage, table.now.question, Streams(1)).label == choice


def test_jobs_in_a_row_all_end_at_hard():
    game, played = setting_out("fable", 3, difficulty=Difficulty.HARD)
    assert all(job.ending for job in islice(jobs_in_a_row(game, played, careful, Streams(3)), 4))


@pytest.mark.parametrize(("stamina", "rating"), [(17, "an easy"), (5, "a fair"), (3, "a deadly")])
def test_a_built_fight_is_rated_for_the_heroes_as_they_are(stamina, rating):
    """A skirmish costs a fifth of 17 STAMINA: 20% of 17, 68% of 5 and 113% of 3."""
    assert RULES.fights.rating(hurt(stamina), Encounter([], grade="skirmish")) == rating


def test_surrender_comes_on_to_the_menu_with_the_warning():
    text = WELL.replace('take = "lantern" }', 'take = "lantern", fight = "gobling" }')
    table = Table(text).play("take the lantern")
    assert "surrender" not in table.menu and "surrender" in table.play("set stamina 5").menu
