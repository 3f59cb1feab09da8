"""A line from somebody at a keyboard, who may want an editor or press Ctrl-C at any time."""

from solo_gm.assist.assistant import Assistant
from solo_gm.commands.replies import Reply, refusal_if_file_changed, write_note
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.editor import edit


class Keyboard:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant, self.campaign = assistant, assistant.campaign
        self._draft = ""  # a note that could not be saved, for the editor to open with

    def answer(self, line: str) -> Reply:
        if line.strip().casefold() == "note":
            return refusal_if_file_changed(self.campaign, line) or self._long_note()
        return self.assistant.answer(line)

    def _long_note(self) -> Reply:
        try:
            text = edit(self._draft)
        except Refusal as refusal:
            return _notice(say("terminal.set_editor", reason=refusal))
        if not text.strip():
            return _notice(say("terminal.empty_note"))
        reply = write_note(self.campaign, text)
        self._draft = "" if reply.ok else text
        return reply if reply.ok else _notice(say("terminal.note_kept", reason=reply.lines[0].text))


def _notice(text: str) -> Reply:
    return Reply([Line(Kind.NOTICE, text)], ok=False, understood="note")
