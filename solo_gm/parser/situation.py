"""The game and the question that a line is read against."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from solo_gm.core.entities import EntityKind
from solo_gm.core.questions import Question
from solo_gm.core.words import tokens
from solo_gm.datafiles.help import Topic
from solo_gm.engine import entities
from solo_gm.engine.people import subjects
from solo_gm.engine.stage import Stage
from solo_gm.parser.grammar import ArgumentGrammar, grammar_of
from solo_gm.parser.match.candidates import Candidate, candidates
from solo_gm.parser.names import Nameable, nameable, named
from solo_gm.parser.readings import AskBack
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.rulebooks.data import topics

PRONOUNS = frozenset(("it", "him", "her", "them", "that", "this", "one"))
MOST_WORDS = 16  # of a line, as it is said back
_ANSWERS = ("choose", "raise", "use")


@dataclass(frozen=True, eq=False)
class Situation:
    stage: Stage  # only to read
    question: Question
    last: str = ""  # the line that `again` repeats
    focus: str = ""  # what was last said, for what "it" is
    doubt: AskBack | None = None
    spoken_to: str = ""  # the id of whoever the last move was said to
    is_a_table: Callable[[str], bool] = field(default=lambda _: False, kw_only=True)  # by its name

    @cached_property
    def entities(self) -> list[Nameable]:
        told = self.all_told if self.stage.adventure.battle else ""
        return nameable(entities.here(self.stage), told)

    @cached_property
    def subjects(self) -> list[Nameable]:
        """All that the heroes could ask about."""
        return nameable(subjects.known(self.stage))

    def with_focus(self, focus: str) -> "Situation":
        """The same, but for what "it" means. What does not depend on that is kept."""
        other = replace(self, focus=focus)
        kept = vars(self).keys() - {"in_mind", "hits", "_named", "focus"}
        vars(other).update({name: vars(self)[name] for name in kept})
        return other

    @cached_property
    def description(self) -> str:
        return entities.description(self.stage)

    @cached_property
    def all_told(self) -> str:
        """The description of the place, with whatever brought on the fight."""
        scenario, battle = self.stage.scenario, self.stage.adventure.battle
        if not (battle and (fight := scenario.fights.get(battle.key))):
            return self.description
        events = (each for scene in scenario.scenes.values() for each in scene.happenings)
        every = (*events, *scenario.meanwhile, *scenario.clock.marks)
        causes = (each.text for each in every if each.fight == battle.key)
        return " ".join([self.description, fight.text, *causes])

    @property
    def party(self) -> Any:
        """The rulebook's own state, for its grammar."""
        return self.stage.game.party

    @cached_property
    def you(self) -> str:
        return str(self.stage.rules.heroes.text_values(self.party)["hero"])

    @property
    def talking(self) -> str:
        """The name of whoever is being talked to."""
        place = self.stage.adventure.talking
        return "" if place is None else self.stage.scene.people[place].name

    @cached_property
    def grammar(self) -> ArgumentGrammar:
        return grammar_of(self.stage.content.setup.system)

    @property
    def topics(self) -> Mapping[str, Topic]:
        return topics(self.stage.content.setup.system)

    @cached_property
    def known(self) -> frozenset[str]:
        """Every word that the screen has had for things here, so none is taken for a typo."""
        names = [f"{each.name} {each.aka} {each.look}" for each in self.entities]
        labels = {f"{offer.label} {offer.aka}" for offer in self.question.offers}
        words = set(tokens(" ".join([self.description, *names, *labels])))
        return frozenset(form for word in words for form in vocabulary().forms(word))

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.question, self.grammar)

    @property
    def counting(self) -> bool:
        """Whether a number in a line may be an amount."""
        return any(offer.action.amount is not None for offer in self.question.menu)

    @cached_property
    def closed(self) -> bool:
        """Whether the choices are answers to one question, so that naming one is enough."""
        verbs = {offer.verb for offer in self.question.menu}
        return verbs.issubset(_ANSWERS) or (bool(self.question.busy) and "pass" in verbs)

    @cached_property
    def nouns(self) -> frozenset[str]:
        named = (word for candidate in self.candidates for word in candidate.wording.nouns)
        orders = (
            w
            for candidate in self.candidates
            if candidate.verb == "order"
            for w in candidate.wording.aka
            if w.endswith("ly")
        )
        return (
            frozenset([*named, *orders]).union(*(each.words for each in self.entities)) - PRONOUNS
        )

    @cached_property
    def heads(self) -> frozenset[str]:
        """The words that the things and people here are chiefly known by."""
        return frozenset(word for each in self.entities for word in each.head)

    @cached_property
    def allies(self) -> frozenset[str]:
        return frozenset(
            w for each in self.entities if each.kind is EntityKind.ALLY for w in each.own_words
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
        return any(each.kind is EntityKind.FOE for each in self.entities)

    @cached_property
    def addressed(self) -> Nameable | None:
        """Whoever is being talked to, or else the only one here who could be."""
        others = [each for each in self.entities if each.kind is EntityKind.FOE] or [
            each for each in self.entities if each.kind is EntityKind.PERSON
        ]
        return others[0] if len(others) == 1 or (others and self.talking) else None

    @cached_property
    def in_mind(self) -> Nameable | None:
        return named(tokens(self.focus)[1:], self.entities)

    def entity(self, words: Sequence[str]) -> Nameable | None:
        """What the words name, or what a pronoun among them stands for."""
        key = tuple(words)
        if key not in self._named:
            self._named[key] = self._entity(key)
        return self._named[key]

    @cached_property
    def hits(self) -> dict[tuple[str, Candidate, bool], int]:
        """How far each word names each choice, as far as that has been worked out."""
        return {}

    @cached_property
    def _named(self) -> dict[tuple[str, ...], Nameable | None]:
        return {}

    def _entity(self, words: Sequence[str]) -> Nameable | None:
        nouns = [word for word in words if word not in PRONOUNS]
        if found := named(nouns, self.entities) or named(
            vocabulary().meant_by(nouns), self.entities
        ):
            return found
        if "it" in words or "that" in words:
            meant = self.in_mind or (self.addressed if self.fighting else None)
            somebody = (
                meant
                and meant.kind is not EntityKind.FOE
                and meant.alive
                and not meant.name.islower()
            )
            return None if somebody else meant
        if not vocabulary().any_is_a(words, "PERSON", *(["FOE"] if self.fighting else [])):
            return None
        if self.talking or not (self.in_mind and self.in_mind.alive):
            return self.addressed
        return self.in_mind

    def spelt_out(self, words: Sequence[str]) -> str:
        """The words as they are said back: names with capitals, a lone pronoun as its noun."""
        words = list(words[:MOST_WORDS])
        names = re.findall(r"[^\W_]+", " ".join(each.name for each in self.entities))
        capitals = {word.casefold(): word for word in names if word.istitle()} | {"i": "I"}
        for at, word in enumerate(words):
            alone = word != "her" or words[at + 1 : at + 2] in ([], ["a"], ["the"], ["to"], ["for"])
            if word in ("it", "him", "her", "them") and alone and (entity := self.entity([word])):
                words[at] = entity.name
                break
        return " ".join(capitals.get(word, word) for word in words)
