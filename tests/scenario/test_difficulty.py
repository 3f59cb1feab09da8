"""What a difficulty adds to a generated job: snags, a guarded finale, haste and perilous camps."""

from copy import copy
from itertools import pairwise

import pytest

from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.checker import problems
from solo_gm.scenario.generator.assemble import generate
from solo_gm.scenario.generator.brief import Figure, Visit
from solo_gm.scenario.generator.deck import Deck, record_picks
from solo_gm.scenario.generator.filling import slots_in
from solo_gm.scenario.generator.jobs import make_job
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.scenario.generator.snags import GUARDED

PIECES = built_in_pieces("fable")
TOOTH = "delve-the-bad-tooth"  # a clock of 8 at a pace of 3, and a finale in "quick"


def build(difficulty=Difficulty.FAIR, plot=TOOTH, only=None, seed=0, used=None, **brief):
    """The job, with no snag but the one that is named, if any is."""
    pieces, used = copy(PIECES), {} if used is None else used
    if only is not None:
        snags = {key: each for key, each in PIECES.difficulty.snags.items() if key == only}
        pieces.difficulty = PIECES.difficulty.model_copy(update={"snags": snags})
    deck = Deck(Streams(seed), used)
    job = make_job(pieces, plot, brief.pop("country", "fen"), deck, [])
    vars(job).update(difficulty=difficulty, **brief)
    scenario = generate(pieces, job, deck, [], {})
    record_picks(used, deck.picks)
    return scenario


def challenges(scenario, words):
    every = (each for scene in scenario.scenes.values() for each in scene.challenges)
    return [each for each in every if words in " ".join(each.text.split())]


def finale(scenario):
    return next(each for each in scenario.scenes["quick"].challenges if each.hard)


def test_every_plot_is_sound_with_snags_and_every_snag_comes_up():
    used, countries = {}, PIECES.countries
    snags = {f"snag/{key}" for key in PIECES.difficulty.snags}
    # There are more snags than one round of the plots can hold.
    for seed, plot in enumerate([*PIECES.plots] * 3):
        if seed >= len(PIECES.plots) and snags <= used.keys():
            break
        used.pop(GUARDED, None)  # or else too few finales would have a guard
        difficulty = (Difficulty.FAIR, Difficulty.HARD)[seed % 2]
        country, level = countries[seed % len(countries)], 1 + seed % 9
        scenario = build(difficulty, plot, seed=seed, used=used, country=country, level=level)
        assert problems(scenario, LEXICONS["fable"]) == [], plot
        assert not slots_in(scenario.model_dump())
    assert snags - used.keys() == set()


def test_an_easy_job_is_as_its_pieces_were_written():
    scenario = build(Difficulty.EASY)
    assert "snag-" not in scenario.model_dump_json() and not finale(scenario).handicaps
    assert scenario.clock.pace == 3 and scenario.fights["boss"].grade == "boss"


@pytest.mark.parametrize(
    ("difficulty", "level", "late", "grade"),
    [("fair", 1, 5, "boss"), ("fair", 5, 4, "desperate"), ("hard", 1, 3, "desperate")],
)
def test_the_clock_and_the_last_fight_go_by_difficulty_and_level(difficulty, level, late, grade):
    scenario = build(Difficulty(difficulty), only="", level=level)
    assert (scenario.clock.pace, scenario.fights["boss"].grade) == (2, "dire")
    assert scenario.fights["remnant"].grade == grade  # the easier fight that a clue opens
    assert finale(scenario).handicaps[0].when == [f"clock >= {late}"]
    assert any(f"Wedges {late}" in mark.tip for mark in scenario.clock.marks if mark.at == 1)
    assert any(f"Wedges {late}" in goal.text for goal in scenario.goals)


def test_the_terms_are_a_tip_only_once_in_a_campaign_and_always_a_goal():
    used = {}
    jobs = [build(only="", used=used) for _ in range(2)]
    assert [any("Wedges 5" in m.tip for m in job.clock.marks) for job in jobs] == [True, False]
    assert any("Wedges 5" in goal.text for goal in jobs[1].goals)


def test_a_party_is_late_sooner_than_a_lone_hero():
    assert finale(build(only="", heroes=3)).handicaps[0].when == ["clock >= 3"]


def test_a_test_of_the_finale_wants_its_own_clue_and_a_rumour_is_none():
    wanted = {tuple(h.tests): h.when for h in finale(build(only="")).handicaps if h.tests}
    assert wanted == {("intimidate",): ["not deserted"], ("tinker",): ["not unannounced"]}


def test_a_failure_in_a_key_scene_and_a_flight_take_time():
    scenario = build(only="")
    by_test = {deed.test: deed.failure for deed in finale(scenario).approaches if deed.test}
    assert (by_test["tinker"].time, by_test["intimidate"].time) == (1, 0)  # that one is a fight
    assert scenario.fights["boss"].fled.time == 1


