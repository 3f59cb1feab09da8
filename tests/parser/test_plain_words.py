"""Whole lines, typed into real games. Each expected reading is what a GM would take it for."""

import pytest

from solo_gm.campaign.context import Context
from solo_gm.commands.replies import answer, reading_of
from solo_gm.core.errors import Refusal
from solo_gm.narration import layout
from support.games import Table, campaign
from support.lines import FOLDER, score

WIN = ("set momentum 30", "attack prodder 12", "pass", "take out prodder")
PAID = ("accept the job", "go along the causeway", "pay the toll")
ROUTES = {
    "talk": ("fable", "the-salt-stair", ()),
    "quay": ("fable", "the-salt-stair", ("accept the job", "leave")),
    "toll": ("fable", "the-salt-stair", ("accept the job", "go along the causeway")),
    "fight": ("fable", "the-salt-stair", ("accept the job", "go causeway", "attack the gnoll")),
    "bid": ("querulents", "the-goblin-toll", ("go north",)),
    "bridge": ("querulents", "the-goblin-toll", ("go north", *WIN)),
    "beacon": ("fable", "the-salt-stair", (*PAID, "go out to the beacon")),
    "town": ("querulents", "the-goblin-toll", ("abandon the job", "go to town")),
    "end": ("querulents", "the-goblin-toll", ("abandon the job",)),
}


@pytest.fixture(scope="module")
def read():
    tables = {k: Table(system=s, scenario=a).play(*route) for k, (s, a, route) in ROUTES.items()}

    def reading(where, line, after=""):
        return reading_of(line, Context().situation(tables[where].now, after)).command

    return reading


@pytest.mark.parametrize(
    ("where", "line", "command"),
    [
        ("talk", "I'll do it", "try to accept the job"),
        ("talk", '"Tell me about your husband," I say.', "talk about her husband"),
        ("talk", "Who is your husband?", "talk about her husband"),
        ("talk", "ask why is the sky red?", "ask why is the sky red?"),
        ("talk", "threaten Mrs Pell", "plan threaten Mrs Pell"),
        ("talk", "hug Mrs Pell", "try to hug Mrs Pell"),
        ("quay", "x spoons", "look at the spoons"),
        ("quay", "what am I carrying?", "inventory"),
        ("quay", "tlak to Ganet", "talk to Gannet"),
        ("quay", "Is it going to rain?", "ask Is it going to rain?"),
        ("quay", "how does luck work?", "rules luck"),
        ("quay", "I'll slip Gannet a coin", "plan bribe Gannet with your coins"),
        ("quay", "*does a little dance*", "try to do a little dance"),
        ("quay", "I roll 2D6+4", "roll 2D6+4"),
        ("quay", "note to self: kippers", "note kippers"),
        ("toll", "I'm going to try the bridge", "try to climb under the bridge"),
        ("toll", "*draws her sword and lunges*", "attack the gnoll"),
        ("toll", "I'll slip him a coin or two", "try to pay the toll"),
        ("toll", "I don't attack, I pay the toll", "try to pay the toll"),
        ("toll", "spend some luck and climb under", "try to climb under the bridge with luck"),
        ("toll", "climb under and hope for good luck", "try to climb under the bridge"),
        ("fight", "spear him", "attack gnoll"),
        ("fight", "leg it", "flee"),
        ("fight", "I bury my axe in his skull", "attack gnoll"),
        ("bid", "all in on the prodder", "attack prodder 12"),
        ("bid", "attack the raiders, 4 on defence", "attack raider 8"),
        ("bid", "prodder, seven attack five defense", "attack prodder 7"),
        ("bid", "7 on the prodder", "attack prodder 7"),
        ("bid", "tell Lark to guard", "order Lark guard"),
        ("bid", "Lark, what do you think?", "ask Lark for advice"),
        ("bridge", "smash the spans flat", "plan force the spans"),
        ("bridge", "Lark leaps across", "plan climb the spans with Lark"),
        ("quay", "check my pockets", "inventory"),
        ("quay", "wait, did I buy the rope?", "inventory"),
        ("toll", "how tough is he?", "look at the gnoll"),
        ("toll", "which is safest?", "hint"),
        ("beacon", "is the man dead?", "look at the dead man"),
        ("fight", "am I going to win?", "odds"),
        ("town", "is there a shop?", "choices"),
        ("end", "keep playing", "go to Highgallant"),
    ],
)
def test_a_line_is_read_as_meant(read, where, line, command):
    assert read(where, line) == command


