"""Whatever a server does, the turn is safe, the player is told once, and play goes on."""

import gzip
import socket
from contextlib import nullcontext
from select import select
from threading import Event

import pytest

from solo_gm.assist import link, model
from solo_gm.campaign.campaign import Campaign
from solo_gm.export.source import Source
from solo_gm.export.writing import render
from solo_gm.narration.lines import Kind
from support import models
from support.games import play
from support.models import Scripted, completion, sends

KEY = "sk-test-4f9c2b7e1d8a4c3b"
TALK, MORE = "talk about her husband", "go along the causeway"


@pytest.fixture
def seat(seat):
    """With the job taken, so that there is a way on."""

    def sit(*adventure, **chosen):
        table = seat(*adventure, **chosen)
        if not adventure:
            play(table.campaign, "try to accept the job")
        return table

    return sit


def texts(lines, kind):
    return [line.text for line in lines if line.kind is kind]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (models.hangs, "took more than 0.3 s"),
        (models.trickles, "took more than 0.3 s"),
        (sends(b'{"error": {"message": "no"}}', 401), "wants a key, or another one (401)"),
        (sends(b"{}", 402), "your account is out of credit (402)"),
        (sends(b"{}", 429, Retry_After=1), "is busy, or your quota is spent (429)"),
        (sends(b"<h1>Oops</h1>", 500), "has a fault (500)"),
        (sends(b'{"choices": [{"mess'), "not a chat reply"),
        (sends(b'{"choices": []}'), "not a chat reply"),
        (sends(b"[" * 100_000), "not a chat reply"),
        (sends(b"\xff\xfe"), "not a chat reply"),
        (sends(gzip.compress(completion("Hm.")), Content_Encoding="gzip"), "not a chat reply"),
        (sends(completion("Hm.")[:20], Content_Length=500), "broke off its reply"),
        (models.breaks_off_a_stream, "broke off its reply"),
        (sends(completion("la " * 100_000)), "sent far too much"),
    ],
)
def test_a_failure_costs_one_notice_and_one_request(seat, server, step, cause):
    table = seat(timeout=0.3 if "took" in cause else 30)
    server.script = [step]
    shown = table.say(TALK)
    [notice] = texts(shown, Kind.NOTICE)
    assert cause in notice and len(notice) < 100
    assert [line for line in shown if line.kind is not Kind.NOTICE] == table.reply.lines
    assert not texts(table.say(MORE), Kind.NOTICE)
    assert "I can't make a move" in table.say("xyzzy plugh")[0].text
    assert len(server.requests) <= 1
    assert table.campaign.head.number == 3


