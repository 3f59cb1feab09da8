"""A line of output: what kind of thing it says, and its text. Tabs part its columns."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    HEADING = auto()
    STORY = auto()
    SUMS = auto()
    TIP = auto()
    WHY = auto()  # kept with the turn, and shown on request
    TITLE = auto()
    ROW = auto()
    PROMPT = auto()
    MENU = auto()
    NOTICE = auto()
    COMMAND = auto()


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str


def clock_face(name: str, filled: int, size: int) -> str:
    return f"{name} {'●' * filled}{'○' * (size - filled)}"


def sentences(lines: list[Line]) -> list[str]:
    story = (line.text for line in lines if line.kind is Kind.STORY)
    breaks = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["”]))\s+(?=["“]?[A-Z])""")
    return [sentence for text in story for sentence in breaks.split(text)]
