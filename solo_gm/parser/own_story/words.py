"""The word lists of `oracles/words/story.toml` and `scenery.toml`, and finding people by name."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from solo_gm.core.english import singular
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.loading import built_in, parse
from solo_gm.engine.world.model import PersonRecord, World

BRACKETS = str.maketrans("{}<>\u2019", "()()'")  # the first four would be taken for slots
_CLAUSE = re.compile(r",|;| (?:who|whom|whose|that|which|where) ")


@cache
def lists(file: str) -> dict[str, frozenset[str]]:
    listed = parse(built_in("solo_gm.oracles.words", prefix=file)[f"{file}.toml"], file)
    return {
        name: frozenset(" ".join(each.split()) for each in str(phrases).split(","))
        for name, phrases in listed.items()
    }


def has(text: str, name: str, file: str = "story") -> bool:
    """Whether the text has a word or phrase of that list."""
    said = tokens(text)
    pairs = map(" ".join, pairwise(said))
    return not lists(file)[name].isdisjoint([*said, *map(singular, said), *pairs])


def leading(text: str, names: Iterable[str]) -> tuple[str, str]:
    """The list that has the longest phrase that the text starts with, and the rest of the text."""
    words = text.split()
    for size in range(min(4, len(words)), 0, -1):
        phrase = " ".join(words[:size]).casefold().rstrip(":,")
        if name := next((each for each in names if phrase in lists("story")[each]), ""):
            return name, " ".join(words[size:])
    return "", text


def head(description: str) -> str:
    """What a description says first: "the slaver" of "the slaver who took my sister"."""
    return _CLAUSE.split(description, maxsplit=1)[0].strip()


def pronoun_in(text: str) -> str:
    return "she" if has(text, "she") else "he" if has(text, "he") else ""


def person_called(text: str, world: World) -> PersonRecord | None:
    """Somebody known whom the words name, or whom the player has described in those words."""
    said = set(words_of(text)) - {"my", "your", "our"}
    remembered = [world.people[each.person] for each in reversed(world.memories) if each.person]
    moved = [each for each in world.people.values() if each.attitude or each.gone]
    opposed = [world.people[vow.adversary] for vow in world.vows if vow.adversary and vow.opened]
    for who in (*remembered, *opposed, *moved) if said else ():
        if said <= set(words_of(who.name)):
            return who
    for own in reversed(world.of_kind("own-person", "met")) if said else ():
        if said <= {*words_of(head(own.text)), *words_of(world.name_of(own))}:
            return world.people[own.person]
    return None
