"""A part of a reply that a model is asked to word."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.assist.link import Ask
from solo_gm.narration.lines import Line


@dataclass(frozen=True)
class Part:
    job: str  # what a notice calls it. Each job is rested by itself
    write: Callable[[Ask], list[str]]  # gives checked paragraphs, or raises Unusable
    lines: list[Line]  # those that the prose stands in for. With none, it is only added
    start: int | None  # of the lines, among their turn's. None if the prose is not to be kept
