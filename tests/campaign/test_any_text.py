"""Any text, at any kind of prompt, gets an answer and cannot act on the screen."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from solo_gm.commands.replies import answer
from solo_gm.narration import layout
from solo_gm.repl.screen import styled
from support.games import campaign
from support.sweeps import sized

TO_THE_TOLL = ("accept the job", "go along the causeway")
PROMPTS = {
    "a name": ("fable", False, ()),
    "a class": ("querulents", False, ("",)),
    "a talk": ("fable", True, ()),
    "a challenge": ("fable", True, TO_THE_TOLL),
    "a venture": ("fable", True, (*TO_THE_TOLL, "hide")),
    "a fight": ("fable", True, (*TO_THE_TOLL, "attack the gnoll")),
    "real dice": ("fable", True, (*TO_THE_TOLL, "set dice manual", "climb under the bridge")),
    "a bid": ("querulents", True, ("go north",)),
    "a special": ("querulents", True, ("go north", "attack prodder 12")),
    "an epilogue": ("fable", True, ("abandon the job",)),
    "town": ("fable", True, ("abandon the job", "1")),
}
WORDS = [
    "attack",
    "go",
    "1",
    "²",
    "-3",
    "٣",
    "with",
    "luck",
    "ask",
    "about",
    "note",
    "roll",
    "name",
    "look",
    "talk",
    "try",
    "to",
    "i",
    "the",
    "it",
    "him",
    "and",
    "not",
    "if",
    "all",
    "again",
    "yes",
    "no",
    "set",
    "add",
    "item",
    "remove",
    "rules",
    "help",
    "odds",
    "find",
    "cast",
    "from",
    "half",
    "gnoll",
    "prodder",
    "can",
    "you",
    "what",
    "is",
    "\x1b[2J",
    "\x9b0m",
    "\u202e",
    "{hero}",
    "[/bold]",
    "[link=x]",
    "999999d999999",
    '"',
    "'",
    "*",
    "?",
    ",",
    ".",
    "竜",
    "нож",
    "�",
    "_",
    "WEAPON",
    "9/0",
]
LINES = st.text() | st.lists(
    st.sampled_from([*WORDS, "9" * 4400]) | st.text(max_size=3), max_size=6
).map(" ".join)


@pytest.mark.parametrize("prompt", PROMPTS)
def test_any_text_gets_a_harmless_answer(tmp_path, prompt):
    system, quick, route = PROMPTS[prompt]
    with campaign(tmp_path / "c.sqlite", system, quick=quick) as game:
        assert all(answer(game, line).ok for line in route)

        @settings(
            max_examples=sized(20, 120), suppress_health_check=[HealthCheck.differing_executors]
        )
        @given(LINES)
        @example("")
        @example("x" * 100_000)
        @example("I go and " * 550)
        @example("can you " * 600 + "?")
        @example("roll 999999d999999")
        @example("note [/bold] \x1b]0;title\x07")
        def check(line):
            lines = layout.echo(line) + answer(game, line).lines
            shown = styled(lines, 79).plain
            assert lines[1:] and shown.replace(" ", "") == layout.drawn(lines, 79).replace(" ", "")
            for text in (shown, layout.text(lines)):
                assert not set(text) & set("\x1b\x9b\x07\r\u202e")
                text.encode()
            if game.head.number > len(route):
                game.undo()

        check()
