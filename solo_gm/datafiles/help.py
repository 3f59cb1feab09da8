"""The help topics that explain the rules."""

from collections.abc import Mapping, Sequence

from pydantic import RootModel

from solo_gm.core.english import base_forms, plural
from solo_gm.core.words import words_of
from solo_gm.datafiles.loading import Strict, parse, validate


class Topic(Strict):
    aka: list[str] = []
    text: str
    house: str = ""  # what in it is not the book's


class _Topics(RootModel[dict[str, Topic]]):
    pass


def read_topics(files: Mapping[str, str]) -> dict[str, Topic]:
    each = (validate(_Topics, parse(text, name), name) for name, text in files.items())
    return {key: topic for file in each for key, topic in file.root.items()}


def topic_in(words: Sequence[str], among: Mapping[str, Topic]) -> str:
    """The key of the topic with the longest name found among the words, or ""."""
    said = {form for word in words for form in (*base_forms(word), plural(word))}
    fitting = [
        (len(wanted), name == key, key)
        for key, topic in among.items()
        for name in (key, *topic.aka)
        if (wanted := words_of(name)) and said.issuperset(wanted)
    ]
    return max(fitting, key=lambda each: each[:2])[2] if fitting else ""
