"""The choices on offer, in the terms that a line is compared with."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from solo_gm.core.actions import ActionKind
from solo_gm.core.offers import Heading, Offer, Risk, Shown
from solo_gm.core.questions import Question
from solo_gm.core.words import meaningful
from solo_gm.parser.grammar import ArgumentGrammar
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
    **{verb: (verb,) for verb in ("attack", "flee", "leave", "wait", "abandon", "interrogate")},
    **{"pass": ("decline",), "choose": ("begin",)},
}
_DESCRIBED = ("begin", "visit", "buy", "go", "choose")  # their notes say what they are
_HEADINGS = {Heading.BACK: "back", Heading.NEW: "onward"}
# These use something up, or start or end something, whatever their terms.
_WEIGHTY = (
    *(ActionKind.ATTACK, ActionKind.DEFEND, ActionKind.FLEE, ActionKind.BEGIN),
    *(ActionKind.USE, ActionKind.EAT, ActionKind.WAIT, ActionKind.SELL, ActionKind.BUY),
)


@dataclass(frozen=True)
class CandidateWords:
    lead: str
    senses: frozenset[str]
    nouns: tuple[str, ...]
    # Each of these holds its words in every form.
    words: frozenset[str]  # all of the label's
    aka: frozenset[str]
    leads: frozenset[str]  # other words for its verb
    kindred: frozenset[str]  # other words for its nouns, and those of a note that describes it
    told: frozenset[str]  # what playing it would say
    aka_senses: frozenset[str]
    said: frozenset[str]  # of the other ways of saying it


@dataclass(frozen=True, eq=False)
class Candidate:
    """A choice that a line may mean: offers alike but for amount or manner, or a blocked one."""

    verb: str
    noun: str
    wording: CandidateWords
    grammar: ArgumentGrammar
    offers: tuple[Offer, ...] = ()
    reason: str = ""

    @property
    def stem(self) -> str:
        return f"{self.verb} {self.noun}".strip()

    @property
    def listed(self) -> bool:
        return any(offer.shown is Shown.MENU for offer in self.offers)

    @property
    def counted(self) -> bool:
        return any(offer.action.amount is not None for offer in self.offers[:1])

    @property
    def kind(self) -> ActionKind | None:
        return self.offers[0].kind if self.offers else None

    @property
    def hails(self) -> bool:
        return self.verb == "talk" and self.noun.startswith("to ")

    @property
    def topic(self) -> bool:
        return self.verb == "talk" and not self.hails

    @property
    def retraces(self) -> bool:
        """Whether it leads to somewhere that the heroes have been."""
        beaten = "back" in self.wording.aka or any(
            each.heading is Heading.JOURNEY for each in self.offers
        )
        return self.verb == "go" and beaten and "on" not in self.wording.aka | self.wording.words

    @property
    def offstage(self) -> bool:
        """Whether it is always on offer and seldom meant, so that it needs its own verb."""
        return self.kind in (ActionKind.ORDER, ActionKind.ABANDON) and not self.listed

    @property
    def moves(self) -> bool:
        """Whether it moves the heroes or changes the scene, though it may cost nothing."""
        return self.kind in (ActionKind.GO, ActionKind.DEED, ActionKind.REST) and not self.topic

    @property
    def priced(self) -> bool:
        return any(offer.cost for offer in self.offers)

    @property
    def provokes(self) -> bool:
        """Whether it starts a fight, and not only if it fails."""
        return "attack" in self.wording.senses or any(each.risk.fight for each in self.offers)

    @property
    def costly(self) -> bool:
        """Whether it takes a roll, starts or ends something, or spends something."""
        terms = (o.risk != Risk() or o.manner or o.cost or o.irreversible for o in self.offers)
        return self.kind in _WEIGHTY or any(terms)


def candidates(question: Question, grammar: ArgumentGrammar) -> list[Candidate]:
    stems: dict[tuple[str, str], list[Offer]] = {}
    for offer in question.offers:
        stems.setdefault((offer.verb, offer.noun), []).append(offer)
    found = [
        Candidate(verb, noun, _words_for(offers[0], grammar), grammar, tuple(offers))
        for (verb, noun), offers in stems.items()
    ]
    return found + [
        Candidate(b.verb, b.noun, _wording(grammar, b.verb, b.noun), grammar, (), b.reason)
        for b in question.blocked
        if (b.verb, b.noun) not in stems
    ]


def _words_for(offer: Offer, grammar: ArgumentGrammar) -> CandidateWords:
    aka = f"{offer.aka} {_HEADINGS.get(offer.heading, '') if offer.heading else ''}"
    note = offer.note if offer.verb in _DESCRIBED else ""
    return _wording(
        grammar,
        offer.verb,
        offer.noun,
        aka,
        note,
        offer.gist,
        (*grammar.more_senses(offer), *(["attack"] if offer.risk.fight else [])),
        offer.says,
    )


@lru_cache(maxsize=2048)
def _wording(
    grammar: ArgumentGrammar,
    verb: str,
    noun: str,
    aka: str = "",
    note: str = "",
    gist: str = "",
    senses: tuple[str, ...] = (),
    says: tuple[str, ...] = (),
) -> CandidateWords:
    book = vocabulary()
    label = f"{verb} {noun.removeprefix('all the way ')}".removeprefix("try to ")
    words, others = plain_words(label) or [verb], plain_words(aka)
    nouns = meaningful(words[1:])
    told = (
        word
        for word in plain_words(gist)
        if len(word) > 3 and not book.is_a(word, "IDLE", "COMMON")
    )
    return CandidateWords(
        words[0],
        _senses(grammar, verb, words, others).union(senses),
        tuple(nouns),
        _forms(words),
        _forms(others),
        _forms(book.also_said(words[:1]) if verb == "try" else []),
        _forms([*book.also_said([*nouns, *others[:2]]), *meaningful(plain_words(note))]),
        _forms(told),
        # A way's other words are the name of a place: the Resting Stone is no way to rest.
        frozenset() if verb == "go" else _senses_among(others),
        _forms(plain_words(" ".join(says))),
    )


def _senses_among(words: Iterable[str]) -> frozenset[str]:
    found = (vocabulary().find([word]) for word in words)
    return frozenset(sense for each in found if each for sense in each.senses)


def _forms(words: Iterable[str]) -> frozenset[str]:
    """Every form of the words, except "the", which would pass for a form of "thing"."""
    return frozenset(form for word in words for form in vocabulary().forms(word)) - {"the"}


def _senses(
    grammar: ArgumentGrammar, verb: str, words: list[str], aka: list[str]
) -> frozenset[str]:
    found = vocabulary().find(words)
    senses = {*{**_SENSES, **grammar.verb_senses}.get(verb, found.senses if found else ())}
    if verb == "go":  # to go up to a room, or through a door, is not to talk or to search
        senses -= {"talk", "visit", "greet", "search", "look", "think"}
    more = {
        "visit": words[:2] == ["talk", "to"],
        "greet": words[:2] == ["talk", "to"],
        "go": verb == "go" or "back" in senses,
        "back": verb == "go" and "back" in aka,
        "accept": words == ["try", "it"] or words[-1] == "anyway",
        "leave": verb == "flee",
        "restart": words == ["begin", "again"],
    }
    return frozenset(senses | {sense for sense, holds in more.items() if holds})
