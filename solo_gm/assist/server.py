"""A campaign over MCP, for a desktop assistant to tell the story while the engine referees.

Every tool is async, though none awaits: the SDK would run the others side by side on threads.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from solo_gm.assist import authoring, narrating
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import Position
from solo_gm.campaign.replay import caption_line
from solo_gm.campaign.sharing import SharedCampaign
from solo_gm.commands import guidance, history, replies, views
from solo_gm.commands.warming import warm_up
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.core.events import Facts
from solo_gm.core.text import one_line
from solo_gm.core.words import words_of
from solo_gm.datafiles.problems import FileProblems
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine.phases import OVERRIDES
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import menu_lines
from solo_gm.parser.readings import Parsed, Reading
from solo_gm.parser.situation import Situation

LATELY = 8  # turns that `story` tells in full
LONGEST_TOPIC = 200
_SHOWS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_PLAYS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_COMMAND = "One move: a choice or its number, or the player's own words."
_PROSE = "The story as you told it to the player, in plain prose, without the choices."
_VOW = "The words of the open vow whose next adventure this is, if it is one."
_LATER = "It can be begun when the heroes are next in town, between jobs."
_MOVED_ON = "The campaign has been played elsewhere since you last saw it."
_REPLACED = "The campaign's file has been replaced by another since you last saw it."
_ATTITUDE = ", attitude {attitude}"
_ANSWERS = {"yes", "y", "no", "n", "one", "first", "second", "third", "last", "it", "that"}


def server(shared: SharedCampaign, may_overrule: bool = False) -> MCPServer[None]:
    role = prompts()["storyteller"].role
    mcp: MCPServer[None] = MCPServer(
        "solo-gm", instructions=role, version=version("solo-gm"), log_level="WARNING"
    )

    @contextmanager
    def claimed() -> Iterator[Campaign]:
        try:
            with shared.claimed() as campaign:
                yield campaign
        except SoloGmError as error:
            raise ToolError(one_line(str(error))) from None

    def shown(lines: Callable[[Campaign], list[Line]]) -> str:
        with claimed() as campaign:
            try:
                return layout.text(lines(campaign))
            except Refusal as refusal:
                return one_line(str(refusal))

    def read(line: str, situation: Situation) -> Parsed:
        if shared.replaced:
            raise Refusal(
                "That was not played. Look at the scene, and choose again:", show_menu=True
            )
        reading = replies.reading_of(line, situation)
        if shared.moved_on and not _stands_alone(line, reading):
            raise Refusal(
                "That answered an earlier menu, so it was not played. Choose again:", show_menu=True
            )
        if not may_overrule and _overrules(reading):
            raise Refusal(
                "Only the player may overrule the game: in the terminal, or by starting "
                "solo-gm mcp with --overrule.",
                reading.command,
            )
        return reading

    @mcp.tool(annotations=_PLAYS)
    async def play(command: Annotated[str, Field(description=_COMMAND)]) -> CallToolResult:
        """Play the player's move. Gives what happened, and what can be done next."""
        with claimed() as campaign:
            moved_on = shared.moved_on  # now, since this move will move it on too
            reply = replies.answer(campaign, command, read)
            if moved_on:
                notice = Line(Kind.NOTICE, _REPLACED if shared.replaced else _MOVED_ON)
                reply = replace(reply, lines=[notice, *reply.lines])
            shared.caught_up()
            return _with_text(_record(campaign, reply))

    @mcp.tool(annotations=_PLAYS, structured_output=False)
    async def narrate(text: Annotated[str, Field(description=_PROSE)]) -> str:
        """Keep your telling of the latest turn in the journal and the book. It changes no fact."""
        with claimed() as campaign:
            if shared.moved_on:
                raise Refusal(f"{_MOVED_ON} That was not kept. Look at the scene first.")
            narrating.keep(campaign, text)
            return f"Kept beside turn {campaign.head.number}."

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def scene() -> str:
        """Where the heroes are, what they are here for, and the choices. It takes no turn."""

        def lines(campaign: Campaign) -> list[Line]:
            shared.caught_up()
            now = campaign.now
            return (views.quests(now) if now.place else []) + views.look(now, "") + _here(now)

        return shown(lines)

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def sheet() -> str:
        """The heroes' scores, and what they carry."""
        return shown(lambda campaign: views.sheet(campaign.now) + views.inventory(campaign.now))

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def rules(topic: str = "") -> str:
        """A rule of this game, by topic. With no topic, the list of them."""
        return shown(lambda campaign: guidance.rules(campaign.now, one_line(topic[:LONGEST_TOPIC])))

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def story() -> str:
        """The story so far: a recap, what is still open, and the last few turns in full."""
        return shown(_story)

    @mcp.tool(annotations=_SHOWS, structured_output=False)
    async def adventure_guide() -> str:
        """All that is needed for add_adventure: the format, the limits, the cast and the vows."""
        with claimed() as campaign:
            return authoring.guide(campaign.now)

    @mcp.tool(annotations=_PLAYS)
    async def add_adventure(
        toml: Annotated[str, Field(description="The whole adventure. See adventure_guide.")],
        vow: Annotated[str, Field(description=_VOW)] = "",
    ) -> CallToolResult:
        """Check an adventure that you have written. It goes on the job board, if it is sound."""
        with claimed() as campaign:
            seen = not shared.moved_on
            try:
                turn = authoring.add(campaign, toml, vow)
            except (FileProblems, Refusal) as fault:
                problems = str(fault).splitlines()
                text = "\n".join(["It was not added. Mend this, and send it again:", *problems])
                return _with_text({"ok": False, "text": text, "problems": problems})
            campaign.context.doubt = None
            if seen:
                shared.caught_up()
            when = [] if campaign.now.game.at_leisure else [Line(Kind.PROSE, _LATER)]
            reply = replies.Reply(replies.told(turn) + when, understood=turn.command)
            return _with_text(_record(campaign, reply) | {"problems": []})

    @mcp.prompt()
    async def storyteller() -> str:
        """Be the storyteller for this campaign, with the engine as referee."""
        return role

    warm_up(shared.campaign.content.rules.system)
    return mcp


