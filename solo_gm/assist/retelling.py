"""Asking for a passage in other words, and dropping a reply that is not true to it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from solo_gm.assist.errors import Unusable
from solo_gm.assist.link import Ask
from solo_gm.assist.names import names
from solo_gm.assist.numbers import numbers
from solo_gm.assist.passages import ShownPassage
from solo_gm.core.english import stem
from solo_gm.core.text import one_line
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.prompts import prompts
from solo_gm.parser.names import Nameable

JOB = "retelling"
TEMPERATURE = 0.4
LEAST_KEPT = 0.6  # of the passage's longer words, since any of them may be a clue
MOST_NEW = 0.45  # of the reply's
PHRASE = 4  # words, none of which may come round more often than any does in the passage
_ESCAPES = re.compile(
    r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(\x1b[\]PX^_]|\x9d)[^\x07\x1b]*(\x07|\x1b\\)?"
)
_NOT_PROSE = re.compile(r"[{}<>\[\]|`#=\\]|://|www\.|^\s*[-*] ", re.MULTILINE)
_ABOUT_ITSELF = {"passage", "retelling", "retell", "retold", "speaker", "player", "ai", "assistant"}
_NEGATIVES = {
    *("no", "not", "t", "never", "nobody", "nothing", "none", "nor", "neither", "nowhere"),
    *("without", "cannot"),
}


def retell(passage: ShownPassage, here: Sequence[Nameable], ask: Ask) -> list[str]:
    """Ask the model to retell a passage. Returns paragraphs, or raises Unusable.

    `here` is only used to check the reply, and is not sent.
    """
    speaker = f"Speaker: {passage.speaker}\n" if passage.speaker else ""
    messages = prompts()[passage.prompt].messages(f"{speaker}Passage:\n{passage.text}")
    options = {"temperature": TEMPERATURE, "max_tokens": 60 + len(passage.text) // 2}
    paragraphs = cleaned_paragraphs(ask(messages, options))
    if fault := fault_in("\n".join(paragraphs), passage, here):
        raise Unusable(fault)
    return paragraphs


def cleaned_paragraphs(reply: str) -> list[str]:
    """Split a reply into paragraphs, without escape codes, invisible characters or stars."""
    text = _ESCAPES.sub("", unicodedata.normalize("NFC", reply))
    shown = "".join(each for each in text if unicodedata.category(each) != "Cf")
    plain = re.sub(r"\*+(?=\S)|(?<=\S)\*+", "", shown)
    return [line for row in plain.split("\n") if (line := one_line(row))]


def fault_in(prose: str, passage: ShownPassage, here: Sequence[Nameable] = ()) -> str:
    """Why the prose cannot replace the passage, or "" if it can."""
    told = passage.text
    if not tokens(prose):
        return "was empty"
    if _babbles(prose, told):
        return "babbled"
    if _repeats(tokens(prose), tokens(told)):
        return "repeated itself"
    if tokens(prose) == tokens(told):
        return "was only a copy"
    if numbers(prose) != numbers(told):
        return "changed a number"
    if _changes_a_name(prose, passage, here):
        return "changed a name"
    if _NEGATIVES.isdisjoint(tokens(prose)) != _NEGATIVES.isdisjoint(tokens(told)):
        return "changed a yes or a no"
    old, new = _stems(told), _stems(prose)
    if len(old & new) < LEAST_KEPT * len(old) or _skips_a_line(passage, new):
        return "left too much out"
    return "made too much up" if len(new - old) > MOST_NEW * len(new) else ""


def _babbles(prose: str, told: str) -> bool:
    """Whether the prose is too long, is cut short, has markup or speaks of its task."""
    marks = set(_NOT_PROSE.findall(prose)) - set(_NOT_PROSE.findall(told))
    asides = _ABOUT_ITSELF.intersection(tokens(prose)).difference(tokens(told))
    cut_short = not re.search(r"""[.!?…]["”'\u2019)]*$""", prose)
    return len(prose) > 80 + 2 * len(told) or bool(marks or asides) or cut_short


def _repeats(words: list[str], told: list[str]) -> bool:
    def phrases(of: list[str]) -> Counter[tuple[str, ...]]:
        return Counter(tuple(of[at : at + PHRASE]) for at in range(len(of) - PHRASE + 1))

    # A recap's rows are much alike, so its prose may be too.
    return max(phrases(words).values(), default=0) > max(phrases(told).values(), default=1)


def _changes_a_name(prose: str, passage: ShownPassage, here: Sequence[Nameable]) -> bool:
    """Whether the prose adds or loses a name. "Gnoll" is the name of "the gnoll"."""
    old, new = set(tokens(passage.text)), set(tokens(prose))
    beings = [each for each in here if each.alive]
    known = {w for each in beings if not each.name.islower() for w in words_of(each.name)}
    known |= names(passage.text, known)
    creatures = {word for each in beings for word in each.head}
    given = old | set(tokens(passage.speaker))
    lost = (names(passage.text, known) | (creatures & old)) - new
    return bool(lost or (names(prose, known) | (creatures & new)) - given)


def _skips_a_line(passage: ShownPassage, kept: set[str]) -> bool:
    """Whether some paragraph has lost all the words that only it had."""
    each = [_stems(paragraph) for paragraph in passage.paragraphs]
    uses = Counter(key for stems in each for key in stems)
    own = ({key for key in stems if uses[key] == 1} for stems in each)
    return any(stems and kept.isdisjoint(stems) for stems in own)


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text) if len(word) > 3}
