"""Finding the entity that some words name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from solo_gm.core.entities import WEAKEST, Entity, EntityKind
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import words_of
from solo_gm.parser.vocabulary import vocabulary

_WOUNDED = "weakest wounded injured hurt bleeding weak weaker weakened damaged dying"
_LOOKS = re.compile(r"(\w+) (?:in|with|wearing|carrying|holding) (?:(an?) (\w+ \w+)|(\w{4,}s)\b)")


@dataclass(frozen=True)
class Nameable(Entity):
    """An entity, with the words that a player can name it by."""

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words of its name. Of "Mrs Pell's letter", only the last."""
        words = words_of(self.name.rpartition("'s ")[2].partition(" (")[0])
        return frozenset(word for word in words if not word.isdecimal())

    @cached_property
    def head(self) -> frozenset[str]:
        """The word that it is known by: "pie" of "an eel pie", and any word of a proper name."""
        plain = words_of(self.name.partition(" (")[0].partition(" of ")[0])
        return self.own_words if self.kind is EntityKind.PERSON else frozenset(plain[-1:])

    @cached_property
    def words(self) -> frozenset[str]:
        return self.own_words | frozenset(words_of(self.aka))

    @cached_property
    def forms(self) -> frozenset[str]:
        """Its words, and whatever each may be an inflection of."""
        return frozenset(form for word in self.words for form in vocabulary().forms(word))

    @cached_property
    def by_name(self) -> "Nameable":
        """Itself, without its other words."""
        return replace(self, aka="")

    @cached_property
    def by_head(self) -> "Nameable":
        return replace(self, name=" ".join(self.head), aka="")


def nameable(here: Sequence[Entity], told: str = "") -> list[Nameable]:
    """The entities with their words.

    A foe is also known by its place in line, its wounds, or how it looked when it was `told` of.
    """
    foes = [each for each in here if each.kind is EntityKind.FOE]
    numbered = any(word in ORDINALS for foe in foes for word in foe.name.split())
    akas = {}
    for at, foe in enumerate(foes):
        words = [foe.aka] if numbered else [foe.aka, *ORDINALS[at : at + 1]]
        if at + 1 == len(foes) > 1:
            words.append("last")
        akas[foe.id] = " ".join([*words, _WOUNDED] if WEAKEST in foe.state else words)
    for who, _, worn, several in _LOOKS.findall(" ".join(told.casefold().split())):
        # "A goblin in a cap" is not one of the mob.
        alike = [e for e in foes if not set(vocabulary().forms(who)).isdisjoint(words_of(e.name))]
        if len(alike := [e for e in alike if several or "mob" not in e.aka.split()]) == 1:
            akas[alike[0].id] += f" {worn or several}"
    known = (each for each in here if each.kind is not EntityKind.OBSTACLE)
    return [Nameable(**_fields_of(each, akas.get(each.id, each.aka))) for each in known]


def _fields_of(entity: Entity, aka: str) -> dict[str, Any]:
    return {each.name: getattr(entity, each.name) for each in fields(entity)} | {"aka": aka}


def named(words: Sequence[str], among: Sequence[Nameable]) -> Nameable | None:
    """The first entity that the words name, and of several the one that they name most fully."""
    forms = [set(vocabulary().forms(word)) for word in words]

    def places(names: Iterable[str]) -> list[int]:
        mine = {form for name in names for form in vocabulary().forms(name)}
        return [at for at, said in enumerate(forms) if said & mine]

    def rank(entity: Nameable) -> tuple[int, int, int]:
        whole = places([*entity.words, *filter(str.isalpha, words_of(entity.name))])
        return -whole[0], len(whole), len(places(entity.own_words))

    every = set().union(*forms)
    return max((e for e in among if not e.forms.isdisjoint(every)), key=rank, default=None)
