import pytest

from solo_gm.core.errors import Refusal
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


def test_the_player_names_the_hero_and_picks_skills_and_a_weapon():
    table = Table(WELL, quick=False).play("Old Mag", "Sneak, climb and swim", "bow")
    hero = table.game.party.heroes[0]
    assert (hero.name, hero.weapons) == ("Old Mag", ["bow"])
    assert list(hero.special_skills) == ["sneak", "climb", "swim"]
    assert table.game.phase == "town"


def test_a_misspelt_skill_gets_a_mend():
    with pytest.raises(Refusal, match='Did you mean "sneak"'):
        Table(WELL, quick=False).play("", "sneek")
