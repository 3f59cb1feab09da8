"""The first run's question of which rulebook to play."""

import re
import sys
from collections.abc import Mapping

from solo_gm.core.text import ORDINALS
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import show
from solo_gm.rulebooks.about import About
from solo_gm.rulebooks.registry import ABOUT


def choose_rulebook() -> str | None:
    """Ask which rulebook to play. Returns its id, or None if the player leaves."""
    books = dict(enumerate(ABOUT.values(), 1))
    lines = [Line(Kind.PROMPT, say("terminal.welcome"))]
    menu = [Line(Kind.MENU, f"{n} {book.title}\t{book.blurb}") for n, book in books.items()]
    while True:
        show(lines + menu)
        print(end="\n> ", flush=True)
        line = sys.stdin.readline()
        print()
        typed = words_of(line.strip() or "1")
        if not line or typed in (["quit"], ["q"], ["exit"]):
            return None
        if number := _meant(typed, books):
            return list(ABOUT)[number - 1]
        lines = [Line(Kind.NOTICE, say("terminal.which_rulebook", most=len(books)))]


def _meant(typed: list[str], books: Mapping[int, About]) -> int:
    """The number of the one rulebook that the words name or describe, or 0."""
    fitting = [n for n, book in books.items() if all_words_match(typed, f"{n} {book.title}")]
    if not fitting and "not" not in typed and "t" not in typed:
        told = {
            n: _terms(words_of(f"{n} {ORDINALS[n - 1]} {book.title} {book.blurb}"))
            for n, book in books.items()
        }
        telling = {t for t in _terms(typed) if sum(t in each for each in told.values()) == 1}
        fitting = [n for n, terms in told.items() if terms & telling - {"one", "two"}]
    return fitting[0] if len(fitting) == 1 else 0


def _terms(words: list[str]) -> set[str]:
    """The words as a set, with "no dice" joined into one term so that it is not "dice"."""
    joined = re.sub(r"\b(no|without) ", "no-", " ".join(words))
    return set(joined.split())