def test_a_pronoun_is_what_was_last_spoken_of_and_again_repeats(read):
    assert read("toll", "Can I check it for traps?", "look at the wardrobe").startswith(
        "search the wardrobe"
    )
    assert read("quay", "smell it", "look at Mrs Pell's letter") == "try to smell Mrs Pell's letter"
    assert read("bid", "all in", "attack raider 3") == "attack raider 12"
    assert read("bid", "hit the raider again", "attack raider 3") == "attack raider 3"
    assert read("fight", "again", "attack gnoll") == "attack gnoll"


@pytest.mark.parametrize(
    ("where", "line", "understood"),
    [
        ("toll", "I don't attack", None),
        ("toll", "hit the hay", "rest"),
        ("toll", "should I attack him?", "attack"),
        ("toll", "if he moves, I stab him", "attack"),
        ("toll", "the gnoll has a heart attack and dies", None),
        ("toll", "attack the dragon", "attack"),
        ("toll", "I give up", "abandon"),
        ("quay", "spear Gannet", "attack"),
        ("quay", "s", "go"),
        ("quay", "I already did", None),
        ("bridge", "whatever you do, don't use Power", None),
        ("bridge", "anything but do not use Power", None),
        ("toll", "no fighting", None),
        ("talk", "come with me!", "recruit"),
        ("toll", "offer him one coin instead", "try"),
        ("toll", "go on", "go"),
        ("toll", "You murdered them!", None),
        ("bridge", "go inside", "try"),
        ("town", "tell me more about the proving pit", "begin"),
        ("town", "what's the proving pit?", "begin"),
        ("bid", "all in", "attack"),
        ("bid", "attack the prodder", "attack"),
    ],
)
def test_nothing_is_played_on_a_guess(read, where, line, understood):
    with pytest.raises(Refusal) as refusal:
        read(where, line)
    assert (refusal.value.understood or "").partition(" ")[0] == (understood or "")


def test_the_third_job_is_counted_among_the_jobs(read):
    town = Table(system="querulents", scenario="the-goblin-toll").play(*ROUTES["town"][2])
    jobs = [offer.command for offer in town.now.question.menu if offer.verb == "begin"]
    assert read("town", "take the third job") == jobs[2]


def test_a_foe_once_named_is_kept_while_the_bid_is_asked_for(tmp_path):
    with campaign(tmp_path / "c.sqlite", "querulents") as game:
        for line in ("go north", "hit the raider", "attack hard", "7"):
            reply = answer(game, line)
        assert reply.understood == "attack raider 7"


@pytest.mark.parametrize(
    ("trade", "command"),
    [
        ("the hedge wizard", "choose hedge wizard"),
        ("wizard", "choose hedge wizard"),
        ("I was a thief.", "choose thief"),
    ],
)
def test_a_hero_is_made_in_sentences(tmp_path, trade, command):
    with campaign(tmp_path / "c.sqlite", quick=False) as game:
        default = game.now.question.menu[0].command
        assert answer(game, "you pick").understood == default
        answer(game, "axe")
        assert answer(game, trade).understood == command


@pytest.mark.parametrize(
    ("line", "name"), [("Cast Iron Jack", "Cast Iron Jack"), ("name wait and see", "wait and see")]
)
def test_a_move_is_not_taken_for_a_name(tmp_path, line, name):
    with campaign(tmp_path / "c.sqlite", quick=False) as game:
        for move in ("attack", "I attack the gnoll", "go north"):
            assert "sounds like a move" in layout.text(answer(game, move).lines)
        assert game.head.number == 0
        assert answer(game, line).understood == f"name {name}"


def test_a_question_back_is_answered_by_number_word_or_yes(tmp_path):
    with campaign(tmp_path / "c.sqlite", "querulents") as game:
        answer(game, "leave")
        asked = layout.text(answer(game, "talk").lines)
        assert "1 talk to the Mayor" in asked and "2 talk to Nan" in asked and "north" not in asked
        assert answer(game, "Nan").understood == "talk to Nan Cobbold"
        assert not answer(game, "I give up").ok
        assert not answer(game, "no").ok and game.head.number == 2
        answer(game, "go north")
        assert not answer(game, "hit the prodder").ok
        # The number is the one that was asked for, and not the second choice on the menu.
        assert answer(game, "2").understood == "attack prodder 2"


def test_the_reply_says_how_the_line_was_read_and_plays_both_its_moves(tmp_path):
    with campaign(tmp_path / "c.sqlite") as game:
        said = layout.text(answer(game, "I take the job and then ask about my ankle").lines)
        assert "(accept the job)" in said and "Socks" in said
        assert "(" not in layout.text(answer(game, "talk about her husband").lines[:1])


def test_the_working_lines_are_read_well_enough():
    """A guard against slipping back. docs/measurements.md has figures for unseen lines."""
    results = score(FOLDER / "working.toml")
    assert sum(each.right for each in results) >= 0.85 * len(results)
    assert sum(each.acted and not each.right for each in results) <= 0.05 * len(results)
