"""The ai commands, and play through the real program."""

import json
import os
import sys

import pytest
from typer.testing import CliRunner

from solo_gm.assist import model, settings
from solo_gm.assist.assistant import Assistant
from solo_gm.cli.app import app
from solo_gm.core.errors import SoloGmError
from support import games, models
from support.games import PROGRAM, spawn
from support.models import sends

KEY = "sk_test_4f9c2b7e1d8a4c3b"


def ai(*arguments):
    result = CliRunner().invoke(app, ["ai", *arguments])
    assert result.exit_code == 0 or isinstance(result.exception, SoloGmError)
    return result.output + str(result.exception or "")


@pytest.fixture
def path(tmp_path):
    with games.campaign(tmp_path / "a.sqlite", scenario="the-salt-stair"):
        return tmp_path / "a.sqlite"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        (" HTTP://[::1]:8080/v1/chat/completions/ ", "http://[::1]:8080/v1"),
        ("example.com/api/v1/", "https://example.com/api/v1"),
    ],
)
def test_an_address_as_people_paste_it(typed, url):
    ai("on", typed, "tiny")
    assert settings.load().url == url
    ai("off")
    assert settings.load() is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([f"https://me:{KEY}@example.com/v1", "tiny"], "may not have a password"),
        ([f"https://example.com/v1?key={KEY}", "tiny"], "may not have a password"),
        ([f"https://example.com/{KEY}/v1", "tiny", "--key-env", "MY_KEY"], "key is in the address"),
        (["https://example.com", "tiny", "--key-env", KEY], "is not set"),
        (["http://example.com", "tiny", "--key-env", "MY_KEY"], "unencrypted"),
        ([f"http://localhost:{KEY}", "tiny"], "not a server's address"),
        (["ftp://localhost", "tiny"], "not a server's address"),
        (["localhost", " "], "the model's name"),
    ],
)
def test_a_bad_set_up_is_refused_without_quoting_it(arguments, cause, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    said = ai("on", *arguments)
    assert cause in said and KEY not in said
    assert not settings.path().exists()


@pytest.mark.parametrize(
    ("flags", "writes"),
    [([], (True, False)), (["--retell"], (True, True)), (["--no-retell"], (False, False))],
)
def test_retelling_is_off_unless_asked_for(flags, writes):
    ai("on", "localhost", "tiny", *flags)
    assert (settings.load().voice, settings.load().retell) == writes


def test_old_settings_that_let_the_model_write_nothing_still_do():
    ai("on", "localhost", "tiny")
    settings.path().write_text('url = "http://localhost/v1"\nmodel = "tiny"\nretell = false')
    assert not settings.load().voice


def test_check_says_what_is_wrong(server, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    assert "No model is on" in ai("check")
    ai("on", server.url, "tiny", "--key-env", "MY_KEY")
    assert not server.requests
    server.script = [sends(b"", 503), "ready", "talk to the ferryman"]
    monkeypatch.setattr(model, "FIRST_RETRY", 0)
    assert "rightly" in (said := ai("check")) and "passed the checks" in said
    assert "may be loading" in said
    server.script = [sends(f"Bad key {KEY}".encode(), 401)]
    assert "Check the key" in (said := ai("check")) and KEY not in said
    listing = json.dumps({"data": [{"id": "big"}, {"id": KEY}]}).encode()
    server.script = [sends(b"", 404), sends(listing)]
    assert ai("check").endswith("It lists: big")
    server.script = ['{"hello": "there"}']
    assert "Try a larger model" in ai("check")
    assert KEY not in settings.path().read_text()


def test_without_the_extra_or_with_bad_settings_play_goes_on(path, monkeypatch):
    def notice():
        with games.Campaign.open(path) as campaign:
            assistant = Assistant.from_settings(campaign)
            return next(assistant.parts(assistant.greeting()))[0].text

    ai("on", "localhost", "tiny")
    for package in ("openai", "mcp"):
        monkeypatch.setitem(sys.modules, package, None)
    serving = CliRunner().invoke(app, ["mcp", str(path)]).exception
    for said in (ai("on", "localhost", "tiny"), ai("check"), notice(), str(serving)):
        assert 'pip install ".[ai]"' in said
    settings.path().write_text(f"url = {KEY}")
    assert "cannot be read as settings" in notice() and KEY not in notice()


def test_until_it_is_on_nothing_is_imported_or_sent(path, server):
    variables = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": server.url}
    played = spawn("play", path, lines=["1", "xyzzy"], PYTHONPROFILEIMPORTTIME="1", **variables)
    imported = {row.rpartition("|")[2].strip() for row in played.stderr.splitlines()}
    assert "solo_gm.assist.assistant" in imported
    assert imported.isdisjoint(["openai", "mcp", "httpx2", "solo_gm.assist.client"])
    assert imported.isdisjoint(f"solo_gm.assist.{job}" for job in ("reading", "voicing"))
    assert played.returncode == 0 and not server.requests


def test_json_is_one_object_a_line_with_the_prose_in_its_own_field(path, server):
    ai("on", server.url, "tiny", "--retell")
    lines = ["talk about her husband", "sheet"]
    played = spawn("play", path, "--json", lines=lines, OPENAI_LOG="debug")
    opening, talk, sheet = map(json.loads, played.stdout.splitlines())
    for reply in (opening, talk):
        assert reply["prose"].startswith("Meanwhile") and "AI: Meanwhile" in reply["text"]
    assert sheet["prose"] is None and not played.stderr


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_ctrl_c_skips_the_wait_on_a_terminal(path, server, home, options):
    pexpect = pytest.importorskip("pexpect")
    variables = {"TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1", "MY_KEY": KEY}
    settings.save(settings.Settings(url=server.url, model="tiny", key_env="MY_KEY", retell=True))
    arguments = [*PROGRAM[1:], "play", str(path), *options]
    child = pexpect.spawn(PROGRAM[0], arguments, env=os.environ | variables, encoding="utf-8")

    def impatience(request):
        child.sendintr()
        models.hangs(request)

    server.script = [models.faithfully, impatience]
    child.expect("AI: Meanwhile")
    child.expect(">")
    child.sendline("talk about her husband")
    child.expect("coax the quarrel")
    assert "Brine" in child.before and "AI:" not in child.before and "server" not in child.before
    child.sendline(KEY)
    child.expect("has your key in it")
    child.sendline("quit")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    assert not any(KEY.encode() in each.read_bytes() for each in home.rglob("*") if each.is_file())
