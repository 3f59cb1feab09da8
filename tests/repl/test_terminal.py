"""Play on a real pseudo-terminal, 80 columns wide."""

import os

import pytest

from support.games import PROGRAM, WELL, run

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")


class Terminal:
    def __init__(self, *arguments):
        environment = {**os.environ, "TERM": "xterm"}
        command = [*PROGRAM[1:], *map(str, arguments)]
        self.child = pexpect.spawn(
            PROGRAM[0], command, env=environment, dimensions=(50, 80), encoding="utf-8"
        )
        self.screen = pyte.Screen(80, 50)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)

    def wait_for(self, text):
        while text not in "\n".join(self.screen.display):
            self.stream.feed(self.child.read_nonblocking(4096, timeout=30))

    def type(self, keys, then):
        self.child.send(keys)
        self.wait_for(then)

    def leave(self):
        self.type("\x04", "Every turn is saved. Run")
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0


def test_a_first_run_reaches_the_first_scene_on_enter_alone_and_the_next_resumes():
    terminal = Terminal()
    terminal.wait_for("Which game tonight?")
    terminal.type("\r", "help lists the commands")
    for asked in ("What do you fight with?", "What was your trade?", "To whom?", "the debt for?"):
        terminal.type("\r", asked)
    while "coins |" not in terminal.screen.display[-1]:
        terminal.type("\r", "coins |")
    terminal.leave()

    again = Terminal()
    again.wait_for("The Salt Stair")
    again.wait_for("coins |")
    again.leave()


def test_completion_ctrl_c_and_markup(tmp_path):
    (tmp_path / "well.toml").write_text(WELL)
    terminal = Terminal(
        "new", "a", "--system", "fable", "--quick", "--scenario", tmp_path / "well.toml"
    )
    terminal.wait_for("| The Green")
    terminal.type("ta\t", "> take the lantern")
    terminal.type("\r", "Nobody objects.")
    terminal.type("go down", "> go down")
    terminal.type("\x03note <b>[/bold]\r", "Noted: <b>[/bold]")
    terminal.leave()
    assert "all 2 turns" in run("replay", "a", "--verify").stdout
