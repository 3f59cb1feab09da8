"""Prose stands in for the table's text only if it is true to it, and never touches the game."""

import pytest

from solo_gm.assist.numbers import numbers
from solo_gm.assist.passages import ShownPassage
from solo_gm.assist.prose import cleaned_paragraphs
from solo_gm.assist.retelling import fault_in
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replay import Replay
from solo_gm.campaign.verifying import verify
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import SoloGmError
from solo_gm.export.source import Source
from solo_gm.export.writing import render
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.parser.names import Nameable
from support import games
from support.games import WELL, play

TOLD = (
    "The gnoll wants two coins at the bridge, and will not haggle. Lark counts 12 crows on the "
    "roof of Orla's hut."
)
GOOD = (
    "At the bridge the gnoll demands 2 coins, and he won't haggle. On the roof of Orla's hut, "
    "Lark counts twelve crows."
)
GREEN = "Down in the well something is singing, and the rope hangs slack."
HERE = [
    Nameable("", "the gnoll", EntityKind.PERSON),
    Nameable("", "Lark", EntityKind.ALLY),
    Nameable("", "Hope", EntityKind.ALLY),
]


@pytest.mark.parametrize(
    ("prose", "fault"),
    [
        (GOOD, ""),
        (GOOD.replace("2 coins", "a couple of coins"), ""),
        (GOOD.replace("At the", "Wearily, at the"), ""),
        (GOOD.replace("2", "3"), "changed a number"),
        (GOOD.replace("twelve", "twenty"), "changed a number"),
        (GOOD.replace("twelve", "the"), "changed a number"),
        (GOOD.replace("the roof", "half the roof"), "changed a number"),
        (GOOD.replace("2", "12").replace("twelve", "two"), "changed a number"),
        (GOOD.replace("Orla", "Olga"), "changed a name"),
        (GOOD.replace("Lark", "she"), "changed a name"),
        (GOOD.replace("gnoll", "troll"), "changed a name"),
        (GOOD.replace("the bridge", "Varn bridge"), "changed a name"),
        (f"{GOOD} Gandalf waves.", "changed a name"),
        (f"{GOOD} Hope waves.", "changed a name"),
        (GOOD.replace("won't", "will"), "changed a yes or a no"),
        ("The gnoll is not two, Lark, but 12 to Orla.", "left too much out"),
        (" \n", "was empty"),
        (f"Here is the retelling: {GOOD}", "babbled"),
        (f"{GOOD} And then the", "babbled"),
        (f"{GOOD} See https://example.com.", "babbled"),
        (f"{GOOD} It is very dark. It is very dark.", "repeated itself"),
        (TOLD, "was only a copy"),
    ],
)
def test_what_is_dropped(prose, fault):
    assert fault_in(prose, ShownPassage("scene", [Line(Kind.STORY, TOLD)]), HERE) == fault


def test_a_recap_may_be_as_repetitive_as_its_rows_but_may_not_skip_one():
    rows = ["You came away with a rope.", "You beat the hog.", "You came away with a lantern."]
    lines = [Line(Kind.ROW, f"The Mill: {row}") for row in rows]
    passage = ShownPassage("recap", lines, instead=tuple(rows))
    prose = "So you came away with the rope, beat the hog, and so you came away with the lantern."
    assert fault_in(prose, passage) == ""
    assert fault_in(prose.replace("beat the hog, ", ""), passage) == "left too much out"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Two hundred and five crowns, or 1,000", ["205", "1000"]),
        ("twenty-one geese and a dozen eggs", ["21", "12"]),
        ("One, two. Three thousand four hundred", ["1", "2", "3400"]),
        ("No one came to the third door, at -2", ["third", "-", "2"]),
        ("someone alone, often", []),
    ],
)
def test_numbers(text, found):
    assert numbers(text) == found


def test_prose_is_made_safe():
    reply = (
        "\x1b[2J\x1b]0;title\x07The \x1b[31m**rope**\x1b[0m\u202e hangs.\r\n\n\x9b1mIt\tsings.\x07"
    )
    assert cleaned_paragraphs(reply) == ["The rope hangs.", "It sings."]


