import pytest

from solo_gm.core.errors import Refusal
from solo_gm.rulebooks.fable.grammar import skill_names
from solo_gm.rulebooks.fable.heroes.debt_reason import as_a_reason
from support.games import WELL, Table


def test_scores_span_the_books_ranges():
    parties = [Table(WELL, seed=seed).game.party for seed in range(80)]
    heroes = [party.heroes[0] for party in parties]
    assert {hero.skill for hero in heroes} == set(range(5, 11))
    assert {hero.luck.initial for hero in heroes} == set(range(5, 11))
    assert {hero.stamina.initial for hero in heroes} == set(range(15, 21))
    assert {party.provisions for party in parties} == {1, 2, 3}
    for hero in heroes:
        assert hero.debt == hero.stamina.initial
        assert sum(score.initial for score in hero.special_skills.values()) == hero.skill
        assert hero.xp_threshold == 2 * hero.skill + hero.luck.initial


def test_the_player_names_the_hero_the_skills_the_creditor_and_the_reason():
    table = Table(WELL, quick=False).play("Old Mag", "bow", "Lockpicking, eel wrangling")
    table.play("swim", "Aunt Bile", "a goat.")
    hero = table.game.party.heroes[0]
    assert (hero.name, hero.weapons) == ("Old Mag", ["bow"])
    suits = {name: skill.suits for name, skill in hero.special_skills.items()}
    assert suits == {"lockpicking": "tinker", "eel wrangling": "swim"}
    assert (hero.creditor, hero.debt_reason) == ("Aunt Bile", "for a goat")
    assert table.play("pass").game.phase == "town"


@pytest.mark.parametrize(
    "typed",
    [
        "sneak 3, climb 2, magic 2",
        "Sneak: 3; Climb (2); MAGIC=2",
        "3 sneak, 2 climb and 2 magic",
        "sneak 3 climb 2 magic 2",
        "sneak, climb, and magic",
        "sneak climb magic",
        "sneak 3, climb, magic,",
    ],
)
def test_skills_as_people_type_them(typed):
    read = {each.name: each.points for each in skill_names.read(typed, 7)}
    assert read == {"sneak": 3, "climb": 2, "magic": 2}


@pytest.mark.parametrize(
    "typed",
    ["", "sneak 8", "sneak 6", "sneak 7, climb", "sneak 0, climb", "luck", "a, b, a", "x" * 31],
)
def test_skills_that_do_not_add_up_are_refused(typed):
    with pytest.raises(Refusal):
        skill_names.read(typed, 7)


@pytest.mark.parametrize(
    ("name", "suits"),
    [
        *(("archery", "bow"), ("gnoll slaying", "gnoll"), ("sorcery", "magic")),
        *(("fighting", ""), ("everything", ""), ("lawn bowls", ""), ("sneak climbing", "")),
    ],
)
def test_a_name_suits_one_narrow_thing_or_is_asked_about(name, suits):
    assert skill_names.suited_to(name) == suits


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("a goat", "for a goat"),
        ("For a goat.", "for a goat"),
        ("to buy a goat", "to buy a goat"),
        (
            "I had to bury my father.",
            "with the explanation 'I had to bury my father'",
        ),
        ("because i fell", "with the explanation 'because i fell'"),
        ("the horse died", "with the explanation 'the horse died'"),
    ],
)
def test_the_reason_for_a_debt_may_be_a_phrase_or_a_sentence(typed, told):
    assert as_a_reason(typed) == told