def test_an_absent_server(seat, server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server.url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert texts(seat().say(TALK), Kind.NOTICE) == [
            "The model's server cannot be reached. Playing on without it."
        ]


def test_a_server_is_tried_again_in_the_background_and_quietly(seat, server, monkeypatch):
    monkeypatch.setattr(link, "FIRST_PAUSE", 0)
    table, server.script = seat(), [sends(b"", 500), sends(b"", 500), "ready"]
    table.say(TALK)
    for _ in range(2):
        assert not table.link.is_ready("retelling")
        table.link._ping.exception(timeout=30)
        back = table.link.is_ready("retelling")
    assert back
    shown = table.say(MORE)
    assert texts(shown, Kind.RETOLD) and not texts(shown, Kind.NOTICE)


def test_a_babbler_is_told_of_once_and_then_rested(seat, server):
    table, server.otherwise = seat(), "blah " * 50
    lines = [TALK, MORE, "go back to the quay", MORE]
    shown = [line for each in lines for line in table.say(each)]
    assert texts(shown, Kind.NOTICE) == ["The model's retelling babbled, so it was dropped."]
    assert len(server.requests) == link.MOST_UNUSABLE


def test_the_turn_is_on_disk_and_its_sums_are_shown_before_the_wait(seat, server):
    table = seat("the-goblin-toll", "querulents")
    parts = table.parts(table.answer("talk about the Final Toll"))
    assert "Gained: the Mayor's sealed letter" in texts(next(parts), Kind.SUMS)
    assert Campaign.read(table.campaign.journal.path).head.number == 1
    assert not server.requests
    rest = next(parts)
    assert [rest[0].kind, rest[-1].kind] == [Kind.RETOLD, Kind.MENU]
    assert not texts(rest, Kind.STORY)


def test_a_skipped_wait_gives_the_tables_text_and_the_next_is_waited_for(seat, server):
    table, server.script = seat(), [models.hangs]
    table.wait_with(lambda: nullcontext(lambda: len(server.requests) == 1))
    assert table.say(TALK) == table.reply.lines
    table.wait_with(link.unskippable_wait)
    assert texts(table.say(MORE), Kind.RETOLD)


def test_a_model_that_cannot_take_the_options_is_asked_without(seat, server):
    table, server.script = seat(), [sends(b"{}", 400)]
    assert texts(table.say(TALK), Kind.RETOLD)
    table.say(MORE)
    assert [len(each.body) for each in server.requests] == [4, 2, 2]


@pytest.mark.parametrize("stub", ["", None, "<think>Let me", "So the user wants", "Meanwhile, li"])
def test_a_reply_that_is_cut_off_is_asked_for_again_with_no_limit(seat, server, stub):
    table, server.script = seat(), [sends(completion(stub, "length"))]
    assert texts(table.say(TALK), Kind.RETOLD)
    table.say(MORE)
    assert ["max_tokens" in each.body for each in server.requests] == [True, False, False]


def test_a_reply_is_asked_for_again_only_once(seat, server):
    table, server.otherwise = seat(), sends(completion("And so on", "length"))
    assert "ran on too long" in texts(table.say(TALK), Kind.NOTICE)[0]
    table.say(MORE)
    assert ["max_tokens" in each.body for each in server.requests] == [True, False] * 2


def test_content_may_come_in_chunks(seat, server):
    def in_chunks(request):
        text = models.faithfully(request.asked)
        thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm, 99."}]}
        parts = [{"type": "text", "text": part} for part in (text[:5], text[5:])]
        sends(completion([thought, *parts]))(request)

    table, server.script = seat(), [in_chunks]
    assert texts(table.say(TALK), Kind.RETOLD)[0].startswith("Meanwhile, listen.")


@pytest.mark.parametrize("choice", ['{"finish_reason": "stop"}', '{"message": {"content": null}}'])
def test_a_reply_with_no_content_is_dropped_and_the_server_stays_in_use(seat, server, choice):
    table, server.script = seat(), [sends(b'{"choices": [%b]}' % choice.encode())]
    assert "was empty" in texts(table.say(TALK), Kind.NOTICE)[0]
    assert texts(table.say(MORE), Kind.RETOLD)


def test_a_slow_request_is_not_hung_up_on_and_the_model_joins_when_it_has_loaded(seat, server):
    loaded, hung_up = Event(), []

    def loads(request):
        loaded.wait(30)
        hung_up.extend(select([request.connection], [], [], 0)[0])
        sends(completion("Ready."))(request)

    table, server.script = seat(timeout=0.3), [loads]
    assert "while it loads" in texts(table.say(TALK), Kind.NOTICE)[0]
    assert not table.link.is_ready("reading")
    loaded.set()
    table.link._ping.exception(timeout=30)
    assert table.link.is_ready("reading") and not hung_up


def test_a_server_that_says_it_is_loading_is_tried_until_it_is_ready(seat, server, monkeypatch):
    monkeypatch.setattr(model, "FIRST_RETRY", 0.001)
    table, server.script = seat(), [sends(b'{"error": "Loading model"}', 503)] * 3
    assert "while it loads" in texts(table.say(TALK), Kind.NOTICE)[0]
    table.link._ping.exception(timeout=30)
    assert len(server.requests) == 4 and texts(table.say(MORE), Kind.RETOLD)


def test_no_variable_but_the_named_one_is_used(seat, server, monkeypatch):
    with Scripted() as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", f"stray-{name}-value")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Stray: stray\nAuthorization: stray")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        seat().say(TALK)
        seat(key_env="OPENAI_API_KEY").say(TALK)
        keyless, keyed = (each.headers for each in server.requests)
        assert "stray" not in str(keyless) and "Authorization" not in keyless
        assert keyed["Authorization"] == "Bearer stray-API_KEY-value"
        assert str(keyed).count("stray") == 1
        assert not other.requests


def test_a_redirect_is_not_followed(seat, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    with Scripted() as other:
        server.script = [sends(b"", 307, Location=f"{other.url}/chat/completions")]
        assert "redirects" in texts(seat(key_env="MY_KEY").say(TALK), Kind.NOTICE)[0]
        assert not other.requests


def test_a_key_that_is_echoed_or_pasted_is_never_shown_or_kept(seat, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", key := "wanderinglanternfish")
    table = seat(key_env="MY_KEY")

    def slips_it_in(secret):
        return lambda r: sends(completion(f"{models.faithfully(r.asked)} So {secret}."))(r)

    server.script = [
        slips_it_in(key),
        f"try to say {key}",
        slips_it_in("\u200b".join(key)),
        sends(f'{{"error": {{"message": "Bad key {key}"}}}}'.encode(), 401),
    ]
    lines = [TALK, "xyzzy plugh", MORE, f"note {key}", "go back to the quay"]
    shown = str([table.say(line) for line in lines])
    assert not server.script
    exported = "".join(render(Source(table.campaign, "a", None, True), "jsonl"))
    assert key not in shown + exported + str([each.body for each in server.requests])
