import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import IN_VIEW, answer, greeting
from solo_gm.narration import layout
from support.games import SYSTEMS, WELL, campaign, random_commands
from support.sweeps import sized

REFUSED = [
    "xyzzy",
    "attack nobody 3",
    "go sideways",
    "99",
    "eat the moon",
    "roll 0d0",
    "ask",
    "note",
]
SHOWING = [
    "choices",
    "rules",
    "hint",
    "help all",
    "look",
    "sheet",
    "i",
    "map",
    "quests",
    "why",
    "recap",
    "help",
    "quit",
]


@pytest.mark.parametrize("system", SYSTEMS)
def test_refusing_or_showing_changes_nothing_at_any_point_of_a_game(tmp_path, system):
    with campaign(tmp_path / "c.sqlite", system, seed=4) as game:
        for command in random_commands(system, 4, sized(30, 60)):
            head, before = game.head, game.now.public()
            counters = dict(game.now.game.streams.counters)
            # When a successor is being named, any words at all are an answer.
            for line in [] if game.now.question.free else REFUSED:
                reply = answer(game, line)
                assert not reply.ok and not reply.events
                assert game.context.doubt or game.context.since_menu <= IN_VIEW + 2
            assert all(answer(game, line).ok for line in SHOWING)
            assert game.journal.head().id == head.id
            assert (game.now.public(), game.now.game.streams.counters) == (before, counters)
            assert answer(game, command).understood == command


@pytest.mark.parametrize("system", SYSTEMS)
def test_reopening_between_every_two_lines_gives_the_same_game(tmp_path, system):
    commands = random_commands(system, 2, sized(50, 120), quick=False)
    with campaign(tmp_path / "a.sqlite", system, seed=2, quick=False) as game:
        straight = [answer(game, command) for command in commands]
    campaign(tmp_path / "b.sqlite", system, seed=2, quick=False).journal.close()
    for command, expected in zip(commands, straight, strict=True):
        with Campaign.open(tmp_path / "b.sqlite") as game:
            assert greeting(game).lines
            assert answer(game, command) == expected


def test_undo_restores_the_dice_and_redo_the_turn(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        answer(game, "down")
        first = answer(game, "frighten")
        assert answer(game, "undo").ok and game.head.number == 1
        assert answer(game, "redo").ok and game.head.events == first.events
        answer(game, "undo")
        assert answer(game, "frighten") == first


def test_ironman_allows_no_undo(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL, ironman=True) as game:
        answer(game, "down")
        assert not answer(game, "undo").ok
        assert game.head.number == 1


def test_a_recap_gives_the_goal_the_place_and_the_question(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        answer(game, "take lantern")
        recap = layout.text(greeting(game).lines)
    for part in ("Get the bucket back", "The Green", "Nobody objects.", "1 go down the rope"):
        assert part in recap