def _stands_alone(line: str, reading: Parsed) -> bool:
    """Whether the line itself names what it was read as, and does not just answer a menu."""
    named = {word for word in words_of(line) if not word.lstrip("-").isdecimal()} - _ANSWERS
    return bool(named & {*words_of(reading.command)})


def _overrules(reading: Parsed) -> bool:
    return isinstance(reading, Reading) and reading.action.kind in OVERRIDES


def _record(campaign: Campaign, reply: replies.Reply) -> Facts:
    """A reply as a tool's result. It always has the choices, as an assistant has no screen."""
    now, has_menu = campaign.now, any(line.kind is Kind.MENU for line in reply.lines)
    text = layout.text(reply.lines + ([] if has_menu else menu_lines(now.question)))
    return {
        "ok": reply.ok,
        "turn": campaign.head.number,
        "phase": now.game.phase.value,
        "understood": reply.understood,
        "text": text,
        "choices": [offer.command for offer in now.question.choices],
        "readings": campaign.context.readings,
        "ruling": now.ruling(),
        "state": now.public(),
    }


def _with_text(record: Facts) -> CallToolResult:
    text = TextContent(type="text", text=record["text"])
    return CallToolResult(content=[text], structured_content=record)


def _here(now: Position) -> list[Line]:
    """Who and what can be named, for a client that shows its model only text."""
    named = [
        f"{each['name']} ({each['kind']}{_ATTITUDE.format(**each) if 'attitude' in each else ''})"
        for each in now.public()["here"]
    ]
    return [Line(Kind.PROSE, f"Here: {', '.join(named)}.")] if named else []


def _story(campaign: Campaign) -> list[Line]:
    lines = [*history.recap(campaign), Line(Kind.TITLE, "Lately")]
    for turn in reversed(list(campaign.recent(LATELY))):
        lines += [caption_line(turn)] if turn.number else []
        lines += [line for line in turn.as_told if line.kind is not Kind.WHY]
    return lines