def test_every_failure_at_a_snag_leads_to_its_problem_and_says_so():
    scenario = build(only="newsboy")
    [obstacle], [problem] = (challenges(scenario, w) for w in ("A newsboy is", "MAKES HASH"))
    failures = [obstacle.failed, *(deed.failure for deed in obstacle.approaches if deed.test)]
    assert all(problem.when[0] in each.set and each.threat == "gossip" for each in failures)
    assert problem.when[0] not in obstacle.passed.set
    assert problem.failed.set in [each.when for each in finale(scenario).handicaps]


def test_a_snag_can_slow_or_bar_preparing_and_leave_one_way():
    [slow] = challenges(build(only="inspector"), "An Inspector of")
    assert slow.preparations and all(each.time for each in slow.preparations)
    [narrow] = challenges(build(only="pilgrims"), "Three hundred pilgrims")
    shut = "not snag-pilgrims-met-here"
    assert narrow.preparations and all(shut in each.when for each in narrow.preparations)
    assert [shut in deed.when for deed in narrow.approaches if deed.test].count(False) == 1


def test_the_last_snag_stands_just_before_the_finale_and_never_ends_the_job():
    jobs = (build(plot="rescue-the-scarecrow", only="duellist", seed=seed) for seed in range(20))
    scenario = next(each for each in jobs if challenges(each, "Madame Quince"))
    last, after = scenario.scenes["stile"].challenges[:2]
    assert last.name == "Madame Quince" and after.hard and last.when == after.when == ["freed"]
    fight = scenario.fights[last.failed.fight]
    assert not (fight.lost.end or fight.fled.go)
    assert fight.lost.set == fight.fled.set == after.handicaps[-1].when


def test_some_finales_have_a_guard_but_never_two_running():
    used = {}
    jobs = (build(only="duellist", seed=seed, used=used) for seed in range(16))
    guarded = [bool(challenges(each, "Madame Quince")) for each in jobs]
    assert any(guarded) and not any(map(all, pairwise(guarded)))


def test_the_guard_of_a_vows_finale_is_the_adversarys():
    def job(seed):
        deck = Deck(Streams(seed), {})
        cast = {"adversary": Figure("Ida Crake", "she"), "subject": Figure("Tam")}
        brief = make_job(PIECES, "find-finale", "fen", deck, [], cast)
        brief.difficulty = Difficulty.FAIR
        return generate(PIECES, brief, deck, [], {})

    guards = (each for seed in range(8) for each in challenges(job(seed), "Ida Crake"))
    assert any(each.failed and "snag-" in (each.failed.fight or "") for each in guards)


def test_no_guard_gives_away_a_hidden_villain():
    jobs = (build(plot="hunt-the-black-dog", only="duellist", seed=seed) for seed in range(8))
    assert not any(challenges(each, "Madame Quince") for each in jobs)


@pytest.mark.parametrize("system", LEXICONS)
def test_a_guard_is_the_villains_own_and_no_boss_and_can_be_passed_without_a_fight(system):
    snags = built_in_pieces(system).difficulty.snags.values()
    guards = [each for each in snags if each.kind == "last" and each.fights]
    assert len({tuple(each.problem["text"].split()[:4]) for each in guards}) == len(guards) > 0
    for guard in guards:
        assert "<villain>" in guard.problem["text"]
        assert {each["grade"] for each in guard.fights.values()} == {"ordinary"}
        assert "fight" not in guard.problem["passed"]
        assert any("test" in each for each in guard.problem["approaches"])


def test_a_way_out_costs_the_famous_more_but_a_payment_on_account_does_not():
    def price(snag, words, level):
        [problem] = challenges(build(only=snag, level=level), words)
        return next(deed.price["coins"] for deed in problem.approaches if deed.price)

    assert [price("newsboy", "MAKES HASH", level) for level in (4, 5, 8)] == [3, 6, 9]
    assert price("collectors", "Mr Lift", 8) == 3


def test_a_camp_is_perilous_except_where_it_is_quiet():
    scenario, sites = build(only=""), PIECES.country("fen").sites
    for key, scene in (pair for pair in scenario.scenes.items() if pair[1].wayside):
        safe = sites[key]["kind"] in ("quiet", "secret") and "prowlers" not in sites[key]
        assert not scene.prowlers if safe else scenario.fights[scene.prowlers].prowls == 2


def test_a_site_that_is_as_the_heroes_left_it_gets_no_snag():
    scenario = build(visits={key: Visit() for key in PIECES.country("fen").sites})
    assert not any("snag-" in s.model_dump_json() for s in scenario.scenes.values() if s.wayside)


def test_a_finale_names_the_preparation_that_is_still_to_be_made():
    scenes = build(plot="rescue-the-sleeper").scenes.values()
    last = next(each for scene in scenes for each in scene.challenges if each.hard)
    assert "you have yet to sing two verses" in [each.name for each in last.handicaps]
