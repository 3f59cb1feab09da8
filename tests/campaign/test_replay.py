import io
import json
import shutil

import pytest

from solo_gm.campaign import documents, position, replay, verifying
from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.replay import Replay
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import SoloGmError
from solo_gm.journal.formats import FORMAT
from solo_gm.narration.lines import Kind
from solo_gm.repl.replay_stepper import step_through
from solo_gm.scenario.generator.pieces import Pieces
from support.games import SYSTEMS, WELL, campaign, play, run
from support.journals import careful_play, packed, put_state, record, sql, verdict


@pytest.fixture(scope="module", params=SYSTEMS)
def recorded(request, tmp_path_factory):
    """It starts with a generated adventure."""
    path = tmp_path_factory.mktemp("recorded") / "c.sqlite"
    entries = careful_play(request.param, 3, 40, "heist")
    with campaign(path, request.param, seed=3, scenario="heist") as game:
        return path, [game.head, *(game.play(entry) for entry in entries[1:])]


@pytest.fixture
def played(recorded, tmp_path):
    return shutil.copy(recorded[0], tmp_path / "c.sqlite"), recorded[1]


NOWHERE = Action(ActionKind.GO, "place:nowhere")


def tamper(path, column, value, number):
    sql(path, f"UPDATE turn SET {column} = ? WHERE number = ?", value, number)


def test_replay_tells_what_was_told(played):
    path, turns = played
    with Campaign.read(path) as game:
        retold = list(Replay(game).retell(range(5, 10)))
    assert retold[0].pop(0).text.startswith("Session 1\t")
    for (typed, *lines), turn in zip(retold, turns[5:10], strict=True):
        assert typed.kind is Kind.COMMAND and f"turn {turn.number}" in typed.text
        assert lines in (turn.lines, [line for line in turn.lines if line.kind is not Kind.WHY])


def test_an_honest_journal_verifies_whatever_wording_pieces_and_tables_become(played, monkeypatch):
    path, turns = played
    monkeypatch.setattr(position, "built_in_wording", lambda system: {})
    for owner, name in (
        (Pieces, "_read"),
        (Pieces, "_ids"),
        (documents, "built_in_rows"),
        (documents, "release_digest"),
    ):
        monkeypatch.delattr(owner, name)
    tamper(path, "record", record(turns[7].events, turns[7].action), 7)
    assert str(verdict(path)) == "Verified: all 40 turns play out the same again."


def test_verify_names_the_first_turn_whose_events_differ(played):
    path, turns = played
    extra = {"type": "town_reached", "town": "Ur"}
    for number in (30, 12):
        tamper(path, "record", record([*turns[number].events, extra], turns[number].action), number)
    found = verdict(path).difference
    assert (found.turn, found.command) == (12, turns[12].command)
    assert f"{json.dumps(extra)} in the journal, and missing" in found.what


@pytest.mark.parametrize("number", [0, 20, 31, 40])
def test_verify_catches_a_changed_state_at_that_turn(played, number):
    path, turns = played
    state = json.loads(turns[number].state)
    level, state["game"]["level"] = state["game"]["level"], 17
    put_state(path, number, state)
    found = verdict(path).difference
    assert found.turn == number
    assert found.what == f"state.level is 17 in the journal, and {level} when played again"


def test_verify_catches_a_changed_action_or_adventure(played):
    path, turns = played
    put_state(path, 31, {"version": FORMAT, "game": {}})  # on which the head's own state is built
    assert verdict(path).difference.turn == verdict(path, "main").difference.turn == 31
    for number, action in ((9, Action(ActionKind.NOTE, text="harmless")), (6, NOWHERE)):
        tamper(path, "record", record(turns[number].events, action), number)
        assert verdict(path).difference.turn == number
    [(name, text)] = careful_play(game_system(path), 3, 40, "heist")[0].documents.items()
    changed = packed({"version": FORMAT, "content": json.loads(text) | {"title": "Mine"}})
    sql(path, "UPDATE document SET body = ? WHERE name = ?", changed, name)
    assert 'adventure.title is "Mine" in the journal' in str(verdict(path))


def game_system(path):
    with Campaign.read(path) as game:
        return game.content.setup.system


