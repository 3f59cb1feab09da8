"""An assistant narrates and writes adventures, and cannot cheat by either."""

import pytest

from solo_gm.assist import authoring
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.verifying import verify
from solo_gm.core.errors import SoloGmError
from solo_gm.export.source import Source
from solo_gm.export.writing import render
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.scenario.check import fairness
from solo_gm.scenario.reader import read_scenario
from solo_gm.scenario.starters import starter
from support import games
from support.clients import call, served
from support.games import WELL, play

PAY, LANTERN = 'gain = { coins = "d6", xp = 5 }', 'take = "lantern"'
ROOK = 'remember = [{ kind = "foe", who = "Captain Rook", text = "saw his boots" }]'
QUICK = WELL.replace(LANTERN, f'{LANTERN}, end = "wet"').replace(PAY, f"{PAY}\n{ROOK}")


@pytest.fixture
def town(tmp_path):
    with games.campaign(tmp_path / "a.sqlite", scenario="open-table") as campaign:
        yield campaign


def unfair(text, level):
    scenario = read_scenario(text, "test")
    allowances = RULEBOOKS[scenario.system].resources.allowances(level)
    return " ".join(map(str, fairness.unfair(scenario, allowances, level)))


def book(campaign):
    source = Source(Campaign.read(campaign.journal.path), "a", None, True)
    return "".join(render(source, "markdown"))


def test_a_vows_first_adventure_is_written_played_and_narrated(town):
    async def co_gm(client):
        async def say(line):
            reply = await call(client, "play", command=line)
            assert reply["ok"], reply["text"]
            return reply

        await say("vow find Ilse")
        for line in ("scene I reach the ferry, and a guard bars the way", "plan lie"):
            reply = await say(line)
        assert reply["ruling"]["approach"] == "lie"
        assert "the guard (obstacle)" in await call(client, "scene")
        for line in ("no", "meet ferryman", "end scene"):
            await say(line)
        guide = await call(client, "adventure_guide")
        assert 'cast."Ilse"' in guide and "find Ilse: its first" in guide

        faulty = await call(
            client, "add_adventure", toml=QUICK.replace('to = "well"', 'to = "wel"')
        )
        assert not faulty["ok"] and 'Did you mean "well"?' in faulty["problems"][0]
        added = await call(client, "add_adventure", toml=f"```toml\n{QUICK}```", vow="find Ilse")
        assert added["ok"] and "begin The Well" in added["choices"]
        await say("begin The Well")
        for prose in ("The rope creaks.\x1b[2J", "So do you.", "So do you."):
            await call(client, "narrate", text=prose)
        assert "AI: So do you." in await call(client, "story")
        assert (await say("take the lantern"))["state"]["vows"][0]["step"] == 1
        assert "begin The Well" not in (await say("1"))["choices"]
        assert "Captain Rook" in (await say("vows"))["text"]

    served(town, co_gm)
    told = book(town)
    assert (
        told.index("hangs slack") < told.index("The rope creaks. (AI)") < told.index("So do you.")
    )
    assert told.count("So do you.") == 1
    with Campaign.open(town.journal.path) as again:
        assert not verify(again, None, lambda *_: None).difference


def test_prose_is_kept_beside_any_turn_and_bad_prose_is_refused(town):
    async def co_gm(client):
        await call(client, "play", command="note hello")
        await call(client, "narrate", text="You make a note.")
        for text, cause in ((" \n", "no prose"), ("la " * 2000, "over 5,000")):
            result = await client.call_tool("narrate", {"text": text})
            assert result.is_error and cause in result.content[0].text
        assert "Turn 1" in (await call(client, "play", command="find make"))["text"]

    served(town, co_gm)
    assert "You make a note. (AI)" in book(town)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"d6"', '"2d10"', ""),
        ('"d6"', '"2d10+1"', "give 21 (coins). At level 1 the most is 20"),
        (LANTERN, f"{LANTERN}, gain = {{ wages = 15 }}", "give 21 (coins and wages)"),
        (LANTERN, f"{LANTERN}, lose = {{ debt = 15 }}", "debt paid off"),
        (LANTERN, f"{LANTERN}, price = {{ debt = 15 }}", "debt paid off"),
        ("xp = 5", "xp = 16", "the most is 15"),
        ("xp = 5", "vorpal-scimitar = 1", "the most is 0"),
        (LANTERN, f"{LANTERN}, repeatable = true, gain = {{ coins = 1 }}", "again and again"),
        ("won = {", 'fled = { go = "back", gain = { xp = 1 } }\nwon = {', "again and again"),
        ('kind = "gobling"', 'kind = "gobling", count = 17', "16 foes"),
        ("format = 1", "format = 1\nrepeatable = true", "cannot have this"),
        (PAY, f'{PAY}\n[[wording.note_written]]\nsums = "A lie"', "cannot have this"),
    ],
)
def test_rewards_are_held_to_the_level(old, new, cause):
    found = unfair(WELL.replace(old, new), 1)
    assert cause in found and bool(found) == bool(cause)


def test_a_higher_level_allows_more():
    assert not unfair(WELL.replace("xp = 5", "xp = 21, vorpal-scimitar = 1"), 3)


@pytest.mark.parametrize("system", games.SYSTEMS)
def test_the_guides_example_can_be_added(system):
    assert not unfair(starter(system), 1)


def test_what_is_refused_changes_nothing(town):
    play(town, "add person Gorm as rival")
    finishes = WELL.replace(PAY, 'remember = [{ kind = "gone", who = "Gorm" }]')
    for text, vow, cause in (
        (finishes, "", "still has a use for Gorm"),
        (WELL.replace("xp = 5", "xp = 500"), "", "the most is"),
        (starter("querulents"), "", 'needs system = "fable"'),
        ("/etc/hostname", "", "adventure:1"),
        ("#" * 100_001, "", "100,000"),
        (WELL, "find Ilse", "There is none"),
    ):
        with pytest.raises(SoloGmError, match=cause):
            authoring.add(town, text, vow)
    assert town.head.number == 1


def test_the_board_holds_three_and_a_title_is_replaced(town):
    for title in ("A", "B", "C", "A"):
        authoring.add(town, WELL.replace("The Well", f"Well {title}").replace("bucket", title))
    with pytest.raises(SoloGmError, match="holds 3"):
        authoring.add(town, WELL)
    town.undo(2)
    assert [job.title for job in town.now.game.world.written] == ["Well A", "Well B"]


def test_the_guide_names_nobody_whom_the_player_has_not_met(tmp_path):
    with games.campaign(tmp_path / "a.sqlite", scenario="mystery") as campaign:
        guide, people = authoring.guide(campaign.now), campaign.now.game.world.people.values()
        unmet = [who.name for who in people if who.id not in campaign.now.game.world.companions]
        assert unmet and not any(name in guide for name in unmet)
