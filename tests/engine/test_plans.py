"""Rulings on the player's own plans."""

from fractions import Fraction

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.parser.readings import AskBack
from support.games import WELL, Table
from support.obstacles import ObstacleAt, Typist, standing_at
from support.yard import yard

# 9 or more on two dice, and on the best two of three.
PLAIN, ADVANTAGE = Fraction(10, 36), Fraction(113, 216)


def at_the_dog(*before, system="fable"):
    table = yard(system).play(*before, "go to the yard")
    return table.play("set dice manual") if system == "fable" else table


def chance(table):
    return table.now.question.menu[0].risk.chance


def here(table):
    return {each["name"]: each["kind"] for each in table.now.public()["here"]}


def test_a_ruling_spends_nothing_until_it_is_agreed_to():
    table = at_the_dog("take the ladder")
    before = table.game
    table.play("I vault the dog with the ladder")
    assert table.now.ruling() == {
        "aim": "pass",
        "approach": "climb",
        "target": "the dog",
        "means": ["the ladder"],
        "chance": float(ADVANTAGE),
    }
    assert "the ladder" in table.now.question.prompt and "Dusk +1" in table.now.question.prompt
    assert table.play("no").game == before and table.now.ruling() is None


def test_a_sound_plan_passes_the_obstacle_and_sets_what_the_plot_needs():
    table = at_the_dog()
    assert here(table)["the dog"] == "obstacle" and chance(table.play("plan climb")) == PLAIN
    [settled] = table.play("yes", "4 5").events("plan_settled")
    assert settled["passed"] and settled["changes"] == ["passed: the dog"]
    assert "the dog" not in here(table) and "go indoors" in table.menu


def test_a_failure_costs_what_was_stated_and_closes_that_approach():
    table = at_the_dog("take the ladder").play("plan climb with the ladder", "yes", "1 1 1")
    [settled] = table.events("plan_settled")
    assert settled["changes"] == ["closed: climb", "lost: the ladder", "clock: +1"]
    assert table.game.adventure.clock == 1 and here(table)["the dog"] == "obstacle"
    with pytest.raises(Refusal, match="had its chance"):
        table.play("plan climb")


def test_a_weak_spot_gives_advantage_and_the_right_thing_needs_no_roll():
    assert chance(at_the_dog().play("creep past the dog")) == ADVANTAGE
    table = at_the_dog("take the bone").play("throw the bone to the dog", "yes")
    assert table.events("plan_settled")[0]["changes"] == ["passed: the dog", "used up: the bone"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("befriend the dog", "loved before"),
        ("swim past the dog", "nothing here to swim in"),
        ("plan lie", "needs somebody who can follow it"),
    ],
)
def test_a_bad_plan_is_refused_with_a_reason_from_the_world(line, reason):
    with pytest.raises(Refusal, match=reason):
        at_the_dog().play(line)


def test_an_authored_deed_that_matches_is_used_first():
    table = at_the_dog().play("plan dash")
    assert "outrun the dog" in table.now.question.prompt
    assert table.play("yes", "6 6").told == ["You outrun it."]
    assert table.events("plan_settled")[0]["passed"]


def test_the_gm_asks_how_and_one_word_answers():
    typist = Typist(at_the_dog("take the ladder").now)
    asked = typist.type("do something clever with the ladder")
    assert isinstance(asked, AskBack) and str(asked) == "How?"
    assert not any("charm" in each for each in typist.context.readings)
    for command in typist.context.readings:
        assert Typist(typist.now).type(command).command.startswith(command.partition(" with")[0])
    typist.type("tinker")
    assert typist.now.ruling()["means"] == ["the ladder"]


def test_a_plan_cannot_count_on_what_the_heroes_lack():
    with pytest.raises(AskBack, match='no "rope"'):
        at_the_dog().play("I swing over the dog on my rope")


def test_in_querulents_a_plan_takes_the_ability_that_suits_it_with_its_downside():
    table = at_the_dog(system="querulents").play("plan force")
    assert table.now.ruling()["chance"] is None
    [used] = table.play("yes").events("ability_used")
    assert (used["ability"], used["downside"]) == ("Power", "noise")
    assert table.game.adventure.downsides == ["noise"] and "past" in table.game.adventure.flags


def test_in_querulents_one_advantage_earns_a_head_start_and_two_spare_the_ability():
    table = at_the_dog(system="querulents").play("plan sneak", "yes")
    assert table.events("ability_used") and table.game.party.edge
    table = at_the_dog("wear the hat", system="querulents").play("plan sneak with the hat", "yes")
    assert not table.events("ability_used") and "past" in table.game.adventure.flags


def test_an_adventure_with_no_tags_takes_plans():
    untagged = "\n".join(
        line
        for line in WELL.splitlines()
        if not line.startswith(("kind", "traits", "weak", "proof", "passed", "failed", "approach "))
    )
    table = Table(untagged)
    while table.game.adventure.facing is None:
        table.play(next(each for each in reversed(table.menu) if each.startswith("go")))
    table.play("set dice manual", "plan tinker", "yes", "6 6")
    assert table.events("plan_settled")[0]["passed"] and table.game.adventure.ending == "wet"


def caster_at(name):
    typist = Typist(standing_at(ObstacleAt.named(name)))
    caster = Table(quick=False).play("Maud", "bow", "hedge wizard", "", "").game.party.lead
    typist.now.game.party.heroes[0] = caster
    return typist


def test_a_spell_works_on_whatever_fits_what_the_book_says():
    typist = caster_at("fable/fen/eel-road/0")
    assert isinstance(typist.type("cast NAP on the eels"), Refusal)  # it sleeps one enemy
    typist = caster_at("fable/fen/old-contrary/0")
    typist.type("cast ZIP")
    assert typist.now.game.adventure.facing is None


def test_a_stunt_can_fell_the_foe_that_it_names():
    thing = 'things = [{ name = "the anvil", look = "Black.", traits = "heavy" }]\ndeeds = ['
    text = WELL.replace("deeds = [", thing).replace(
        'take = "lantern" }', 'take = "lantern", fight = "gobling" }'
    )
    table = Table(text).play("take the lantern", "set dice manual")
    table.play("plan force the gobling with the anvil", "try it", "6 6 6", "6")
    assert table.events("foe_overcome") and table.game.adventure.ending == "wet"
