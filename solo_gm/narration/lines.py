"""A line of output: its kind and its text. Tabs separate its columns."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

# A cell such as "STAMINA 9/15", which the screen draws as a bar or a clock.
GAUGE = re.compile(r"^(?P<name>(?:[^\d/][^/]{0,79} )?)(?P<now>-?[0-9]{1,5})/(?P<full>[0-9]{1,5})$")


class Kind(StrEnum):
    HEADING = auto()
    STORY = auto()
    RETOLD = auto()  # story, in a language model's words
    SUMS = auto()
    TIP = auto()
    WHY = auto()  # kept with the turn, and shown on request
    TITLE = auto()
    COLUMNS = auto()  # the names over the rows that follow
    ROW = auto()
    POOLS = auto()
    PROSE = auto()  # that is not story
    DRAWING = auto()  # for the screen alone
    CAPTION = auto()  # says the same, where nothing is drawn
    PROMPT = auto()
    MENU = auto()
    BESIDE = auto()  # a choice that shares a row with the one before
    NOTICE = auto()
    COMMAND = auto()
    READING = auto()  # how the typed line was read


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str


def clock_face(name: str, filled: int, size: int) -> str:
    """A clock as a gauge cell, such as "Tide 3/6"."""
    return f"{name} {filled}/{size}"


def sentences(lines: list[Line]) -> list[str]:
    """Split the story lines into sentences."""
    story = (line.text for line in lines if line.kind is Kind.STORY)
    breaks = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["”]))\s+(?=["“]?[A-Z])""")
    return [sentence for text in story for sentence in breaks.split(text)]
