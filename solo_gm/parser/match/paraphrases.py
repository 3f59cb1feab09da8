"""How far a whole line has the words of each choice, in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import sqrt

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import stem
from solo_gm.core.entities import key_of
from solo_gm.core.words import meaningful, tokens
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import Clues

STRANGE = 0.5  # the weight of a word that no choice has, which may be only colour
_PART = 4  # letters, the fewest of a word that is found at one end of another
Stems = frozenset[str]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    book = vocabulary()
    idle = word in PRONOUNS or word.isdecimal() or book.is_a(word, "IDLE", "SMALL")
    return "" if idle else stem(book.irregular.get(word, word))


def stems(words: Iterable[str]) -> Stems:
    return frozenset(filter(None, map(_stem, meaningful(words))))


@lru_cache(maxsize=4096)
def _stems_of(text: str) -> Stems:
    return stems(plain_words(text))


@lru_cache(maxsize=1024)
def _kindred(text: str) -> Stems:
    book, words = vocabulary(), tokens(text)
    return stems([*book.also_said(words), *book.meant_by(words), *book.related(words)])


@lru_cache(maxsize=256)
def _sources(candidate: Candidate, situation: Situation) -> dict[str, Stems]:
    """The choice's words by where they come from, the most telling first."""
    offer = candidate.offers[0] if candidate.offers else None
    bare = candidate.verb in ("go", "talk", "buy", "begin", "visit", "choose")  # these say little
    label = candidate.noun if bare else candidate.stem.removeprefix("try to ")
    if offer is None or offer.kind is ActionKind.LEAVE:  # to name somebody is not to leave them
        return {"label": _stems_of(candidate.verb if offer else label)}
    says, target = " ".join(offer.says), offer.action.target
    about = "".join(e.look for e in situation.entities if e.id == target and not candidate.topic)
    if candidate.verb == "go" and target:
        place = situation.stage.scenario.scenes.get(key_of(target))
        about = place.text if place else ""
    return {
        "label": _stems_of(label),
        "aka": _stems_of(offer.aka),
        "says": _stems_of(says),
        "note": _stems_of(offer.note),
        "kin": _kindred(f"{label} {offer.aka}"),
        "gist": _stems_of(offer.gist),
        "far kin": _kindred(f"{says} {offer.note}"),
        "about": _stems_of(about),
    }


def _is_part(word: str, of: Stems) -> bool:
    """Whether it shares an end with a compound, as "postbox" does with "post"."""
    if len(word) < _PART:
        return False
    start, end = word[:_PART], word[-_PART:]
    near = (other for other in of if other.startswith(start) or other.endswith(end))
    pairs = (sorted((word, other), key=len) for other in near)
    return any(b.startswith(a) or b.endswith(a) for a, b in pairs)


def likeness(words: Sequence[str], situation: Situation) -> Mapping[Candidate, Clues]:
    """For each choice, how many of the line's words it has, and how well.

    A word counts for less the more choices have it, and less again if it only names what is here.
    """
    line, heads = stems(words) - stems(tokens(situation.you)), stems(situation.heads)
    slight = stems(word for word in words if vocabulary().is_a(word, "COMMON", "SLIGHT"))
    sources = {each: _sources(each, situation) for each in situation.candidates}
    hits: dict[Candidate, dict[str, str]] = {}
    for candidate, own in sources.items():
        parts = {word: "part" for word in line if _is_part(word, own["label"])}
        whole = {
            word: name
            for name in reversed(own)
            for word in (line if name in ("label", "aka") else line - slight) & own[name]
        }
        hits[candidate] = parts | whole
    loose = ("gist", "far kin", "about", "part")
    near = Counter(w for each in hits.values() for w, name in each.items() if name not in loose)
    far = Counter(word for each in hits.values() for word in each)
    size = sum(1 / near[word] if word in near else STRANGE for word in line) or 1
    found: dict[Candidate, Clues] = {}
    for candidate, own in sources.items():
        clues: Clues = defaultdict(
            float, {"covers": 0, "covers loosely": 0, "has a word": 0, "in label": 0, "words": 0}
        )
        for word, name in hits[candidate].items():
            share = 1 / (far if name in loose else near)[word]
            clues[f"in {name}"] = min(2, clues[f"in {name}"] + share)
            clues["covers loosely" if name in loose else "covers"] += share / size
            clues["words"] = min(1, clues["words"] + share / (6 if name in loose else 3))
            clues["names a thing"] = max(clues["names a thing"], share if word in heads else 0)
            clues["has a word"] = max(clues["has a word"], 0 if name in loose else share)
        says = candidate.offers[0].says if candidate.offers else ()
        ways = filter(None, [own["label"], *map(_stems_of, says)])
        clues["alike"] = max(
            (len(line & w) / sqrt(len(w) * len(line) or 1) for w in ways), default=0
        )
        clues["words left"] = min(4, len(line) - len(hits[candidate])) / 4
        clues["things left"] = bool((line & heads) - hits[candidate].keys())
        clues["two words"] = sum(name not in loose for name in hits[candidate].values()) > 1
        clues["more than things"] = any(word not in heads for word in hits[candidate])
        found[candidate] = clues
    return found
