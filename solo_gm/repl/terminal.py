"""Play in a terminal: colour, completion, history and a status bar, with scrollback kept."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style
from rich.cells import cell_len, set_cell_size

from solo_gm.assist.assistant import Assistant
from solo_gm.campaign import input_history
from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import MAX_LINE, Reply
from solo_gm.commands.warming import warming_up
from solo_gm.core.text import one_line
from solo_gm.datafiles.interrupts import ctrl_c_ignored
from solo_gm.datafiles.messages import say
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.completion import CampaignCompleter
from solo_gm.repl.keyboard import Keyboard
from solo_gm.repl.screen import WIDEST, screen_width, show
from solo_gm.repl.waiting import show_in_parts, skippable_with_a_sign

REMEMBERED = 1000  # lines of history


class _History(FileHistory):
    """The history of typed lines. A home that cannot be written to does not stop play."""

    def __init__(self, campaign: Path, is_secret: Callable[[str], bool]) -> None:
        super().__init__(input_history.path_for(campaign))
        self._campaign = campaign
        self._is_secret = is_secret

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(islice(super().load_history_strings(), REMEMBERED))
        return []

    def store_string(self, string: str) -> None:
        # A bare number means nothing once its menu has gone.
        if (
            not string.strip().isdecimal()
            and len(string) <= MAX_LINE
            and not self._is_secret(string)
        ):
            with suppress(OSError):
                input_history.prepare(self._campaign)
                super().store_string(string)


def _status_bar(campaign: Campaign) -> FormattedText:
    """The status bar. If it is too wide, the clock is shown in figures before any text is cut."""
    now, room = campaign.now, (screen_width() or WIDEST) - 1
    full = (
        [now.status, layout.pips(now.clock), now.place]
        if now.place
        else [say("terminal.help_hint")]
    )
    forms = (full, [now.status, now.clock, now.place])
    bars = [" | ".join(one_line(part) for part in parts if part) for parts in forms]
    bar = next((each for each in bars if cell_len(each) <= room), bars[-1])
    cut = bar if cell_len(bar) <= room else set_cell_size(bar, room - 1) + "…"
    return FormattedText([("", f" {cut}")])


def _as_typed(line: str, reply: Reply) -> list[Line]:
    """The reply under an echo of the line, in which a bare number is replaced by its choice."""
    first = reply.lines[:1]
    if not line.strip() and reply.understood == "choices":
        return reply.lines
    if reply.ok and reply.understood and (line.strip().isdecimal() or not line.strip()):
        rest = reply.lines[1:] if first and first[0].kind is Kind.READING else reply.lines
        return layout.echo(reply.understood) + rest
    return layout.echo(line) + reply.lines


def play(campaign: Campaign) -> None:
    assistant = Assistant.from_settings(campaign)
    assistant.wait_with(skippable_with_a_sign)
    session: PromptSession[str] = PromptSession(
        [("bold", "> ")],
        style=Style.from_dict({"bottom-toolbar": "reverse"}),
        history=_History(campaign.journal.path, assistant.is_secret),
        completer=CampaignCompleter(campaign),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        complete_style=CompleteStyle.READLINE_LIKE,
        bottom_toolbar=lambda: _status_bar(campaign),
        erase_when_done=True,
    )
    keyboard = Keyboard(assistant)

    def next_line() -> str:
        while True:
            try:
                return session.prompt(handle_sigint=False)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return "quit"

    with ctrl_c_ignored():
        show_in_parts(assistant.parts(assistant.greeting()), show)
        with warming_up(campaign.content.rules.system):
            line = next_line()
        while True:
            reply = keyboard.answer(line)
            if not assistant.is_secret(line):
                reply = replace(reply, lines=_as_typed(line, reply))
            show_in_parts(assistant.parts(reply), show)
            if reply.leaving:
                return
            line = next_line()
