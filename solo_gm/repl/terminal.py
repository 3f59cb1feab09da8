"""Play in a terminal: colour, completion, history and a status bar, with scrollback kept."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.commands import COMMANDS
from solo_gm.campaign.replies import answer, greeting
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import WIDEST, screen_width
from solo_gm.scene.asides import ASIDES

# The terminal's own palette, so that it suits light and dark themes alike.
STYLE = Style.from_dict(
    {
        "heading": "bold ansiyellow",
        "title": "bold",
        "sums": "ansicyan",
        "tip": "ansigreen",
        "prompt": "bold",
        "notice": "ansimagenta",
        "command": "bold",
        "aside": "nobold ansicyan",
    }
)


def show(lines: Iterable[Line]) -> None:
    fragments = []
    for kind, (text, *aside) in layout.rows(lines, screen_width()):
        fragments += [(f"class:{kind}", text), ("class:aside", "".join(aside)), ("", "\n")]
    print_formatted_text(FormattedText(fragments), style=STYLE)


class _Offers(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        labels = [offer.label for offer in self.campaign.now.question.choices]
        for text in (*labels, *ASIDES, *(command.names[0] for command in COMMANDS)):
            if text.casefold().startswith(typed.casefold()):
                yield Completion(text, -len(typed))


def _status_bar(campaign: Campaign) -> FormattedText:
    now = campaign.now
    parts = [now.status, now.clock, now.place] if now.place else ["help lists the commands"]
    parts = list(filter(None, parts))
    room = screen_width() or WIDEST
    while len(parts) > 1 and len(" | ".join(parts)) >= room:
        parts.pop()
    return FormattedText([("", " " + layout.text([Line(Kind.NOTICE, " | ".join(parts))])[:room])])


def play(campaign: Campaign) -> None:
    session: PromptSession[str] = PromptSession(
        [("class:prompt", "> ")],
        style=STYLE,
        completer=_Offers(campaign),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        complete_style=CompleteStyle.READLINE_LIKE,
        bottom_toolbar=lambda: _status_bar(campaign),
        erase_when_done=True,
    )
    show(greeting(campaign).lines)
    while True:
        try:
            line = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            line = "quit"
        reply = answer(campaign, line)
        # The typed line is erased, so the scrollback shows how it was read, never a bare number.
        read_as = reply.understood if reply.ok and reply.understood else line
        show(layout.echo(read_as) + reply.lines)
        if reply.leaving:
            return
