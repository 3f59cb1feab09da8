"""A real client, and the real program over stdio."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters

from solo_gm.assist import settings
from solo_gm.assist.server import server as mcp_server
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import Position
from solo_gm.campaign.sharing import SharedCampaign
from solo_gm.campaign.verifying import verify
from solo_gm.core.streams import Streams
from solo_gm.narration.lines import Kind
from solo_gm.simulation.players import careful
from support import games


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error
    return result.structured_content or result.content[0].text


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
            assert set(tools) == {"play", "scene", "sheet", "rules", "story"}
            assert list(tools["play"].input_schema["properties"]) == ["command"]
            assert "referee" in (await client.get_prompt("storyteller")).messages[0].content.text
            Campaign.open(path).journal.close()  # it holds no lock between calls
            for line in ("note", "xyzzy plugh"):
                assert not (await call(client, "play", command=line))["ok"]
            while not now.game.adventures_ended:
                command = careful(now.stage, now.question, whim).command
                now, entry = now.after(command)
                reply = await call(client, "play", command=command)
                assert reply["ok"] and reply["choices"] and reply["state"] == now.public()
                reasons = [line.text for line in entry.lines if line.kind is Kind.WHY]
                assert not any(why in reply["text"] for why in reasons if len(why) > 30)
            assert "Epilogue" in await call(client, "story")
            return reply

    last = asyncio.run(play())
    assert last["state"]["adventures_ended"] == 1 and not server.requests
    with Campaign.open(path) as campaign:
        assert campaign.head.number == last["turn"]
        assert not verify(campaign, None, lambda *_: None).difference


def served(campaign, play, **options):
    campaign.journal.close()

    async def connected():
        async with Client(mcp_server(SharedCampaign(campaign.journal.path), **options)) as client:
            await play(client)

    asyncio.run(connected())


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


@pytest.mark.parametrize("allowed", [False, True])
def test_an_assistant_overrules_the_game_only_if_allowed(tmp_path, allowed):
    async def play(client):
        for line in ("set coins 99", "add item a magic sword"):
            assert (await call(client, "play", command=line))["ok"] is allowed
        notes = [call(client, "play", command=f"note {n}") for n in range(5)]
        assert len({each["turn"] for each in await asyncio.gather(*notes)}) == 5

    with games.campaign(tmp_path / "a.sqlite") as campaign:
        served(campaign, play, may_overrule=allowed)
