"""What the generator puts at stake in a Querulents job."""

from copy import copy

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.engine.adventure import flow
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents.combat import encounters
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.checker import problems
from solo_gm.scenario.generator.assemble import generate
from solo_gm.scenario.generator.deck import Deck, record_picks
from solo_gm.scenario.generator.jobs import make_job
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.scenario.generator.snags import GUARDED
from solo_gm.tables.table import built_in_rows
from support.games import Table

PIECES = built_in_pieces("querulents")
TOWER = "hunt-the-siege-tower"


def build(seed, used=None, difficulty=Difficulty.HARD, heroes=3, plot=TOWER, pieces=PIECES):
    deck = Deck(Streams(seed), {} if used is None else used)
    job = make_job(PIECES, plot, PIECES.countries[seed % 2], deck, [])
    job.difficulty, job.heroes = difficulty, heroes
    scenario = generate(pieces, job, deck, [], {})
    record_picks(deck.used, deck.picks)
    return scenario


def test_every_snag_comes_up_in_a_sound_job():
    used, snags = {}, {f"snag/{key}" for key in PIECES.difficulty.snags}
    for seed, plot in enumerate([*PIECES.plots] * 2):
        if snags <= used.keys():
            break
        used.pop(GUARDED, None)  # or else too few finales would have a guard
        assert problems(build(seed, used, plot=plot), LEXICONS["querulents"]) == []
    assert snags - used.keys() == set()


def test_the_villain_is_an_elite_however_the_finale_goes_and_nobody_else_is():
    job = build(0, difficulty=Difficulty.FAIR, plot="heist-the-stolen-thunder")
    hardest = {k: f.grade for k, f in job.fights.items() if f.grade in ("showdown", "boss")}
    assert hardest == {"whisper": "showdown", "staff": "boss"}
    heroes = [QuerulentsHero("Isk", "bard", {})] * 3
    foes = encounters.build(heroes, encounters.Grade.SHOWDOWN, Turn(Streams(1), built_in_rows()))
    assert foes[0][1].rank == "elite"


def test_every_built_fight_has_a_ground_and_a_prize_even_at_easy():
    fights = [e for s in range(3) for e in build(s, difficulty=Difficulty.EASY).fights.values()]
    built = [each for each in fights if each.grade]
    assert all(each.ground and each.prize for each in built)
    assert {each.aim for each in built} == {None, "hold", "break-through", "stop-rite"}


def test_a_lone_hero_is_asked_for_fewer_abilities():
    def challenges(heroes):
        scenes = build(1, difficulty=Difficulty.FAIR, heroes=heroes).scenes.values()
        return sum(len(each.challenges) for each in scenes)

    assert challenges(1) < challenges(3)


def test_a_downside_that_the_scene_warns_of_raises_a_problem_and_another_does_not():
    def facing_after(ability):
        table = Table(system="querulents", scenario=TOWER, quick=False)
        table.play("Isk", "warrior", "ki", "", "", "pass")
        pieces = copy(PIECES)
        snags = {key: PIECES.difficulty.snags[key] for key in ("toll-troll", "loose-roof")}
        pieces.difficulty = PIECES.difficulty.model_copy(update={"snags": snags})
        job = next(e for s in range(30) if roofed(e := build(s, pieces=pieces)))
        table.game.script = job.model_copy(update={"meanwhile": [], "beats": []})
        table.game.adventure.scenario = job.id
        flow.enter(table.now.stage, roofed(job))
        flow.settle(table.now.stage)
        table.now.__dict__.pop("question", None)
        assert "A shout would bring it down" in table.now.stage.scene.details[-1].text
        challenge = table.play(f"get past the troll with {ability}").now.stage.challenge
        return challenge and challenge.name

    def roofed(job):
        both = ["the rockfall", "the troll"]
        scenes = job.scenes.items()
        return next((k for k, s in scenes if [each.name for each in s.challenges] == both), None)

    assert (facing_after("Power"), facing_after("Ki")) == ("the rockfall", None)
