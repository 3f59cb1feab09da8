"""A real client, and the real program over stdio."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters

from solo_gm.assist import settings
from solo_gm.assist.server import server as mcp_server
from solo_gm.campaign import sharing
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import Position
from solo_gm.campaign.sharing import SharedCampaign
from solo_gm.campaign.verifying import verify
from solo_gm.core.streams import Streams
from solo_gm.narration.lines import Kind
from solo_gm.simulation.players import careful
from support import games
from support.clients import call, served
from support.games import after
from support.journals import notes, verdict


def test_a_client_plays_an_adventure_to_its_end(tmp_path, server):
    path, system = tmp_path / "a.sqlite", "querulents"  # the one with sealed bids
    games.campaign(path, system).journal.close()
    settings.save(settings.Settings(url=server.url, model="tiny"))
    program = StdioServerParameters(
        command=games.PROGRAM[0], args=[*games.PROGRAM[1:], "mcp", str(path)], env=dict(os.environ)
    )

    async def play():
        # A game in memory picks the moves, and knows the DM's reasons that must not be shown.
        (now, _), whim = Position.opening(games.content(system)), Streams(1)
        async with Client(program) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert set(tools) == {
                *("play", "scene", "sheet", "rules", "story"),
                *("narrate", "adventure_guide", "add_adventure"),
            }
            assert list(tools["play"].input_schema["properties"]) == ["command"]
            assert "referee" in (await client.get_prompt("storyteller")).messages[0].content.text
            Campaign.open(path).journal.close()  # it holds no lock between calls
            for line in ("note", "xyzzy"):
                assert not (await call(client, "play", command=line))["ok"]
            while not now.game.adventures_ended:
                command = careful(now.stage, now.question, whim).command
                now, entry = after(now, command)
                reply = await call(client, "play", command=command)
                assert reply["ok"] and reply["choices"] and reply["state"] == now.public()
                assert "elsewhere" not in reply["text"].partition("\n")[0]
                reasons = [line.text for line in entry.lines if line.kind is Kind.WHY]
                assert not any(why in reply["text"] for why in reasons if len(why) > 30)
            assert "Epilogue" in await call(client, "story")
            return reply

    last = asyncio.run(play())
    assert last["state"]["adventures_ended"] == 1 and not server.requests
    with Campaign.open(path) as campaign:
        assert campaign.head.number == last["turn"]
        assert not verify(campaign, None, lambda *_: None).difference


@pytest.mark.parametrize("system", games.SYSTEMS)
@pytest.mark.parametrize("quick", [True, False])
def test_the_views_take_no_turn_and_reach_no_file(tmp_path, system, quick):
    (secret := tmp_path / "secret.md").write_text("1. swordfish\n2. swordfish\n")

    async def play(client):
        assert campaign.now.question.menu[0].label in await call(client, "scene")
        assert "carry" in await call(client, "sheet")
        assert "Lately" in await call(client, "story")
        assert "basics" in await call(client, "rules")
        assert "swordfish" not in await call(client, "rules", topic=str(secret))
        assert campaign.journal.last_id() == 1
        for verb in ("roll", "import", "rules", "look", "branch"):
            assert "swordfish" not in str(await call(client, "play", command=f"{verb} {secret}"))
        assert not (await client.list_resources()).resources

    with games.campaign(tmp_path / "a.sqlite", system, quick=quick) as campaign:
        served(campaign, play)


def test_the_story_has_the_last_turns_in_the_players_words(tmp_path):
    async def play(client):
        await call(client, "play", command="I go down the rope.")
        assert "> I go down the rope." in (await call(client, "story")).partition("Lately")[2]

    with games.campaign(tmp_path / "a.sqlite", text=games.WELL) as campaign:
        served(campaign, play)


@pytest.mark.parametrize("allowed", [False, True])
def test_an_assistant_overrules_the_game_only_if_allowed(tmp_path, allowed):
    async def play(client):
        for line in ("set coins 99", "add item a magic sword"):
            assert (await call(client, "play", command=line))["ok"] is allowed
        notes = [call(client, "play", command=f"note {n}") for n in range(5)]
        assert len({each["turn"] for each in await asyncio.gather(*notes)}) == 5

    with games.campaign(tmp_path / "a.sqlite") as campaign:
        served(campaign, play, may_overrule=allowed)


def test_two_servers_share_a_campaign(tmp_path):
    path = tmp_path / "a.sqlite"
    games.campaign(path).journal.close()
    program = StdioServerParameters(
        command=games.PROGRAM[0], args=[*games.PROGRAM[1:], "mcp", str(path)], env=dict(os.environ)
    )

    async def play():
        async with Client(program) as one, Client(program) as other:
            both = [(client, n) for n in range(10) for client in (one, other)]
            calls = [call(client, "play", command=f"note {n}") for client, n in both]
            return await asyncio.gather(*calls)

    replies = asyncio.run(play())
    assert all(reply["ok"] for reply in replies)
    assert sorted(reply["turn"] for reply in replies) == list(range(1, 21))
    assert sorted(notes(path)) == sorted([str(n) for n in range(10)] * 2)
    assert not verdict(path).difference


def with_two_servers(path, play):
    games.campaign(path, text=games.WELL).journal.close()

    async def connected():
        servers = [mcp_server(SharedCampaign(path)) for _ in range(2)]
        async with Client(servers[0]) as one, Client(servers[1]) as other:
            await play(one, other)

    asyncio.run(connected())


def test_an_answer_to_a_menu_that_has_gone_is_not_played(tmp_path):
    async def play(one, other):
        for turn, line in enumerate(("1", "yes", "the first one", "again", "2."), 1):
            assert (await call(other, "play", command=f"note {turn}"))["ok"]
            await call(one, "sheet")  # which shows no menu
            reply = await call(one, "play", command=line)
            assert (reply["ok"], reply["turn"]) == (False, turn)
            assert "played elsewhere" in reply["text"] and reply["choices"][0] in reply["text"]
        assert (await call(one, "play", command="1"))["ok"]  # it has now seen the menu
        await call(other, "scene")
        assert (await call(other, "play", command="1"))["ok"]

    with_two_servers(tmp_path / "a.sqlite", play)


def test_a_question_asked_back_lasts_until_the_other_server_plays(tmp_path):
    async def play(one, other):
        for moves_on in (True, False):
            assert "mean" in (await call(one, "play", command="the lantern"))["text"]
            await call(other, "play", command="note meanwhile" if moves_on else "look")
            assert (await call(one, "play", command="yes"))["ok"] is not moves_on

    with_two_servers(tmp_path / "a.sqlite", play)


def test_a_server_notices_a_terminal_a_replacement_and_a_deletion(tmp_path, monkeypatch):
    path, another = tmp_path / "a.sqlite", tmp_path / "b.sqlite"
    games.campaign(another, "querulents").journal.close()
    monkeypatch.setattr(sharing, "PATIENCE", 0.05)

    async def error(client):
        result = await client.call_tool("play", {"command": "note refused"})
        assert result.is_error
        return result.content[0].text

    async def play(one, _):
        with Campaign.open(path):
            assert "another terminal" in await error(one)
        assert (await call(one, "play", command="note old"))["ok"]
        path.write_bytes(another.read_bytes())
        reply = await call(one, "play", command="note refused")
        assert not reply["ok"] and "replaced" in reply["text"]
        assert (await call(one, "play", command="note new"))["state"]["system"] == "querulents"
        assert notes(path) == ["new"]
        path.unlink()
        assert "deleted" in await error(one) and not path.exists()

    with_two_servers(path, play)
