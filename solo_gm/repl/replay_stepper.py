"""Going through a replay a turn at a time."""

import re
import sys

from solo_gm.campaign.replay import Replay
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import show


def step_through(replay: Replay, span: range) -> StoredTurn | None:
    """Let the player page through a replay. Returns the turn to play on from, if any."""
    ironman = replay.campaign.content.setup.ironman
    keys = say("terminal.replay_keys_ironman") if ironman else say("terminal.replay_keys")
    _notice(say("terminal.enter_goes_on", keys=keys))
    turn = replay.turn(span[0])
    _show(replay.lines(turn, dated=True))
    while True:
        print(f"[turn {turn.number} of {span[-1]}] ", end="", flush=True)
        line = sys.stdin.readline(200)
        print(end="\n" if sys.stdin.isatty() and line else "\n\n")
        typed = line.strip().lower()
        if not line or typed in ("q", "quit", "stop", "exit"):
            return None
        try:
            if typed in ("p", "play", "play on", "play on from here"):
                replay.campaign.allow_going_back("branch")
                return turn
            was, turn = turn, replay.turn(_wanted(typed, turn.number, span, keys))
        except Refusal as refusal:
            _notice(str(refusal))
        else:
            _show(replay.lines(turn, dated=turn.session != was.session))


def _wanted(typed: str, number: int, span: range, keys: str) -> int:
    if typed in ("", "n", "next", "f", "forward"):
        if number == span[-1]:
            raise Refusal(say("terminal.last_turn", keys=keys))
        return number + 1
    if typed in ("b", "back"):
        if number == span[0]:
            raise Refusal(say("terminal.first_turn"))
        return number - 1
    if not (jump := re.fullmatch(r"(?:j|jump|g|go)? ?(?:to )?(?:turn )?([0-9]{1,9})", typed)):
        raise Refusal(say("terminal.enter_goes_on", keys=keys))
    if int(jump[1]) not in span:
        raise Refusal(say("terminal.choose_a_turn", first=span[0], last=span[-1]))
    return int(jump[1])


def _notice(text: str) -> None:
    _show([Line(Kind.NOTICE, text)])


def _show(lines: list[Line]) -> None:
    show(lines)
    print()
