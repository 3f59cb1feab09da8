"""The program, from its arguments to its output and exit status."""

import json
import subprocess
import sys
from functools import partial

import pytest

from support.games import PROGRAM, ROOT, SYSTEMS, WELL, random_commands, run, spawn
from support.sweeps import sized

FIELDS = {"ok", "turn", "phase", "understood", "text", "narration", "choices", "events", "state"}
FIELDS |= {"readings", "ruling"}


def new(name, system="fable", *options, by=run):
    made = by("new", name, "--system", system, "--quick", "--seed", 5, *options)
    assert made.returncode == 0, made.stderr


def replies(name, lines, by=run):
    played = by("play", name, "--json", lines=lines)
    assert played.returncode == 0, played.stderr
    return [json.loads(line) for line in played.stdout.splitlines()]


def hashed(seed):
    return partial(spawn, PYTHONHASHSEED=str(seed))


@pytest.mark.parametrize("system", SYSTEMS)
def test_json_is_the_same_under_any_hash_seed_and_across_restarts(system):
    lines = random_commands(system, 5, 80)
    new("a", system, by=hashed(1))
    straight = replies("a", lines, hashed(1))
    assert len(straight) == len(lines) + 1
    assert all(set(reply) == FIELDS and reply["ok"] and reply["choices"] for reply in straight)
    assert all(each in reply["text"] for reply in straight for each in reply["narration"])

    # Restart between every two lines where it is hardest: from the start of the first fight.
    fight = next(reply["turn"] for reply in straight if reply["phase"].startswith("fight"))
    parts = [lines[:fight], *([line] for line in lines[fight : fight + 5]), lines[fight + 5 :]]
    new("b", system, by=sized(run, hashed(2)))
    # In the sample only the last part gets a fresh process, and the rest this one's hash seed.
    starts = [*(sized(run, hashed(seed)) for seed in range(3, 9)), hashed(9)]
    restarted = [
        reply
        for part, by in zip(parts, starts, strict=True)
        for reply in replies("b", part, by)[1:]
    ]
    assert restarted == straight[1:]


def test_a_turn_that_was_shown_survives_a_kill():
    new("a")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROGRAM, "play", "a", "--json"], **pipes) as game:
        game.stdout.readline()
        print("1", file=game.stdin, flush=True)
        shown = json.loads(game.stdout.readline())
        game.kill()
    [resumed] = replies("a", [])
    assert (resumed["turn"], resumed["state"]) == (1, shown["state"])


def test_json_has_one_object_for_each_line_however_odd():
    new("a")
    answers = replies("a", ["", "x" * 100_000, "sheet", "flee", "xyzzy"])[1:]
    assert [(each["ok"], each["turn"], each["understood"]) for each in answers] == [
        (True, 0, "choices"),
        (False, 0, None),
        (True, 0, "sheet"),
        (False, 0, "flee"),
        (False, 0, None),
    ]


def test_with_no_arguments_it_sets_up_and_then_resumes():
    first = run(lines=["2", "", "", "Isk", "", "", "", "", ""])
    assert "Querulents and Questers" in first.stdout and "You are a" in first.stdout
    assert "Isk" in run().stdout
    assert run("list").stdout.split("\n")[1].split()[:4] == ["querulents", "querulents", "Isk", "6"]


