"""Undo, redo and branches."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.errors import Refusal
from solo_gm.engine import step
from solo_gm.journal import tree, turns
from solo_gm.parser.readings import Reading
from support.games import SYSTEMS, WELL, after, campaign, play
from support.journals import said, verdict
from support.sweeps import sized


class Model(RuleBasedStateMachine):
    """A branch is a list of moves and a count; its state is what they give, played in memory."""

    def __init__(self, template, path):
        super().__init__()
        self.path = shutil.copy(template, path)
        self.game = Campaign.open(self.path)
        self.name, self.branches = "main", {"main": ((), 0)}
        self.known = {(): (self.game.now, self.game.head)}

    @property
    def line(self):
        commands, head = self.branches[self.name]
        return commands[:head]

    def new_name(self):
        [name] = {each.name for each in self.game.journal.branches()} - set(self.branches)
        return name

    @rule(picks=st.lists(st.integers(0, 3), min_size=1, max_size=4))
    def play(self, picks):
        for pick in picks:
            now = self.known[self.line][0]
            offer = now.question.choices[pick % len(now.question.choices)]
            commands, head = self.branches[self.name]
            redraw = play(self.game, offer.command).action.redraw
            line = (*self.line, (offer.command, redraw))
            move = Reading(replace(offer.action, redraw=redraw), offer.command)
            self.known[line] = after(now, move)
            follows = commands[: head + 1] == line
            self.branches[self.name] = commands if follows else line, head + 1
            if not follows and head < len(commands):
                name = self.new_name()
                self.branches[name] = commands, len(commands)
                assert name in self.game.notices.pop()
            assert not self.game.notices

    @rule(verb=st.sampled_from(["undo", "redo"]), count=st.integers(1, 6))
    def move(self, verb, count):
        commands, head = self.branches[self.name]
        to = max(0, head - count) if verb == "undo" else min(len(commands), head + count)
        assert answer(self.game, f"{verb} {count}").ok == (to != head)
        self.branches[self.name] = commands, to

    @rule(data=st.data())
    def switch(self, data):
        self.name = data.draw(st.sampled_from(sorted(self.branches)))
        assert answer(self.game, f"branch {self.name}").ok

    @rule(name=st.sampled_from(["main", "old-1", "old-2", "mine"]))
    def rename(self, name):
        allowed = name == self.name or name not in self.branches
        assert answer(self.game, f"branch name {name}").ok == allowed
        if allowed:
            self.branches[name], self.name = self.branches.pop(self.name), name

    @rule(back=st.integers(0, 9))
    def fork(self, back):
        line = self.line[: max(0, len(self.line) - back)]
        self.game.fork(self.game.journal.on_line(self.game.head.id, len(line)))
        self.name = self.new_name()
        self.branches[self.name] = line, len(line)

    @rule()
    def restart(self):
        self.game.journal.close()
        self.game = Campaign.open(self.path)

    @invariant()
    def agrees(self):
        now, entry = self.known[self.line]
        head, journal = self.game.head, self.game.journal
        assert (journal.branch.name, head.number) == (self.name, len(self.line))
        assert (head.state, head.events, head.lines) == (entry.state, entry.events, entry.lines)
        assert self.game.now.game == now.game

    def teardown(self):
        journal, playing = self.game.journal, self.branches[self.name][0]
        journal.close()
        for branch in journal.branches():
            commands, head = self.branches[branch.name]
            stored = list(journal.turns(journal.turn(branch.tip_id)))
            assert tuple((turn.command, turn.action.redraw) for turn in stored[1:]) == commands
            assert stored[head].id == branch.head_id
            shared = journal.last_shared(branch.tip_id, journal.branch.tip_id)
            assert commands[:shared] == playing[:shared]
        assert not verdict(self.path).difference


@pytest.mark.parametrize("system", SYSTEMS)
def test_play_undo_redo_branch_and_restart_agree_with_a_simple_model(tmp_path, monkeypatch, system):
    monkeypatch.setattr(turns, "SNAPSHOT_EVERY", 7)
    campaign(tmp_path / "new.sqlite", system, seed=3).journal.close()
    run_state_machine_as_test(
        lambda: Model(tmp_path / "new.sqlite", tmp_path / "c.sqlite"),
        settings=settings(max_examples=sized(4, 8), stateful_step_count=25),
    )


@pytest.fixture
def game(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL) as game:
        for command in ("take the lantern", "note one", "note two"):
            play(game, command)
        yield game


def test_branches_are_listed_named_and_switched(game):
    assert "2 turns, back to before: note one" in said(game, "undo last 2 turns")
    play(game, "note three")
    game.undo()
    rows = [row.split() for row in said(game, "branch").splitlines()]
    assert rows[1][:5] == ["main", "1", "(+1", "undone)", "(playing)"]
    assert rows[2][:5] == ["old-1", "3", "after", "turn", "1"]
    said(game, "branch rename old-1 to First Try")
    assert "after 3 turns" in said(game, "branch FIRST try")
    assert game.head.command == "note two"
    assert 'Did you mean "main"?' in said(game, "branch mian")


@pytest.mark.parametrize(
    "line",
    ["undo 0", "undo -1", "undo ²", "undo " + "9" * 4500, "redo", "branch name", "branch name all"],
    ids=lambda line: line[:16],
)
def test_odd_requests_are_refused(game, line):
    assert not answer(game, line).ok
    assert (game.head.number, game.journal.branch.name) == (3, "main")


def test_ironman_allows_none_of_it(tmp_path):
    with campaign(tmp_path / "c.sqlite", text=WELL, ironman=True) as game:
        turn = play(game, "note one")
        for line in ("undo", "undo 2", "redo", "branch", "branch main", "branch name x"):
            assert "ironman" in said(game, line)
        with pytest.raises(Refusal, match="ironman"):
            game.fork(turn)


def test_going_back_runs_no_rules(game, monkeypatch):
    monkeypatch.delattr(step, "step"), monkeypatch.delattr(step, "begin")
    game.journal.close()
    with Campaign.open(game.journal.path) as game:
        lines = ("undo 3", "redo", "note one", "recap", "branch", "find one")
        assert all(answer(game, line).ok for line in lines)


def test_any_turn_of_a_long_line_is_found_in_a_few_steps(game, monkeypatch):
    for _ in range(252):
        game.head, _ = game.journal.append(game.head, replace(game.head, lines=[]))
    steps, node = [], tree.node
    monkeypatch.setattr(tree, "node", lambda *given: steps.append(1) or node(*given))
    for number in range(0, 256, 5):
        steps.clear()
        assert game.journal.on_line(game.head.id, number).id == number + 1
        assert len(steps) <= 4 * 8  # 2 log n moves, each after looking at two turns
    assert [turn.number for turn in game.journal.turns(game.head)] == list(range(256))
