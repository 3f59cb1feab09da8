"""A real MCP client, with a campaign's server in the same process."""

import asyncio

from mcp import Client

from solo_gm.assist.server import server
from solo_gm.campaign.sharing import SharedCampaign


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error
    return result.structured_content or result.content[0].text


def served(campaign, play, **options):
    campaign.journal.close()

    async def connected():
        async with Client(server(SharedCampaign(campaign.journal.path), **options)) as client:
            await play(client)

    asyncio.run(connected())
