import io
import sys

import pytest

from solo_gm.cli import pager

ROWS = [f"\u5929 row {number}" for number in range(12)]


@pytest.fixture(autouse=True)
def a_short_terminal(monkeypatch):
    monkeypatch.setattr(pager, "on_a_terminal", lambda: True)
    monkeypatch.setenv("LINES", "5")


def test_pager_is_used_with_its_arguments_even_if_manpager_is_set(monkeypatch, tmp_path):
    copy = "import sys; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read())"
    monkeypatch.setenv("PAGER", f'"{sys.executable}" -c "{copy}" "{tmp_path / "seen"}"')
    monkeypatch.setenv("MANPAGER", "false")
    pager.page(ROWS)
    assert (tmp_path / "seen").read_text("utf-8").splitlines() == ROWS


@pytest.mark.parametrize("named", [None, "no-such-pager"])
def test_with_no_pager_to_run_the_text_is_paged_as_unicode(monkeypatch, capsys, named):
    monkeypatch.setattr(pager.shutil, "which", lambda _: None)
    monkeypatch.setenv("PAGER", named) if named else monkeypatch.delenv("PAGER", raising=False)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\nq\n"))
    pager.page(ROWS)
    out, error = capsys.readouterr()
    assert ROWS[7] in out and ROWS[8] not in out
    assert ("not found" in error) == bool(named)
