"""The choices on offer, in the terms that a line is compared with."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from solo_gm.core.questions import Offer, Question, Shown
from solo_gm.core.words import meaningful
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

# Too many deeds share these senses for the verb alone to pick one out.
BROAD = frozenset(
    {"shift", "use", "take", "talk", "go", "look", "ready", "attack", "rig", "force", "touch"}
    | {"begin", "caper", "sit", "give", "show", "think", "wait", "flee", "leave", "decline"}
    | {"other", "want", "order", "back", "search", "groom", "write"}
)
# The game's own verbs mean one thing each, whatever else the word can mean.
_SENSES = {
    **{verb: (verb,) for verb in ("attack", "flee", "leave", "wait", "order", "abandon", "auto")},
    **{"pass": ("decline",), "choose": ("begin",), "feed": ("give", "eat"), "stand": ("accept",)},
    **{"avoid": ("dodge", "pay"), "control": ("control",), "release": ("release",)},
}
_DESCRIBED = ("begin", "visit", "buy", "go", "choose")  # by their hints, and not only priced
_A_FIGHT = re.compile(r"an? (\w+ )?fight")
_DEAR = ("attack", "flee", "begin", "use", "eat", "wait", "avoid")
_OFFSTAGE = ("order", "control", "release", "let", "abandon")


@dataclass(frozen=True)
class CandidateWords:
    lead: str
    senses: frozenset[str]
    nouns: tuple[str, ...]
    # Each of these holds its words in every form.
    words: frozenset[str]  # all of the label's
    aka: frozenset[str]
    leads: frozenset[str]  # other words for its verb
    kindred: frozenset[str]  # other words for its nouns, and those of a hint that describes it
    told: frozenset[str]  # what playing it would say
    aka_senses: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate:
    """All the offers that differ only in amount or means; or else a bar, and its reason."""

    verb: str
    target: str
    wording: CandidateWords
    offers: tuple[Offer, ...] = ()
    reason: str = ""

    @property
    def stem(self) -> str:
        return f"{self.verb} {self.target}".strip()

    @property
    def listed(self) -> bool:
        return any(offer.shown is Shown.MENU for offer in self.offers)

    @property
    def counted(self) -> bool:
        return any(offer.amount is not None for offer in self.offers[:1])

    @property
    def bids(self) -> bool:
        return self.verb == "attack" and self.counted

    @property
    def hails(self) -> bool:
        return self.verb == "talk" and self.target.startswith("to ")

    @property
    def topic(self) -> bool:
        return self.verb == "talk" and not self.hails

    @property
    def retraces(self) -> bool:
        """A way to somewhere that the heroes have been."""
        beaten = "back" in self.wording.aka or self.target.startswith("all the way ")
        return self.verb == "go" and beaten and "on" not in self.wording.aka | self.wording.words

    @property
    def offstage(self) -> bool:
        """Always on offer and seldom meant, so it needs its own verb."""
        return self.verb in _OFFSTAGE and not self.listed

    @property
    def priced(self) -> bool:
        return any("coin" in offer.hint for offer in self.offers)

    @property
    def provokes(self) -> bool:
        """It starts a fight, and not only if it fails."""
        notes = (note for offer in self.offers[:1] for note in offer.hint.split("; "))
        return "attack" in self.wording.senses or any(_A_FIGHT.fullmatch(n) for n in notes)

    @property
    def dear(self) -> bool:
        """It takes a roll, starts or ends a fight, or spends something."""
        tested = any(offer.chance is not None or offer.means for offer in self.offers)
        return tested or self.priced or self.verb in _DEAR


def aims(question: Question) -> list[Candidate]:
    stems: dict[tuple[str, str], list[Offer]] = {}
    for offer in question.offers:
        stems.setdefault((offer.verb, offer.target), []).append(offer)
    found = [
        Candidate(verb, target, _wording(verb, target, o.aka, hint, o.gist, counted), (o, *more))
        for (verb, target), (o, *more) in stems.items()
        for hint, counted in [(o.hint * (verb in _DESCRIBED), o.amount is not None)]
    ]
    bars = (bar for bar in question.bars if (bar.verb, bar.target) not in stems)
    return found + [
        Candidate(b.verb, b.target, _wording(b.verb, b.target), (), b.reason) for b in bars
    ]


@lru_cache(maxsize=2048)
def _wording(
    verb: str, target: str, aka: str = "", hint: str = "", gist: str = "", counted: bool = False
) -> CandidateWords:
    book = vocabulary()
    label = f"{verb} {target.removeprefix('all the way ')}".removeprefix("try to ")
    words, others = plain_words(label) or [verb], plain_words(aka)
    nouns = meaningful(words[1:])
    told = (
        word
        for word in plain_words(gist)
        if len(word) > 3 and not book.is_a(word, "IDLE", "COMMON")
    )
    return CandidateWords(
        words[0],
        _senses(verb, words, others, counted),
        tuple(nouns),
        _forms(words),
        _forms(others),
        _forms(book.also_said(words[:1]) * (verb == "try")),
        _forms([*book.also_said([*nouns, *others[:2]]), *meaningful(plain_words(hint))]),
        _forms(told),
        # A way's other words are the name of a place: the Resting Stone is no way to rest.
        frozenset() if verb == "go" else _senses_among(others),
    )


def _senses_among(words: Iterable[str]) -> frozenset[str]:
    found = (vocabulary().find([word]) for word in words)
    return frozenset(sense for each in found if each for sense in each.senses)


def _forms(words: Iterable[str]) -> frozenset[str]:
    """Without "the", which passes for a form of "thing"."""
    return frozenset(form for word in words for form in vocabulary().forms(word)) - {"the"}


def _senses(verb: str, words: list[str], aka: list[str], counted: bool) -> frozenset[str]:
    found = vocabulary().find(words)
    senses = {*_SENSES.get(verb, found.senses if found else ())}
    more = {
        "defend": verb == "attack" and counted,
        "visit": words[:2] == ["talk", "to"],
        "greet": words[:2] == ["talk", "to"],
        "go": verb == "go" or "back" in senses,
        "back": verb == "go" and "back" in aka,
        "accept": words == ["try", "it"] or words[-1] == "anyway",
        "leave": verb == "flee",
        "surrender": verb == "flee",
        "restart": words == ["begin", "again"],
    }
    return frozenset(senses | {sense for sense, holds in more.items() if holds})
