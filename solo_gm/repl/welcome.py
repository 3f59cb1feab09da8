"""The first run's questions: which rulebook, how many heroes and how hard."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from solo_gm.core.text import ORDINALS
from solo_gm.core.words import all_words_match, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line
from solo_gm.repl.screen import show
from solo_gm.rulebooks.options import MAX_HEROES, Difficulty
from solo_gm.rulebooks.registry import ABOUT

_NUMBERS = ("one", "two", "three", "four")
_COUNTS = {
    **{word: n for n, name in enumerate(_NUMBERS, 1) for word in (name, str(n))},
    **{"pair": 2, "couple": 2, "duo": 2, "both": 2, "trio": 3, "quartet": 4, "foursome": 4},
}
_OTHERS = {"companion", "friend", "other", "sidekick", "ally", "allie", "partner", "follower"}
_ALONE = {"alone", "solo", "myself", "own", "me", "lone"}


class FirstRun(NamedTuple):
    system: str
    heroes: int
    difficulty: Difficulty


def first_run() -> FirstRun | None:
    """Asks for the rulebook, the size of the party and the difficulty. None if the player quits."""
    system = choose_rulebook()
    heroes = system and choose_heroes(ABOUT[system].usual_heroes)
    difficulty = heroes and choose_difficulty()
    return FirstRun(system, heroes, difficulty) if system and heroes and difficulty else None


def choose_rulebook() -> str | None:
    rows = [f"{book.title}\t{book.blurb}" for book in ABOUT.values()]
    again = say("terminal.which_rulebook", most=len(rows))
    number = _ask(say("terminal.welcome"), rows, 1, again)
    return list(ABOUT)[number - 1] if number else None


def choose_heroes(usual: int) -> int | None:
    rows = [say(f"terminal.heroes_{word}") for word in _NUMBERS[:MAX_HEROES]]
    again = say("terminal.which_number", most=len(rows))
    return _ask(say("terminal.how_many", usual=usual), rows, usual, again, party_size)


def party_size(line: str) -> int:
    """How many heroes a line such as "me and one companion" counts, or 0 if it is unclear."""
    words = tokens(line)
    counts = [_COUNTS[word] for word in words if word in _COUNTS]
    if len(set(counts)) > 1 or not {"not", "t", "or"}.isdisjoint(words):
        return 0
    others = not _OTHERS.isdisjoint(word.removesuffix("s") for word in words)
    if others and not {"no", "without"}.isdisjoint(words):
        return 1
    if others and "us" not in words:
        plural = any(word.endswith("s") and word[:-1] in _OTHERS for word in words)
        return 1 + counts[0] if counts else 0 if plural else 2
    alone = not _ALONE.isdisjoint(words) and not {"and", "with", "plus"} & set(words)
    return counts[0] if counts else int(alone)


def choose_difficulty() -> Difficulty | None:
    levels = list(Difficulty)
    rows = [f"{each}\t{say(f'terminal.difficulty_{each}')}" for each in levels]
    again = say("terminal.which_number", most=len(rows))
    number = _ask(say("terminal.how_hard"), rows, levels.index(Difficulty.FAIR) + 1, again)
    return levels[number - 1] if number else None


def _ask(
    prompt: str,
    rows: Sequence[str],
    default: int,
    again: str,
    count: Callable[[str], int] = lambda _: 0,
) -> int | None:
    """The number of the row that the player picks. A row is a title, a tab and a description."""
    lines = [Line(Kind.PROMPT, prompt)]
    menu = [Line(Kind.MENU, f"{n} {row}") for n, row in enumerate(rows, 1)]
    while True:
        show(lines + menu)
        print(end="\n> ", flush=True)
        line = sys.stdin.readline()
        print()
        typed = words_of(line.strip() or str(default))
        if not line or typed in (["quit"], ["q"], ["exit"]):
            return None
        number = count(line) or _meant(typed, dict(enumerate(rows, 1)))
        if 0 < number <= len(rows):
            return number
        lines = [Line(Kind.NOTICE, again)]


def _meant(typed: list[str], rows: Mapping[int, str]) -> int:
    """The number of the one row that the words name or describe, or 0."""
    titles = {n: row.partition("\t")[0] for n, row in rows.items()}
    fitting = [n for n, title in titles.items() if all_words_match(typed, f"{n} {title}")]
    if not fitting and "not" not in typed and "t" not in typed:
        told = {n: _terms(words_of(f"{n} {ORDINALS[n - 1]} {row}")) for n, row in rows.items()}
        telling = {t for t in _terms(typed) if sum(t in each for each in told.values()) == 1}
        fitting = [n for n, terms in told.items() if terms & telling - {"one", "two"}]
    return fitting[0] if len(fitting) == 1 else 0


def _terms(words: list[str]) -> set[str]:
    """The words as a set, with "no dice" joined into one term so that it is not "dice"."""
    joined = re.sub(r"\b(no|without) ", "no-", " ".join(words))
    return set(joined.split())
