"""A campaign over MCP, for a desktop assistant to tell the story while the engine referees.

Every tool is async, though none awaits: the SDK would run the others side by side on threads.
"""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands import guidance, history, replies, views
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.core.text import one_line
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine.player_tools.tools import ASIDES
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import menu_lines
from solo_gm.parser.situation import Reading, Situation

LATELY = 8  # turns that `story` tells in full
LONGEST_TOPIC = 200
_SHOWS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_PLAYS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_COMMAND = "One move: a choice or its number, or the player's own words."


def server(campaign: Campaign, may_overrule: bool = False) -> MCPServer[None]:
    role = prompts()["storyteller"].role
    mcp: MCPServer[None] = MCPServer(
        "solo-gm", instructions=role, version=version("solo-gm"), log_level="WARNING"
    )

    def read(line: str, situation: Situation) -> Reading:
        reading = replies.reading_of(line, situation)
        if not may_overrule and _overrules(reading, campaign):
            raise Refusal(
                "Only the player may overrule the game: in the terminal, or by starting "
                "solo-gm mcp with --overrule.",
                reading.command,
            )
        return reading

    @mcp.tool(annotations=_PLAYS)
    async def play(command: Annotated[str, Field(description=_COMMAND)]) -> CallToolResult:
        """Play the player's move. Gives what happened, and what can be done next."""
        try:
            return _result(campaign, replies.answer(campaign, command, read))
        except SoloGmError as error:
            raise ToolError(one_line(str(error))) from None

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def scene() -> str:
        """Where the heroes are, what they are here for, and the choices. It takes no turn."""
        now = campaign.now
        return _shown(lambda: (views.quests(now) if now.place else []) + views.look(now, ""))

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def sheet() -> str:
        """The heroes' scores, and what they carry."""
        return _shown(lambda: views.sheet(campaign.now) + views.inventory(campaign.now))

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def rules(topic: str = "") -> str:
        """A rule of this game, by topic. With no topic, the list of them."""
        return _shown(lambda: guidance.rules(campaign.now, one_line(topic[:LONGEST_TOPIC])))

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def story() -> str:
        """The story so far: a recap, what is still open, and the last few turns in full."""
        return _shown(lambda: _story(campaign))

    @mcp.prompt()
    async def storyteller() -> str:
        """Be the storyteller for this campaign, with the engine as referee."""
        return role

    return mcp


def _overrules(reading: Reading, campaign: Campaign) -> bool:
    """It is tried on a copy, since the same verbs also change settings and add threads."""
    if reading.shows or reading.command.partition(" ")[0] not in ASIDES:
        return False
    try:
        _, entry = campaign.now.after(reading.command)
    except Refusal:
        return False
    return any(event["type"] == "overruled" for event in entry.events)


def _result(campaign: Campaign, reply: replies.Reply) -> CallToolResult:
    """The choices come every time, as an assistant has no screen to look back at."""
    now, has_menu = campaign.now, any(line.kind is Kind.MENU for line in reply.lines)
    text = layout.text(reply.lines + ([] if has_menu else menu_lines(now.question)))
    record = {
        "ok": reply.ok,
        "turn": campaign.head.number,
        "phase": now.game.phase.value,
        "understood": reply.understood,
        "text": text,
        "choices": [offer.command for offer in now.question.choices],
        "state": now.public(),
    }
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=record)


def _shown(lines: Callable[[], list[Line]]) -> str:
    try:
        return layout.text(lines())
    except Refusal as refusal:
        return one_line(str(refusal))
    except SoloGmError as error:
        raise ToolError(one_line(str(error))) from None


def _story(campaign: Campaign) -> list[Line]:
    lines = [*history.recap(campaign), Line(Kind.TITLE, "Lately")]
    for turn in reversed(list(campaign.recent(LATELY))):
        lines += layout.echo(turn.command) * bool(turn.number) + replies.told(turn)
    return lines
