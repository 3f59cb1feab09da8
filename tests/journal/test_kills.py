"""Real processes playing with --json, killed at random moments."""

import json
import os
import random
import shutil
import signal
import sys
import time

import pytest

from solo_gm.campaign.campaign import Campaign
from solo_gm.cli.campaigns import play
from solo_gm.cli.shutdown import orderly_shutdown
from solo_gm.journal.connections import beside
from support.games import SYSTEMS, campaign
from support.games import play as play_line
from support.journals import careful_play, fork, forks, sql, verdict
from support.sweeps import sized

TURNS = 120


def killed(path, lines, chooser, how):
    """The objects that it printed, and whether it died before it could leave."""
    (typed, keyboard), (screen, shown) = os.pipe(), os.pipe()
    os.write(keyboard, "".join(f"{line}\n" for line in lines).encode())
    os.close(keyboard)

    def child():
        sys.stdin, sys.stdout = os.fdopen(typed), os.fdopen(shown, "w")
        try:
            with orderly_shutdown():
                play(str(path), as_json=True)
        except SystemExit as leaving:  # the signal came just as the `with` was being left
            assert leaving.code == 128 + how
            os._exit(leaving.code)

    was = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, no child would ever die of it
    pid = fork(child)
    signal.signal(signal.SIGHUP, was)
    os.close(typed), os.close(shown)
    with os.fdopen(screen) as output:
        # So that kills fall in opening, in each turn and in closing, however busy the machine is.
        printed = [output.readline() for _ in range(chooser.randint(0, len(lines) + 1))]
        time.sleep(chooser.uniform(0, 0.008))
        os.kill(pid, how)
        printed += output.readlines()
    status = os.waitpid(pid, 0)[1]
    assert os.waitstatus_to_exitcode(status) in (0, -how, 128 + how)
    return [json.loads(line) for line in printed if line.endswith("\n")], bool(status)


def inside_a_save(path):
    """SQLite writes the start of a journal just before it first touches the file."""
    journal = beside(path, "journal")
    return journal.exists() and any(journal.read_bytes()[:8])


@forks
@pytest.mark.parametrize(
    ("system", "how", "count"),
    [
        *((system, "SIGKILL", sized(20, 100)) for system in SYSTEMS),
        *(("fable", how, sized(6, 15)) for how in ("SIGHUP", "SIGTERM")),
    ],
)
def test_a_kill_at_any_moment_leaves_the_last_turn_shown_or_the_next(tmp_path, system, how, count):
    """With -s it prints how many kills fell inside a save, and how many of those tore the file."""
    path, copy, chooser = tmp_path / "c.sqlite", tmp_path / "copy.sqlite", random.Random(7)
    expected = careful_play(system, 2, TURNS)
    with campaign(path, system, seed=2) as game:
        # A sample is too short to get from the opening to a fight, so it starts in one.
        fighting = [json.loads(each.state)["game"]["phase"] == "fight" for each in expected]
        while sized(not all(fighting[game.head.number :][:3]), False):
            play_line(game, expected[game.head.number + 1].command)
        at = game.head.number
    kills = in_a_fight = in_a_save = torn = 0
    while kills < count:
        lines = [entry.command for entry in expected[at + 1 : at + 3]] or [f"undo {TURNS}"]
        replies, died = killed(path, lines, chooser, getattr(signal, how))
        assert all(reply["ok"] for reply in replies)
        assert not replies or replies[0]["turn"] == at
        stops = [at, *(range(at + 1, at + 1 + len(lines)) if at < TURNS else [0])]
        shown = max(len(replies) - 1, 0)
        shutil.copyfile(path, copy)
        cut_off = inside_a_save(path)
        with Campaign.read(path) as game:
            at = game.head.number
            assert at in stops[shown : shown + 2]
            assert (game.head.state, game.head.events) == (expected[at].state, expected[at].events)
            in_a_fight += died and game.now.game.phase.startswith("fight")
        # So the copy of the one file has every turn shown, unless SIGKILL came between two writes.
        if copy.read_bytes() != path.read_bytes():
            assert cut_off
            torn += 1
        in_a_save += cut_off
        kills += died
    print(f"\n{count} of {how}: {in_a_save} inside a save, of which {torn} tore the file")
    assert in_a_fight if how == "SIGKILL" else not in_a_save
    Campaign.open(path).journal.close()
    assert [each.name for each in tmp_path.glob("c.*")] == ["c.sqlite"]
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert not verdict(path).difference