def test_verify_plays_again_only_the_turns_of_the_present_rules(played, monkeypatch):
    path, _ = played
    sql(path, "UPDATE turn SET revision = revision - 1 WHERE number <= 15")
    tamper(path, "record", record([], NOWHERE), 6)
    result = run("replay", path, "--verify")
    assert (result.returncode, result.stdout) == (
        0,
        "Verified: 25 turns played out the same again; "
        "15 turns played under an older revision of the rules can be read.\n",
    )
    tamper(path, "record", record([], NOWHERE), 16)
    assert verdict(path).difference.turn == 16
    monkeypatch.setattr(verifying, "REVISION", verifying.REVISION - 1)
    tamper(path, "revision", 99, 6)
    assert verdict(path).newer == 26


def test_verify_names_an_older_turn_that_cannot_be_read(played):
    path, turns = played
    sql(path, "UPDATE turn SET revision = revision - 1")
    put_state(path, 9, json.loads(turns[9].state) | {"luck": 1})
    with pytest.raises(SoloGmError, match='damaged at turn 9: "luck" is unknown'):
        verdict(path)


def test_the_dms_reasons_are_laid_open_only_once_the_fight_is_over(tmp_path):
    entries = careful_play("querulents", 2, 120)
    kinds = [{event["type"] for event in entry.events} for entry in entries]
    bids = next(
        at for at, each in enumerate(kinds) if "bids_revealed" in each and "fight_ended" not in each
    )
    end = next(at for at in range(bids, 120) if "fight_ended" in kinds[at])
    reasons = {line for line in entries[bids].lines if line.kind is Kind.WHY}
    with campaign(tmp_path / "c.sqlite", "querulents", seed=2) as game:

        def shown():
            return reasons & {*next(Replay(game).retell(range(bids, bids + 1)))}

        for entry in entries[1 : end + 1]:
            game.play(entry)
        assert reasons and shown() == reasons
        game.undo()
        assert not shown()


@pytest.fixture
def forked(tmp_path):
    """Sessions 1 (a b), 2 (c d, undone), and 3 (e f)."""
    path = tmp_path / "c.sqlite"
    campaign(path, text=WELL).journal.close()
    for undo, notes in ((0, "ab"), (0, "cd"), (2, "ef")):
        with Campaign.open(path) as game:
            if undo:
                game.undo(undo)
            for note in notes:
                play(game, f"note {note}")
        sql(path, "UPDATE turn SET played_at = played_at - 86400")
    return path


def test_verify_covers_every_branch_or_the_one_named(forked):
    assert (verdict(forked).turns, verdict(forked, "old-1").turns) == (6, 4)
    changed = record([], Action(ActionKind.NOTE, text="x"))
    sql(forked, "UPDATE turn SET record = ? WHERE command = 'note d'", changed)
    assert str(verdict(forked)).startswith('Turn 4 on branch old-1 ("note d") differs')
    assert verdict(forked, "main").difference is None


def test_sessions_and_branches_can_be_chosen(forked):
    with Campaign.read(forked) as game:
        assert [row[3] for row in replay.sessions(game)[1:]] == ["0-2", "undone", "3-4"]
        assert Replay(game).span(session=3) == range(3, 5)
        assert Replay(game, "old-1").span(4, session=2) == range(4, 5)
        for session, mend in ((2, "--branch old-1"), (4, "latest is 3"), (10**30, "latest is 3")):
            with pytest.raises(SoloGmError, match=mend):
                Replay(game).span(session=session)
    text = run("replay", forked, "--session", 2, "--branch", "old-1").stdout
    assert [f"note {each}" in text for each in "bcde"] == [False, True, True, False]


def test_the_stepper_goes_forward_and_back_and_jumps(forked, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("b\n\n4\n\nb\n9\nwhat\np\n"))
    with Campaign.read(forked) as game:
        assert step_through(Replay(game), range(5)).command == "note e"
    rows = capsys.readouterr().out.splitlines()
    assert [row.split()[2] for row in rows if row.startswith("> ")] == ["a", "f", "e"]


def test_the_stepper_plays_on_as_a_new_branch(forked):
    result = run("replay", forked, "--step", "--branch", "old-1", lines=["3", "p", "note g"])
    assert result.returncode == 0, result.stderr
    with Campaign.read(forked) as game:
        notes = [turn.command[-1:] for turn in game.journal.turns(game.head)]
        assert notes == ["", "a", "b", "c", "g"]
        assert [game.branch_head(name).command for name in ("main", "old-1")] == [
            "note f",
            "note d",
        ]


def test_the_stepper_keeps_an_ironman_from_playing_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("p\n"))
    with campaign(tmp_path / "c.sqlite", text=WELL, ironman=True) as game:
        assert step_through(Replay(game), range(1)) is None
    assert "ironman" in capsys.readouterr().out
