"""Cutting a line into sentences and clauses, with its speech apart and its words in one form."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from solo_gm.core.words import tokens
from solo_gm.parser.vocabulary import vocabulary

MOST_SENTENCES = 5
MOST_WORDS = 45  # of a sentence
WH = frozenset(("who", "whom", "whose", "what", "where", "when", "why", "how", "which"))

_APOSTROPHES = str.maketrans("\u2018\u2019`\u201c\u201d", "'''\"\"")
_CONTRACTIONS = [
    (re.compile(pattern), full)
    for pattern, full in {
        r"\b(can|could)(n?'?t| not) (i|we) (just )?": r"\1 \3 ",
        r",? \w+n'?t (it|he|she|they|you|there)\W*$": "",  # a tag question
        r"\bwon'?t\b": "will not",
        r"\b(can'?t|cannot)\b": "can not",
        r"\b(do|does|did|is|are|was|would|could|should|have|has)n'?t\b": r"\1 not",
        r"\blet'?s\b": "let us",
        r"\b(what|where|who|how|there|that)'?s\b|\b(it|he|she)'s\b": r"\1\2 is",
        r"\bi'?m\b": "i am",
        r"'ll\b|(?<=^i)ll\b": " will",
        r"'d\b|(?<=^i)d\b": " would",
        r"'ve\b": " have",
        r"'re\b": " are",
        r"'s\b": "",
        r"\bw/ ?": "with ",
        r"\bif you (please|do not mind|would( be so (kind|good))?(?=\W*$))": "please",
    }.items()
]
_QUOTED = re.compile(r'"([^"]*)"?|(?<!\w)\'(\w.*?)\'(?!\w)')
_SENTENCE = re.compile(r"[^.!?*;()\[\]]+[.!?]*")
_PAUSE = re.compile(r"[,:\u2014\u2013]| -+ ")
_ASKS = {"is", "are", "was", "were", "am", "does", "did", "has", "will", "would", "can", "could"}
_SUBJECTS = {"i", "we", "you", "they", "there", "these", "those", "any", "anyone", "people"}
# "Can I ...?" is a polite way of doing it.
_POLITE = re.compile(
    r"(can|could|may|might|shall|should) (i|we)|can (she|he) (take|have|use)"
    r"|(what|how) (if|about)|why (do )?not"
    r"|(is|would) it (be )?possible|is there (a|any) way|any chance"
)
_OPENERS = {
    *("just", "oh", "hey", "also", "now", "then", "so", "ok", "okay", "and", "but", "well"),
    *("wait", "hm", "hmm", "um", "gm", "dm", "ooc", "please"),
}


@dataclass(frozen=True)
class Sentence:
    text: str
    parts: tuple[tuple[str, ...], ...]  # its words, between pauses
    spoken: bool  # in quotation marks

    @property
    def words(self) -> list[str]:
        return [word for part in self.parts for word in part]

    @property
    def gist(self) -> list[str]:
        """The words, without openers such as "well" and fillers such as "really"."""
        words = self.words
        words = [word for word in words if word not in ("exactly", "actually", "even", "really")]
        return words[next((at for at, w in enumerate(words) if w not in _OPENERS), 0) :]

    @property
    def to_you(self) -> bool:
        return not {"you", "your", "yours"}.isdisjoint(self.words)

    @property
    def polite(self) -> bool:
        return bool(_POLITE.match(" ".join(self.gist)))

    @property
    def asks(self) -> bool:
        first, second, *_ = [*self.gist, "", ""]
        marked = self.text.endswith("?")
        opens = first in _ASKS or (first in WH and (marked or first != "when"))
        opens &= marked or (first, second) not in (
            ("does", "a"),
            ("can", "not"),
            ("will", "not"),
            ("did", "not"),
        )
        inverted = first in ("do", "have", "should") and second in _SUBJECTS
        inverted |= first == "do" and second.endswith("s") and second not in ("this", "his")
        return (opens or inverted) and not self.polite


def plain_words(text: str) -> list[str]:
    return list(_plain_words(text))


@lru_cache(maxsize=2048)
def _plain_words(text: str) -> tuple[str, ...]:
    text = text.translate(_APOSTROPHES).casefold().strip()
    for pattern, full in _CONTRACTIONS:
        text = pattern.sub(full, text)
    spellings = vocabulary().spellings
    return tuple(spellings.get(word, word) for word in tokens(text))


def sentences(line: str) -> list[Sentence]:
    """The line's sentences. Of a long post it keeps the last, where the action usually is."""
    return list(_sentences(line.translate(_APOSTROPHES)))[-MOST_SENTENCES:]


def _sentences(line: str) -> Iterator[Sentence]:
    at = 0
    for quoted in _QUOTED.finditer(line):
        yield from _cut(line[at : quoted.start()], spoken=False)
        yield from _cut(quoted[1] or quoted[2] or "", spoken=True)
        at = quoted.end()
    yield from _cut(line[at:], spoken=False)


def _cut(text: str, spoken: bool) -> Iterator[Sentence]:
    for sentence in _SENTENCE.findall(re.sub(r"\b(Mrs?|Ms|Dr|St)\.", r"\1", text, flags=re.I)):
        parts: list[tuple[str, ...]] = []
        for part in _PAUSE.split(sentence, MOST_WORDS):
            parts += [tuple(plain_words(part)[: MOST_WORDS - sum(map(len, parts))])]
        if any(parts):
            yield Sentence(sentence.strip(), tuple(filter(None, parts)), spoken)


def all_words(said: Iterable[Sentence]) -> list[str]:
    return [word for each in said for word in each.words]
