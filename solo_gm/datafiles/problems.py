"""What is wrong with a file: each problem has a place among the keys, a line and a fix."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import one_line
from solo_gm.datafiles.toml_text import key_lines

MOST_PROBLEMS = 200  # reported for one file
_LONGEST_PLACE = 200


@dataclass(frozen=True)
class Problem:
    place: str  # such as scenes.well.exits[1].to
    text: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.place[:_LONGEST_PLACE]}: {self.text}" if self.place else self.text


class FileProblems(SoloGmError):
    """The problems of one file. Given the file's text, it finds their lines and sorts by them."""

    def __init__(self, source: str, problems: Iterable[str | Problem], text: str = "") -> None:
        found = [Problem("", each) if isinstance(each, str) else each for each in problems]
        self.found = found[:MOST_PROBLEMS]
        if text and any(each.place for each in self.found):
            lines = key_lines(text)
            self.found = [_with_line(each, lines) for each in self.found]
            self.found.sort(key=lambda each: each.line)
        self.problems = [
            one_line(f"{source}:{each.line}: {each}" if each.line else f"{source}: {each}")
            for each in self.found
        ]
        if len(found) > MOST_PROBLEMS:
            self.problems.append(one_line(f"{source}: there are more. Mend these, and try again."))
        super().__init__("\n".join(self.problems))


def _with_line(problem: Problem, lines: dict[str, int]) -> Problem:
    """Add the line of the problem's key. A missing key gets its table's line, or else line 1."""
    line = next((lines[each] for each in outwards(problem.place) if each in lines), 1)
    return replace(problem, line=problem.line or line)


def outwards(place: str) -> Iterator[str]:
    """The place, and then each place that contains it: "a.b[1]", "a.b", "a"."""
    while place:
        yield place
        place = place[: max(0, place.rfind("."), place.rfind("["))]


def inside(place: str, step: str | int) -> str:
    """The place of a key or an index within `place`. Entries of a list are shown from 1."""
    return f"{place}[{step + 1}]" if isinstance(step, int) else f"{place}.{step}".removeprefix(".")
