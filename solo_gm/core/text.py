"""Small text helpers that every layer uses."""

import re
import shlex
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

from solo_gm.core.english import plural

# Control codes and the marks that reorder text would act on a terminal instead of showing on it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_SENTENCE_START = re.compile(r"""(^|[.!?]["”]?\s+|\t|\n\n)["“]?$""")
_SPEECH_END = re.compile(r"""[!?]["”]\s+$""")
_SAYS = re.compile(
    r"\s+(\{\w+:)?(say|ask|add|call|shout|whisper|roar|bellow|yell|snap|hisse?|crie|cry)s?\b"
)
CARDINALS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def one_line(text: str) -> str:
    """Replace control codes and runs of white space with one space, to make one safe line."""
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    """Somebody's text with no control characters, and its spaces as they were, as a path needs."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def for_a_shell(argument: str) -> str:
    """An argument as it must be typed. Double quotes suit every shell, so they come first."""
    if re.fullmatch(r"[\w./:@+-]+", argument):
        return argument
    return shlex.quote(argument) if re.search(r'["$`!]', argument) else f'"{argument}"'


def paragraphs(text: str) -> list[str]:
    """Split text at its blank lines, and make each paragraph one line."""
    return [line for part in re.split(r"\n\s*\n", text) if (line := one_line(part))]


def excerpt(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message, cut to `limit` characters."""
    line = one_line(text[: limit * 4])
    return f'"{line[:limit]}..."' if len(line) > limit else f'"{line}"'


def listing(items: Sequence[str], last: str = "and") -> str:
    """Join items as in a sentence: "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    """A count and its noun: "1 coin", "2 coins"."""
    return f"{count} {noun if count == 1 else plural(noun)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def capitalised_for_slot(word: str, slot: re.Match[str]) -> str:
    """The word that fills a slot, capitalised if the slot starts a sentence.

    The speaker in `"Halt!" {foe} shouts` does not start one.
    """
    before = slot.string[: slot.start()]
    speaker = _SPEECH_END.search(before) and _SAYS.match(slot.string, slot.end())
    return capital(word) if _SENTENCE_START.search(before) and not speaker else word


def bare(name: str) -> str:
    """A name without its leading "the", for panels and commands."""
    return name.removeprefix("the ")


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """A name in lower case, with hyphens between its words."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def as_id(name: str) -> str:
    """Turn a name into an id of a-z, 0-9 and hyphens. It is empty if no letter survives."""
    plain = normalize("NFKD", re.sub("['\u2019]", "", name[:200])).encode("ascii", "ignore")
    return slug(plain.decode())[:60].rstrip("-")


def number_duplicates(names: Sequence[str]) -> list[str]:
    """Number the names that repeat: "the first gnoll", "the second gnoll"."""
    distinct = []
    for index, name in enumerate(names):
        place = names[:index].count(name)
        ordinal = ORDINALS[place] if place < len(ORDINALS) else f"{place + 1}th"
        distinct.append(f"the {ordinal} {bare(name)}" if names.count(name) > 1 else name)
    return distinct


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Format a chance as a percentage. Only a certainty is shown as 0% or 100%."""
    least = 10.0**-places
    shown = float(100 * chance)
    return f"{min(100 - least, max(least, shown)) if 0 < chance < 1 else shown:.{places}f}%"


def in_a_sentence(name: str) -> str:
    """Lower the article that starts a name, for use in the middle of a sentence."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name
