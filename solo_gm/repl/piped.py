"""Playing one line at a time without a full-screen prompt: as plain text, or as JSON."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice

from solo_gm.assist.assistant import Assistant
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import MAX_LINE, Reply
from solo_gm.commands.warming import warming_up
from solo_gm.datafiles.interrupts import ctrl_c_ignored
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, sentences
from solo_gm.repl.keyboard import Keyboard
from solo_gm.repl.screen import screen_width
from solo_gm.repl.waiting import show_in_parts, skippable


def _piped_lines() -> Iterator[str]:
    """Read lines from stdin. One that is too long is cut just past the limit, to be refused."""
    while line := sys.stdin.readline(MAX_LINE + 3):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        yield line.rstrip("\r\n")


def _typed_lines() -> Iterator[str]:
    while True:
        try:
            yield input("> ")
        except KeyboardInterrupt:
            print()
        except EOFError:
            print()
            yield "quit"


def _play(assistant: Assistant, show: Callable[[str | None, Reply], None]) -> None:
    show(None, assistant.greeting())
    lines = _piped_lines()
    with warming_up(assistant.campaign.content.rules.system):
        first = list(islice(lines, 1))
    for line in chain(first, lines):
        reply = assistant.answer(line)
        show(None if assistant.is_secret(line) else line, reply)
        if reply.leaving:
            return


def play_plain(campaign: Campaign) -> None:
    assistant = Assistant.from_settings(campaign)

    def show(line: str | None, reply: Reply) -> None:
        if line is not None:
            print(layout.text(layout.echo(line), screen_width()))
        show_in_parts(
            assistant.parts(reply), lambda lines: print(layout.text(lines, screen_width()))
        )

    if not sys.stdin.isatty():
        _play(assistant, show)
        return
    keyboard = Keyboard(assistant)
    assistant.wait_with(skippable)
    with ctrl_c_ignored():
        show(None, assistant.greeting())
    for line in _typed_lines():
        with ctrl_c_ignored():
            show(None, reply := keyboard.answer(line))
        if reply.leaving:
            return


def play_json(campaign: Campaign) -> None:
    assistant = Assistant.from_settings(campaign)

    def show(_: str | None, reply: Reply) -> None:
        now, lines = campaign.now, [line for part in assistant.parts(reply) for line in part]
        record = {
            "ok": reply.ok,
            "turn": campaign.head.number,
            "phase": now.game.phase,
            "understood": reply.understood,
            "text": layout.text(lines),
            "narration": sentences(lines),
            "choices": [offer.command for offer in now.question.choices],
            "readings": campaign.context.readings,
            "ruling": now.ruling(),
            "events": reply.events,
            "state": now.public(),
        }
        if assistant.link:
            prose = (line.text for line in lines if line.kind is Kind.RETOLD)
            record["prose"] = "\n\n".join(prose) or None
        print(json.dumps(record), flush=True)

    _play(assistant, show)
