"""The GM's own sentences, such as refusals and prompts. docs/pieces.md describes the files."""

import re
from collections.abc import Callable
from importlib import resources
from importlib.resources.abc import Traversable

from solo_gm.datafiles.loading import parse, shipped
from solo_gm.datafiles.problems import FileProblems, Problem

SLOT = re.compile(r"\{(\w+)\}")


def read_messages(text: str, source: str) -> dict[str, str]:
    """The messages of one file, by name. Raises FileProblems with every fault."""
    messages = parse(text, source)
    problems = []
    for name, message in messages.items():
        if not isinstance(message, str):
            problems.append(Problem(name, "should be text, in quotation marks."))
        elif re.search("[{}]", SLOT.sub("", message)):
            problems.append(Problem(name, "has a stray brace. Write a slot as {name}."))
    if problems:
        raise FileProblems(source, problems, text)
    return messages


class Catalogue:
    """A folder of messages, with a file for each area. A file is read when it is first needed."""

    def __init__(self, folder: Callable[[], Traversable]) -> None:
        self.folder = folder
        self._areas: dict[str, dict[str, str]] = {}

    def template(self, key: str) -> str:
        """The message for `AREA.NAME`, with its slots unfilled."""
        area, _, name = key.partition(".")
        if area not in self._areas:
            file = self.folder() / f"{area}.toml"
            self._areas[area] = read_messages(shipped(file), str(file))
        return self._areas[area][name]

    def __call__(self, key: str, /, **slots: object) -> str:
        """The message with its slots filled, in one pass, so that a player's braces stay text."""
        template = self.template(key)
        return SLOT.sub(lambda slot: str(slots[slot[1]]), template) if slots else template


say = Catalogue(lambda: resources.files("solo_gm.oracles.messages"))
