import io

import pytest

from solo_gm.repl.welcome import choose_rulebook, first_run


@pytest.mark.parametrize(
    ("line", "system"),
    [
        ("", "fable"),
        ("quarrel", "fable"),
        ("the first one I guess", "fable"),
        ("the dice one", "fable"),
        ("the one with no dice", "querulents"),
        ("let's play Querulents", "querulents"),
        ("number 2 please", "querulents"),
        ("what's the difference?", None),
        ("I don't like dice", None),
    ],
)
def test_the_game_is_chosen_in_plain_words_or_asked_again(monkeypatch, line, system):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{line}\n"))
    assert choose_rulebook() == system


@pytest.mark.parametrize(
    ("lines", "chosen"),
    [
        (["", "", ""], ("fable", 1, "fair")),
        (["2", "", ""], ("querulents", 3, "fair")),
        (["2", "just me, alone", "hard"], ("querulents", 1, "hard")),
        (["2", "9", "two", "lots", "easy please"], ("querulents", 2, "easy")),
        (["2", "4", "quit"], None),
        (["2"], None),
    ],
)
def test_the_first_run_offers_party_size_and_difficulty(monkeypatch, lines, chosen):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    assert first_run() == chosen
