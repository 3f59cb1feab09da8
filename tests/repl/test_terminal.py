"""Play on a real pseudo-terminal."""

import sys

import pytest

from support.games import WELL, run
from support.terminal import Terminal


def test_a_first_run_reaches_the_first_scene_on_enter_alone_and_the_next_resumes():
    terminal = Terminal()
    terminal.wait_for("Which game tonight?")
    terminal.type("\r", "How many heroes?")
    terminal.type("\r", "How hard?")
    terminal.type("\r", "help lists the commands")
    for asked in ("What do you fight with?", "What was your trade?", "To whom?", "the debt for?"):
        terminal.type("\r", asked)
    terminal.type("\r", "what do you want")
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
    terminal.type("look at lan\t", "> look at lantern")
    terminal.type("\x03go down", "> go down")
    terminal.type("\x03note <b>[/bold]\r", "Noted: <b>[/bold]")
    terminal.leave()
    assert "all 2 turns" in run("replay", "a", "--verify").stdout

    again = Terminal("play", "a")
    again.wait_for("| The Green")
    again.type("\x1b[A", "> note <b>[/bold]")
    again.child.send("\x03")
    again.leave()


def test_a_fight_is_left_in_mid_round_and_resumed_at_60_columns():
    terminal = Terminal("new", "q", "--system", "querulents", "--quick", "--seed", 3, columns=60)
    terminal.wait_for("| Button")
    terminal.type("n\r", "Combat Pool 10/10 ■■■■■")
    terminal.wait_for("Momentum: Juno 0")
    terminal.type("hit the prodder\r", "How many points on attack?")
    terminal.type("0\r", "Defender, for 2 of")
    terminal.leave()
    assert "\x1b[?1049h" not in terminal.raw and "\x1b[2J" not in terminal.raw  # scrollback is kept

    again = Terminal("play", "q", columns=60)
    again.wait_for("Defender, for 2 of")
    again.wait_for("Momentum: Juno")
    again.type("no thanks\r", "(pass)")
    again.leave()
    assert "all 3 turns" in run("replay", "q", "--verify").stdout


@pytest.mark.parametrize(
    ("flags", "variables"), [(["--plain"], {}), ([], {"NO_COLOR": "1"}), ([], {"TERM": "dumb"})]
)
def test_plain_play_has_no_escape_code_or_drawing(flags, variables):
    run("new", "a", "--system", "fable", "--quick")
    terminal = Terminal("play", "a", *flags, **variables)
    terminal.wait_for("leave Mrs Pell")
    terminal.type("accept the", "> accept the")
    terminal.type("\x03", "^C")
    terminal.type("map\r", "Brack Quay (you are here)")
    terminal.leave()
    assert "Tide 0 of 12" in terminal.raw and terminal.raw.isascii() and "\x1b" not in terminal.raw
    assert "all 0 turns" in run("replay", "a", "--verify").stdout


def test_note_alone_opens_the_editor_even_while_a_hero_is_being_made(tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import sys\nopen(sys.argv[1], 'w').write('One.\\n\\nTwo, \\x1b[2J\\nwrapped.')"
    )
    terminal = Terminal("new", "a", "--system", "fable", VISUAL=f"{sys.executable} {editor}")
    terminal.wait_for("help lists the commands")
    terminal.type("note\r", "Two, [2J wrapped.")
    terminal.type("Maud\r", "What do you fight with?")
    terminal.leave()


def test_the_lines_typed_are_private_to_their_campaign_and_go_with_it(home):
    def holding_the_secret():
        found = [each for each in home.rglob("*") if each.is_file()]
        return {each for each in found if b"swordfish" in each.read_bytes()}

    for name in "ab":
        run("new", name, "--system", "fable", "--quick")
    (home / "history").write_text("\n# 2026-01-01\n+note old swordfish\n")  # as 0.1.0 left it
    (home / "history").chmod(0o644)
    terminal = Terminal("play", "a")
    terminal.wait_for("coins |")
    terminal.type("note swordfish\r", "Noted: swordfish")
    terminal.leave()
    assert [each.stat().st_mode & 0o777 for each in holding_the_secret()] == [0o600] * 3

    other = Terminal("play", "b")
    other.wait_for("coins |")
    other.type("\x1b[Anote mine\r", "Noted: mine")
    other.leave()
    assert "swordfish" not in other.raw

    run("rename", "a", "c")
    renamed = Terminal("play", "c")
    renamed.wait_for("coins |")
    renamed.type("\x1b[A", "> note swordfish")
    renamed.child.send("\x03")
    renamed.leave()

    run("delete", "c", "--yes")
    (backup,) = holding_the_secret()
    assert backup.parent == home / "backups" and backup.stat().st_mode & 0o777 == 0o600


def test_an_editor_that_cannot_be_started_does_not_end_the_game():
    terminal = Terminal("new", "a", "--system", "fable", VISUAL="", EDITOR="/x/o'brien/ed")
    terminal.wait_for("help lists the commands")
    terminal.type("note\r", 'The editor "/x/o\'brien/ed" was not found')
    terminal.type("note by hand\r", "Noted: by hand")
    terminal.leave()
