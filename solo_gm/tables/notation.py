"""What braces mean in a row: {table}, {table|a}, {2d6}, {$hero={names}} and {$hero}."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from solo_gm.core.english import past_tense, plural, with_article
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import capital, excerpt, slug
from solo_gm.tables.ranges import read_dice

MAX_DEPTH = 20


CHANGES: dict[str, Callable[[str], str]] = {
    "a": with_article,
    "capital": capital,
    "title": lambda text: " ".join(map(capital, text.split(" "))),
    "upper": str.upper,
    "lower": str.lower,
    "plural": plural,
    "past": past_tense,
}


@dataclass(frozen=True)
class Dice:
    dice: str


@dataclass(frozen=True)
class Slot:
    """A roll on a table or, if `recalled`, the value last stored under that name."""

    name: str
    changes: tuple[str, ...] = ()
    column: int = 1
    recalled: bool = False


@dataclass(frozen=True)
class Keep:
    """`{$name=...}`, which stores a value under a name."""

    name: str
    choices: list[list["Part"]] = field(default_factory=lambda: [[]])


@dataclass(frozen=True)
class Forget:
    """`{-$name}`, which drops the value last stored under a name."""

    name: str


Part = str | Dice | Slot | Keep | Forget

_KEEP = r"\{\$(?P<keep>[^{}=|]*)=|\{(?!\{)(?P<slot>[^{}]*)\}|[^{}|]+|."
_OUTSIDE, _INSIDE = re.compile(r"\{\{|\}\}|" + _KEEP, re.DOTALL), re.compile(_KEEP, re.DOTALL)
_UNCLOSED = "a { is never closed. Add its }, or write {{ for a brace that is only text."


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


@lru_cache(maxsize=4096)
def parts(text: str) -> list[Part]:
    """Parse a cell into text and slots. Raises a ValueError that says what is wrong."""
    whole = Keep("")
    open_keeps, position = [whole], 0
    while token := (_INSIDE if open_keeps[1:] else _OUTSIDE).match(text, position):
        position, into = token.end(), open_keeps[-1].choices[-1]
        if token["keep"] is not None:
            into.append(keep := Keep(slug(token["keep"])))
            open_keeps.append(keep)
            if len(open_keeps) > MAX_DEPTH:
                raise ValueError(f"its braces nest more than {MAX_DEPTH} deep. Flatten them.")
        elif token["slot"] is not None:
            into.append(_slot(token["slot"].strip()))
        elif token[0] == "{":
            raise ValueError(_UNCLOSED)
        elif open_keeps[1:] and token[0] == "|":
            open_keeps[-1].choices.append([])
        elif open_keeps[1:] and token[0] == "}":
            open_keeps.pop()
        else:
            into.append(token[0][0] if token[0] in ("{{", "}}") else token[0])
    if open_keeps[1:]:
        raise ValueError(_UNCLOSED)
    return whole.choices[0]


def _slot(text: str) -> Part:
    if dice := read_dice(text):
        return Dice(dice)
    name, *options = (word.strip() for word in text.split("|"))
    if not slug(name):
        raise ValueError(f"{excerpt(f'{{{text}}}')} names no table. Write {{{{ for a plain brace.")
    if name.startswith("-$"):
        return Forget(slug(name))
    columns = [int(option) for option in options if re.fullmatch(r"[1-9][0-9]?", option)]
    changes = tuple(option for option in options if not re.fullmatch(r"[1-9][0-9]?", option))
    for change in changes:
        if change not in CHANGES:
            fix = did_you_mean(change, CHANGES)
            raise ValueError(f"{excerpt(change)} is not a way to change a result. {fix}")
    return Slot(slug(name), changes, columns[0] if columns else 1, name.startswith("$"))


def slots(within: list[Part]) -> Iterator[Slot]:
    """Yield every slot, including those inside stored values."""
    for part in within:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Keep):
            for choice in part.choices:
                yield from slots(choice)
