"""The player's editor, however it is named and however it fails."""

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.repl.editor import edit
from support.journals import forks

pytestmark = forks


@pytest.fixture
def editor(tmp_path, monkeypatch):
    def install(script):
        (path := tmp_path / "o'brien's tools/ed").parent.mkdir()
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
        monkeypatch.setenv("VISUAL", str(path))

    return install


def test_a_path_with_an_apostrophe_and_a_space_is_run(editor):
    editor('echo more >> "$1"')
    assert edit("some") == "some\nmore\n"


@pytest.mark.parametrize(
    ("script", "why"),
    [("exit 3", "ended with an error"), ('rm "$1"', "No such"), (r"printf '\377' > $1", "UTF-8")],
)
def test_an_editor_that_fails_is_named(editor, script, why):
    editor(script)
    with pytest.raises(Refusal, match=f"^The editor .*{why}"):
        edit("")


@pytest.mark.parametrize("command", ["/x/o'brien/ed", '"ed', "/no/such/editor -w", "/", " "])
def test_an_editor_that_cannot_be_started_is_named(monkeypatch, command):
    monkeypatch.setenv("VISUAL", command)
    with pytest.raises(Refusal, match=r"^The editor"):
        edit("")
