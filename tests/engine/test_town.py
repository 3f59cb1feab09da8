import pytest

from solo_gm.commands.replies import answer, greeting
from solo_gm.core.errors import Refusal
from solo_gm.narration import layout
from solo_gm.simulation.players import careful, reckless
from support.games import WELL, Table, campaign, content, play_out

WIN = ("take the lantern", "go down", "frighten it off with luck")
CASTER = ("", "", "magic", "", "", "pass")
ZIP = '[[scenes.well.challenges.approaches]]\ndo = "get you past"\nspell = "zip"\nend = "wet"\n'
GAP = WELL.replace("[fights.gobling]", f"{ZIP}[fights.gobling]")


def test_a_stall_folds_its_wares_away_and_they_can_still_be_bought_by_name():
    table = Table(WELL).play(*WIN, "go to town")
    table.game.party.coins = 9
    table.play("note rich")
    assert table.game.phase == "town"
    assert not [label for label in table.menu if label.startswith("buy a")]
    table.play("buy tools", "visit the yard")
    assert table.game.party.pack == {"tools": 1}
    assert table.menu[-1] == "leave the yard"


def test_a_successor_takes_up_the_same_world_and_inherits_nothing():
    table = Table(WELL, quick=False).play(*CASTER, "set xp quests off", *WIN, "go to town")
    old = table.game.party.heroes[0]
    old.stamina.current, table.game.party.coins = 1, 9
    table.play("set dice manual", "cast bls", "yes", "6", "set dice auto", "Heir", "", "", "", "")
    party = table.game.party
    assert ([hero.name for hero in party.heroes], party.coins) == (["Heir"], 0)
    assert (party.graves, table.game.played) == ([old.name], ["the-well"])
    assert (party.settings["xp quests"], table.game.phase) == ("off", "town")


def test_a_spell_does_the_deed_that_waits_for_it_and_the_menu_never_names_it():
    table = Table(GAP, quick=False).play(*CASTER, "go down")
    assert table.now.question.forms[0].note == "one might get you past"
    assert table.play("I cast ZIP").game.adventure.ending == "wet"


def test_spells_can_be_studied_on_resuming_and_not_in_play(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL, quick=False) as game:
        for line in CASTER:
            answer(game, line)
        assert "FLZ" in layout.text(answer(game, "spells").lines)
        answer(game, "go down")
        for line in ("spells", "recap", "help", "sheet", "cast", "cast flx", "odds"):
            assert "FLZ" not in layout.text(answer(game, line).lines).upper()
        assert "FLZ" in layout.text(greeting(game).lines)


def test_set_names_what_can_be_set():
    with pytest.raises(Refusal, match=r"dice auto\|manual \(now auto\)"):
        Table(WELL).play("set dice loaded")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("odds", "113 in 216"),
        ("odds 9", "5 in 18"),
        ("odds 2d3 x 10 against 50", "1 in 3"),
        ("odds gnoll", "%"),
    ],
)
def test_odds_are_exact(tmp_path, line, shown):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        answer(game, "go down")
        assert shown in layout.text(answer(game, line).lines)


def test_care_is_much_safer_than_attacking_everything_in_the_first_adventure():
    base = content("fable")
    alive = {
        player: sum(bool(play_out(base, seed, player).party.living) for seed in range(40))
        for player in (careful, reckless)
    }
    assert alive[careful] >= 32
    assert alive[reckless] <= 26