def test_a_campaign_outlives_the_file_of_its_adventure(tmp_path):
    (tmp_path / "well.toml").write_text(WELL)
    assert "sound" in run("check", tmp_path / "well.toml", "--runs", 0).stdout
    path = tmp_path / "elsewhere.sqlite"
    new(path, "fable", "--scenario", tmp_path / "well.toml")
    (tmp_path / "well.toml").unlink()
    assert "Nobody objects." in run("play", path, lines=["take lantern", "down"]).stdout
    assert "Nobody objects." in run("replay", path, "--to", 1).stdout
    assert "Nobody objects." not in run("replay", path, "--from", 2).stdout
    assert "Nobody objects." not in run("replay", path, "--step", lines=["q"]).stdout
    assert "all 2 turns" in run("replay", path, "--verify").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["play", "nothing"], 1, "no campaign"),
        (["new", "../up", "--system", "fable"], 1, "cannot name a campaign"),
        (
            ["new", "a", "--system", "fable", "--scenario", "the-goblin-toll"],
            1,
            "--system querulents",
        ),
        (["new", "a", "--system", "fable", "--scenario", "salt-stair"], 1, "the-salt-stair"),
        (["new", "a", "--system", "chess"], 2, "chess"),
        (["new", "a", "--system", "fable", "--heroes", "5"], 2, "--heroes"),
        (["roll", "2d"], 1, "as dice"),
        (["check", "missing.toml"], 1, "Cannot read"),
        (["oracle", "roll", "twist"], 1, '"twists"'),
        (["oracle", "roll", "twists", "--value", "0"], 1, "rows from 1"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(home, arguments, status, message):
    result = spawn(*arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not home.exists()


def test_the_tools():
    assert run("roll", "3d1", "x", "10").stdout == "3d1 x 10: 1 1 1 = 30\n"
    assert "fable-creditors" in run("oracle", "list").stdout
    rolled = run("oracle", "roll", "fable-creditors", "--value", 1, "--json")
    assert json.loads(rolled.stdout) == {"roll": 1, "text": "Widow Tallow"}
    assert "90 in 100" in run("oracle", "ask", "Is it far?", "--odds", "sure").stdout


def test_help_and_roll_do_not_load_the_database():
    heavy = {"sqlmodel", "prompt_toolkit", "pydantic", "rapidfuzz"}
    code = f"import sys, solo_gm.cli.app; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_simulate_reports_a_querulents_fight():
    arguments = ["simulate", "fight", "--system", "querulents", "--runs", 20, "--seed", 1]
    hopeless = [*arguments, "--hero", "Bard", "--foe", "red-dragon", "--policy", "even"]
    result = json.loads(run(*hopeless, "--json").stdout)
    assert (result["runs"], result["hero_wins"]) == (20, 0)
    assert 1 <= result["median_rounds"] <= result["max_rounds"]
    assert "█" in run(*arguments, "--heroes", 2, "--level", 4, "--grade", "boss").stdout
    unused = run(*arguments, "--first", "foes")
    assert unused.returncode == 2 and "--first: Querulents and Questers has no use" in unused.stderr
    wrong = run(*arguments, "--hero", "wizzard")
    assert wrong.returncode == 2 and '"wizard"' in wrong.stderr


def test_simulate_reports_a_fable_fight_and_names_a_bad_hero():
    arguments = ["simulate", "fight", "--system", "fable", "--policy", "attack", "--json"]
    duel = [*arguments, "--foe", "Gnoll", "--first", "heroes", "--runs", 2000, "--hero"]
    result = json.loads(run(*duel, "SKILL = 7, stamina=17").stdout)
    assert result["hero_wins"] == pytest.approx(0.74729, abs=0.04)
    for hero in ("skill=0", "skill=7,skill=8", "might=3", "weapon=spoon", "skill"):
        wrong = run(*duel, hero)
        assert (wrong.returncode, "--hero" in wrong.stderr) == (2, True)


def test_every_file_that_ships_passes_check():
    files = [*ROOT.glob("oracles/**/*.toml"), *ROOT.glob("scenarios/*.toml")]
    result = run("check", *files, "--runs", 0)
    assert (result.returncode, result.stdout.count("sound.")) == (0, len(files))


def test_simulate_campaign_reports_and_can_keep_what_it_played():
    arguments = ["simulate", "campaign", "--system", "fable", "--turns", 90, "--json"]
    result = json.loads(run(*arguments, "--scenario", "heist", "--save", "kept").stdout)
    assert (result["turns"], result["problems"], result["generated"] > 0) == (90, [], True)
    assert "all 90 turns" in run("replay", "kept", "--verify").stdout
