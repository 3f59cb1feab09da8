"""Making a model's prose safe to show, and the checks that all of it must pass."""

import re
import unicodedata
from collections import Counter

from solo_gm.core.english import stem
from solo_gm.core.text import one_line
from solo_gm.core.words import tokens, words_of

PHRASE = 4  # words, none of which may come round more often than any does in the source
NEGATIVES = frozenset(
    {"no", "not", "t", "never", "nobody", "nothing", "none", "nor", "neither", "nowhere"}
    | {"without", "cannot"}
)
_ESCAPES = re.compile(
    r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(\x1b[\]PX^_]|\x9d)[^\x07\x1b]*(\x07|\x1b\\)?"
)
_NOT_PROSE = re.compile(r"[{}<>\[\]|`#=\\]|://|www\.|^\s*[-*] ", re.MULTILINE)
_ABOUT_ITSELF = {"passage", "retelling", "retell", "retold", "speaker", "player", "ai", "assistant"}


def cleaned_paragraphs(reply: str) -> list[str]:
    """Split a reply into paragraphs, without escape codes, invisible characters or stars."""
    text = _ESCAPES.sub("", unicodedata.normalize("NFC", reply))
    shown = "".join(each for each in text if unicodedata.category(each) != "Cf")
    plain = re.sub(r"\*+(?=\S)|(?<=\S)\*+", "", shown)
    return [line for row in plain.split("\n") if (line := one_line(row))]


def fault_of_form(prose: str, source: str, longest: int) -> str:
    """Why it is not fit to show, whatever it says; or "" if it is."""
    if not tokens(prose):
        return "was empty"
    if len(prose) > longest or _babbles(prose, source):
        return "babbled"
    if _repeats(tokens(prose), tokens(source)):
        return "repeated itself"
    return "was only a copy" if tokens(prose) == tokens(source) else ""


def long_stems(text: str) -> set[str]:
    """The stems of the longer words, which carry the sense."""
    return {stem(word) for word in words_of(text) if len(word) > 3}


def _babbles(prose: str, told: str) -> bool:
    """Whether the prose is cut short, has markup or speaks of its task."""
    marks = set(_NOT_PROSE.findall(prose)) - set(_NOT_PROSE.findall(told))
    asides = _ABOUT_ITSELF.intersection(tokens(prose)).difference(tokens(told))
    cut_short = not re.search(r"""[.!?…]["”'\u2019)]*$""", prose)
    return bool(marks or asides) or cut_short


def _repeats(words: list[str], told: list[str]) -> bool:
    def phrases(of: list[str]) -> Counter[tuple[str, ...]]:
        return Counter(tuple(of[at : at + PHRASE]) for at in range(len(of) - PHRASE + 1))

    # A recap's rows are much alike, so its prose may be too.
    return max(phrases(words).values(), default=0) > max(phrases(told).values(), default=1)
