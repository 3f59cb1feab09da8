"""What a line is read against, and what comes of reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Question
from solo_gm.core.words import tokens
from solo_gm.datafiles.help import Topic
from solo_gm.engine.entities import Entity, EntityKind, named
from solo_gm.parser.match.candidates import Candidate, aims
from solo_gm.parser.vocabulary import vocabulary

PRONOUNS = frozenset(("it", "him", "her", "them", "that", "this", "one"))
_ANSWERS = ("choose", "raise", "use")


@dataclass(frozen=True)
class Reading:
    command: str
    shows: bool = False  # it is a command about the game, and no turn
    left: str = ""  # a further move in the same line, which is not played


class NotUnderstood(Refusal):
    """A line in which no move could be found."""


class AskBack(Refusal):
    """A question back to the player. The next line may answer it."""

    def __init__(
        self, question: str, readings: Sequence[str], understood: str | None = None, stem: str = ""
    ) -> None:
        super().__init__(question, understood)
        self.readings = list(readings)  # whole commands
        self.stem = stem  # a command that only lacks its number


@dataclass(frozen=True)
class Situation:
    question: Question
    sights: Sequence[Entity] = ()
    description: str = ""
    you: str = ""
    talking: str = ""  # to whom
    last: str = ""  # the command that `again` repeats
    focus: str = ""  # the last line's command, for what "it" is
    doubt: AskBack | None = None
    topics: Mapping[str, Topic] = field(default_factory=dict)

    @cached_property
    def known(self) -> frozenset[str]:
        """Every word that the screen has had for things here, so none is taken for a typo."""
        names = [f"{each.name} {each.aka} {each.look}" for each in self.sights]
        labels = {f"{offer.label} {offer.aka}" for offer in self.question.offers}
        words = set(tokens(" ".join([self.description, *names, *labels])))
        return frozenset(form for word in words for form in vocabulary().forms(word))

    @cached_property
    def aims(self) -> list[Candidate]:
        return aims(self.question)

    @property
    def counting(self) -> bool:
        """Whether a number in a line may be an amount."""
        return any(offer.amount is not None for offer in self.question.menu)

    @property
    def closed(self) -> bool:
        """Whether the choices are answers to one question, so that naming one is enough."""
        verbs = {offer.verb for offer in self.question.menu}
        return verbs.issubset(_ANSWERS) or (bool(self.question.busy) and "pass" in verbs)

    @cached_property
    def nouns(self) -> frozenset[str]:
        named = (word for aim in self.aims for word in aim.wording.nouns)
        orders = (
            w
            for aim in self.aims
            if aim.verb == "order"
            for w in aim.wording.aka
            if w.endswith("ly")
        )
        return frozenset([*named, *orders]).union(*(each.words for each in self.sights)) - PRONOUNS

    @cached_property
    def allies(self) -> frozenset[str]:
        return frozenset(
            w for each in self.sights if each.sort is EntityKind.ALLY for w in each.own_words
        )

    @cached_property
    def leads(self) -> frozenset[str]:
        """The first word of each choice that starts with a verb, known to us or not."""
        offers = (offer for offer in self.question.offers if offer.verb != "choose")
        labels = {each.label.partition(" ")[0] for each in offers}
        return frozenset(tokens(" ".join([*labels, *(form.verb for form in self.question.forms)])))

    @property
    def in_town(self) -> bool:
        return self.question.topic == "town"

    @property
    def fighting(self) -> bool:
        return any(each.sort is EntityKind.FOE for each in self.sights)

    @cached_property
    def addressed(self) -> Entity | None:
        """Whoever is being talked to, or else the only one here who could be."""
        others = [each for each in self.sights if each.sort is EntityKind.FOE] or [
            each for each in self.sights if each.sort is EntityKind.PERSON
        ]
        return others[0] if len(others) == 1 or (others and self.talking) else None

    @cached_property
    def in_mind(self) -> Entity | None:
        return named(tokens(self.focus)[1:], self.sights)

    def sight(self, words: Sequence[str]) -> Entity | None:
        """What the words name, or what a pronoun among them stands for."""
        key = tuple(words)
        if key not in self._sighted:
            self._sighted[key] = self._sight(key)
        return self._sighted[key]

    @cached_property
    def _sighted(self) -> dict[tuple[str, ...], Entity | None]:
        return {}

    def _sight(self, words: Sequence[str]) -> Entity | None:
        nouns = [word for word in words if word not in PRONOUNS]
        if found := named(nouns, self.sights) or named(vocabulary().meant_by(nouns), self.sights):
            return found
        if "it" in words or "that" in words:
            meant = self.in_mind or (self.addressed if self.fighting else None)
            somebody = (
                meant
                and meant.sort is not EntityKind.FOE
                and meant.alive
                and not meant.name.islower()
            )
            return None if somebody else meant
        if not vocabulary().any_is_a(words, "PERSON", *["FOE"] * self.fighting):
            return None
        if self.talking or not (self.in_mind and self.in_mind.alive):
            return self.addressed
        return self.in_mind