def test_prose_is_shown_kept_found_replayed_and_exported(seat, server):
    table, server.script = seat(text=WELL), [f"\x1b[31m{GREEN[:-1]} overhead.\x1b[0m"]
    prose = f"{GREEN[:-1]} overhead."
    shown = layout.text(table.say(None))
    assert f"\nAI: {prose}\n" in shown and "something below" not in shown
    assert "something below" in layout.text(table.say("original"))
    for words in ("overhead", "below", "overhead below"):
        assert "Turn 0" in layout.text(table.say(f"find {words}"))

    again = Campaign.read(table.campaign.journal.path)
    assert f"AI: {prose}" in layout.text(Replay(again).lines(again.head))
    for kind in ("markdown", "lonelog", "html", "jsonl"):
        exported = "".join(render(Source(again, "a", None, True), kind))
        assert (f'"prose": "{prose}"' if kind == "jsonl" else f"{prose} (AI)") in exported
    assert not verify(again, None, lambda *_: None).difference


def test_a_turn_that_is_played_again_keeps_its_prose(seat, server):
    table = seat()
    prose = [line for line in table.say("talk about her husband") if line.kind is Kind.RETOLD]
    for again in ("redo", "talk about her husband"):
        table.say("undo")
        assert prose[0] in table.say(again)
    assert len(server.requests) == 1 and "Speaker: Mrs Pell" in server.requests[0].asked


def test_damaged_prose_is_a_damaged_file(seat):
    table = seat()
    table.say(None)
    with table.campaign.journal._changing() as connection:
        connection.exec_driver_sql("UPDATE retelling SET prose = x'00'")
    with pytest.raises(SoloGmError, match="damaged at turn 0"):
        table.campaign.journal.head()


def test_a_recap_is_retold_without_the_players_notes(seat, server):
    table = seat("the-goblin-toll", "querulents")
    talk = ["talk about the Final Toll", "talk to Nan", "talk about her humming"]
    for line in [*talk, "note my own business"]:
        table.answer(line)
    server.otherwise = prose = (
        "You came away with the Mayor's sealed letter, and with Nan's lullaby."
    )
    assert Line(Kind.RETOLD, prose) in (shown := table.say("recap"))
    assert "my own business" in layout.text(shown)
    assert Line(Kind.RETOLD, prose) in table.say(None)
    assert not any("business" in each.asked for each in server.requests)


@pytest.mark.parametrize("system", games.SYSTEMS)
def test_the_game_is_the_same_and_the_model_hears_only_what_the_player_does(
    seat, server, tmp_path, system
):
    table, retold, fights = seat(None, system, voice=False), 0, 0
    with games.campaign(tmp_path / "off.sqlite", system) as off:
        for command in games.random_commands(system, 1, 70):
            fighting, asked = table.campaign.now.game.adventure.battle, len(server.requests)
            shown, plain = table.say(command), play(off, command)
            on = table.campaign.head
            assert (on.events, on.lines, on.state) == (plain.events, plain.lines, plain.state)
            results = [n for n in table.reply.lines if n.kind is not Kind.STORY]
            assert all(line in shown for line in results)
            retold += bool(on.retold)
            if fighting or table.campaign.now.game.adventure.battle:
                fights += 1
                assert len(server.requests) == asked
            for request in server.requests[asked:]:
                story = [line.text for line in plain.lines if line.kind is Kind.STORY]
                assert set(request.asked.partition("Passage:\n")[2].split("\n")) <= set(story)
    assert retold > 5 and fights


def test_a_reading_is_sent_no_secret(seat, server):
    table = seat(text=WELL.replace('test = "', 'aka = "boo"\ntest = "'), retell=False)
    table.say("go down")
    table.say("xyzzy plugh")
    [request] = server.requests
    assert "frighten it off" in request.asked
    assert not any(secret in request.asked for secret in ("crack", "one eye", "boo"))
