"""The player's own tables in play."""

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.verifying import verify
from solo_gm.commands.replies import answer
from solo_gm.core.streams import Streams
from solo_gm.engine.player_tools import feeds
from solo_gm.narration import layout
from solo_gm.repl.completion import completions
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.checker import problems
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, campaign

NAMES = [f"Zy{a}{b}" for a in "abcdefgh" for b in "klmnprst"]
TABLES = f"""
[omens]
name = "Omens of the Road"
rows = ["A {{birds}} flies backwards"]
[birds]
name = "Birds"
rows = ["rook"]
[folk]
name = "Folk"
rows = {NAMES}
[haunts]
name = "Haunts"
rows = ["Ruined <b> tower, with a bell", "Gallows Oak", "A dry well"]
"""


@pytest.fixture
def library(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables/mine.toml").write_text(TABLES)
    return home / "tables/mine.toml"


def told(game, line):
    return layout.text(answer(game, line).lines)


def test_a_roll_is_journalled_and_outlives_an_edit_or_the_table_itself(tmp_path, library):
    with campaign(tmp_path / "c.sqlite") as game:
        assert "omens: d1, Omens of the Road" in told(game, "tables road")
        assert ("roll on omens", 10) in completions(game, "roll on om")
        assert "A rook flies backwards" in told(game, "roll on the omens of the road table")
        library.write_text(TABLES.replace("rook", "heron"))
        assert "A heron flies" in told(game, "roll omens")
        library.unlink()
        assert "A heron flies" in told(game, "roll omens")
        assert not answer(game, "roll birds").ok
    with Campaign.open(tmp_path / "c.sqlite") as game:
        assert "rook" in told(game, "find rook")
        assert game.head.number == 3 and verify(game).difference is None


def take_a_job(game, *settings):
    assert all(answer(game, line).ok for line in (*settings, "abandon the job", "1"))
    job = game.now.game.world.jobs[0]
    assert answer(game, f"begin {job.title}").ok
    return game.now.game.script


@pytest.mark.parametrize("system", SYSTEMS)
def test_tables_feed_the_gm_in_place_of_its_own(tmp_path, library, system):
    with campaign(tmp_path / "c.sqlite", system) as game:
        lines = [f"set {each} only" for each in ("names to folk", "places to haunts")]
        script = take_a_job(game, *lines, "set complications to omens only")
        library.unlink()
        assert sum(name.split()[0] in NAMES for name in script.cast) > len(script.cast) / 2
        haunts = {"The ruined (b) tower", "Gallows Oak", "The dry well"}
        assert haunts & {scene.name for scene in script.scenes.values()}
        assert problems(script, LEXICONS[system]) == []
        story, whim = "", Streams(1)
        while game.now.game.adventures_ended < 2:
            story += told(game, careful(game.now.stage, game.now.question, whim).command)
        assert "A rook flies backwards" in story
        assert verify(game).difference is None


def test_beside_the_gms_own_both_come_up_and_off_ends_it(tmp_path, library):
    with campaign(tmp_path / "c.sqlite") as game:
        cast = [name for _ in range(3) for name in take_a_job(game, "set names to folk").cast]
        assert {name.split()[0] in NAMES for name in cast} == {True, False}
        assert answer(game, "set names off").ok and not game.now.game.feeds


DECKS = """
[cards]
name = "Cards"
replacement = false
rows = ["Ace", "Two", "Three"]
[hand]
name = "Hand"
rows = ["{cards} and {cards}"]
[verbs]
name = "Verbs"
rows = ["Haul", "Mend"]
[salt-and-pepper]
name = "Salt and Pepper"
rows = ["Sneeze"]
"""


@pytest.fixture
def decks(tmp_path, library):
    library.with_name("decks.toml").write_text(DECKS)
    with campaign(tmp_path / "c.sqlite") as game:
        yield game


def results(game, *lines):
    events = [event for line in lines for event in answer(game, line).events]
    return [event["text"] for event in events if event["type"] == "table_rolled"]


def test_a_table_without_replacement_gives_each_row_once_across_sittings(tmp_path, library):
    library.with_name("decks.toml").write_text(DECKS)
    with campaign(tmp_path / "c.sqlite") as game:
        cards = results(game, "roll on hand")[0].split(" and ")
    with Campaign.open(tmp_path / "c.sqlite") as game:
        assert "the last one left" in told(game, "roll on cards")
        assert answer(game, "undo").ok and len(game.now.game.drawn["cards"]) == 2
        assert sorted(cards + results(game, "roll cards")) == ["Ace", "Three", "Two"]
        assert "Cards had run out" in told(game, "roll on cards")
        assert verify(game).difference is None


def test_any_table_can_be_drawn_from_and_shuffled(decks):
    assert sorted(
        results(
            decks,
            "draw 20 from folk",
            "draw 20 from folk",
            "draw 20 from folk",
            "draw four from the folk table",
        )
    ) == sorted(NAMES)
    assert "leaving 1" in told(decks, "draw from verbs")
    assert "Every row of Folk" in told(decks, "shuffle the folk")
    assert list(decks.now.game.drawn) == ["verbs"]
    assert "Nothing has been drawn" in told(decks, "shuffle folk")
    assert answer(decks, "shuffle").ok and decks.now.game.drawn == {}
    assert verify(decks).difference is None


def test_two_rolls_are_told_as_a_pair_of_different_words(decks):
    for line in ["roll on verbs twice", "roll twice on the verbs table"] * 3:
        assert told(decks, line).splitlines()[-1] in ("Haul / Mend", "Mend / Haul")
    assert "rook / Sneeze" in told(decks, "roll on birds and salt-and-pepper").replace("R", "r")
    assert results(decks, "roll on salt and pepper twice") == ["Sneeze", "Sneeze"]
    assert 'no table "owls"' in told(decks, "roll on birds and owls")
    assert "from 1 to 20" in told(decks, "roll on birds and verbs 11 times")
    assert decks.now.game.drawn == {}


@pytest.mark.parametrize("line", ["shuffle forward", "draw my sword", "shuffle my feet"])
def test_other_drawing_and_shuffling_is_not_for_a_table(decks, line):
    assert "table" not in told(decks, line)


def test_a_long_table_is_kept_rolled_and_drawn_from_like_any_other(decks, library):
    rows = ", ".join(f'{{ roll = "{2 * n + 1}-{2 * n + 2}", text = "n{n}" }}' for n in range(1000))
    library.with_name("long.toml").write_text(f'[long]\nname = "Long"\nrows = [{rows}]')
    for line in ("roll on long", "draw from long"):
        [event] = answer(decks, line).events
        assert (event["dice"], event["text"]) == ("d2000", f"n{(event['roll'] - 1) // 2}")
    assert verify(decks).difference is None


@pytest.mark.parametrize(
    ("row", "name"),
    [("Dr. Vane", "Dr. Vane"), ("Capt. Reed, a liar", "Capt. Reed"), ("Ann. A smith", "Ann")],
)
def test_the_stop_of_an_abbreviation_does_not_end_a_name(decks, library, row, name):
    library.write_text(f'[folk]\nname = "Folk"\nrows = ["{row}"]')
    assert answer(decks, "set names to folk only").ok
    assert feeds.names(decks.now.stage)("she") == name


def test_a_place_keeps_its_saint(decks, library):
    library.write_text('[haunts]\nname = "Haunts"\nrows = ["St. Agnes Well"]')
    assert answer(decks, "set places to haunts").ok
    assert "St. Agnes Well" in str(feeds.places(decks.now.stage))


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("roll 4dF for the weather", [("4dF", "")]),
        ("2d6!", [("2d6!", "")]),
        ("/r 2#d6 # rats", [("d6", "rats"), ("d6", "rats")]),
        ("I roll (2d6+6)*5, d20+5 adv", [("(2d6+6)*5", ""), ("d20+5 adv", "")]),
    ],
)
def test_dice_are_rolled_in_play_as_in_the_shell(decks, line, rolls):
    assert [(e["expression"], e["label"]) for e in answer(decks, line).events] == rolls


def test_the_odds_of_a_pass_and_of_successes(decks):
    assert "9 in 20" in told(decks, "odds d100<=45")
    assert "1 in 9" in told(decks, "odds 2d6>=5 against 2")
