"""Errands in town, words said to a foe, and a clear choice whose only rival is colour."""

import pytest

from solo_gm.campaign.position import Position
from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.parser import deciding
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.weighing import NEVER, Guess
from support.games import Table, move


@pytest.fixture(scope="module")
def town():
    table = Table(scenario="the-salt-stair").play("abandon the job", "go to Nether Scrape")
    table.play("vow find my brother Tobin")
    table.game.party.coins = 9
    table.game.party.heroes[0].luck.current -= 3
    return Position(table.now.content, table.game, {})


@pytest.fixture(scope="module")
def fight():
    return Table(system="querulents", scenario="the-goblin-toll").play("go north to the bridge").now


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Innkeeper, a room for the night, please", "rest at the inn"),
        ("I'm off to bed", "rest at the inn"),
        ("Here are five coins towards what I owe", "pay the debt 5"),
        ("I pay her the three coins", "pay the debt 3"),
        ("I ask around the tavern for any gossip", "listen to rumours"),
    ],
)
def test_an_errand_is_run_without_a_question(town, line, command):
    assert move(town, line).command == command


@pytest.mark.parametrize("line", ["In the morning I follow my lead", "I go looking for Tobin"])
def test_a_lead_is_followed(town, line):
    assert move(town, line).action.target == town.game.world.leads[0].vow


@pytest.mark.parametrize("line", ["I don't need a room for the night", "How much is a bed?"])
def test_a_bed_is_not_bought_by_a_denial_or_a_question(town, line):
    try:
        command = move(town, line).command
    except Refusal:
        command = ""
    assert command != "rest at the inn"


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Put down the spear, friend, and we can both walk away from this", ActionKind.PLAN),
        ("Run away while you can", ActionKind.PLAN),
        ("Flee, cowards!", ActionKind.PLAN),
        ("Walk away now and nobody gets hurt", ActionKind.PLAN),
        ("Run for it!", ActionKind.FLEE),
        ("So long, fools! I run for it", ActionKind.FLEE),
    ],
)
def test_what_a_foe_is_told_to_do_is_not_the_heros_move(fight, line, kind):
    assert move(fight, line).action.kind is kind


def test_a_clear_choice_is_played_only_if_no_other_move_rivals_it(town):
    first, second = (Reading.of(each) for each in town.question.menu[:2])
    best = (0.7, Guess(("offer", "offer buy"), {}, lambda: first, NEVER, clear=True))
    colour = (0.3, Guess(("idea", "prose"), {}, lambda: second, NEVER))
    other = (0.3, Guess(("offer", "offer go"), {}, lambda: second, NEVER))
    assert deciding.decide([best, colour]) == first
    with pytest.raises(AskBack):
        deciding.decide([best, other])
