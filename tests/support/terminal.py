"""The real program on a real pseudo-terminal."""

import os

import pytest

from support.games import PROGRAM

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")


class Terminal:
    def __init__(self, *arguments, columns=80, **variables):
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.raw = ""
        command = [*PROGRAM[1:], *map(str, arguments)]
        self.child = pexpect.spawn(
            PROGRAM[0], command, env=environment, dimensions=(50, columns), encoding="utf-8"
        )
        self.screen = pyte.Screen(columns, 50)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)

    def wait_for(self, text):
        while text not in "\n".join(self.screen.display):
            self.raw += (read := self.child.read_nonblocking(4096, timeout=30))
            self.stream.feed(read)

    def type(self, keys, then):
        self.child.send(keys)
        self.wait_for(then)

    def leave(self):
        self.type("\x04", "Every turn is saved. Run")
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0

    def close_window(self):
        """Closes our end and sends nothing, so that it is the system that hangs the game up."""
        self.child.ptyproc.fileobj.close()
        return self.ended()

    def ended(self):
        """Waits for the end, and gives the signal that caused it, if any."""
        self.child.wait()
        return self.child.signalstatus
