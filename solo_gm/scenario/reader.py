"""Finding and reading adventures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt
from solo_gm.datafiles import text_files
from solo_gm.datafiles.loading import parse, validate
from solo_gm.datafiles.problems import MOST_PROBLEMS, FileProblems, Problem
from solo_gm.rulebooks.data import all_files
from solo_gm.rulebooks.terms import Lexicon
from solo_gm.scenario.check.limits import MAX_BYTES, limit_problems
from solo_gm.scenario.model import Scenario


def built_in_scenarios() -> dict[str, str]:
    """The text of each built-in adventure, by id."""
    return {name.removesuffix(".toml"): text for name, text in all_files("scenarios")}


def read_file(path: Path) -> str:
    """Read a text file of at most MAX_BYTES, or raise a message that says why not."""
    return text_files.read_text(path, MAX_BYTES)


@lru_cache(maxsize=32)
def read_scenario(text: str, source: str) -> Scenario:
    """Parse and validate an adventure, without running the checker."""
    return validate(Scenario, parse(text, source), source)


def read_checked(text: str, source: str, lexicons: Mapping[str, Lexicon]) -> Scenario:
    """Read an adventure that is fit to play, or raise FileProblems."""
    return check_scenario(parse(text, source), text, source, lexicons).sound()


@dataclass(frozen=True)
class CheckedScenario:
    """An adventure that fits the model. With problems it can be drawn, but not played."""

    scenario: Scenario
    problems: FileProblems | None
    warning: str  # that no win was found or ruled out, which does not stop it being played

    def sound(self) -> Scenario:
        """The adventure, if it has no problems. Otherwise they are raised."""
        if self.problems:
            raise self.problems
        return self.scenario


def check_scenario(
    data: dict[str, Any], text: str, source: str, lexicons: Mapping[str, Lexicon]
) -> CheckedScenario:
    """Run the checker on parsed TOML. Raises if it is past a limit or does not fit the model."""
    from solo_gm.scenario.check.checker import find_problems  # resuming need not wait for it

    if not data:
        raise FileProblems(
            source, ["there is nothing in it. solo-gm scenario new writes an adventure."]
        )
    if too_much := list(islice(limit_problems(data), MOST_PROBLEMS + 1)):
        raise FileProblems(source, too_much, text)
    scenario = validate(Scenario, data, source, text=text)
    if (system := scenario.system) in lexicons:
        found, warning = find_problems(scenario, lexicons[system])
    else:
        fix = did_you_mean(system, lexicons)
        found, warning = [Problem("system", f"no rulebook is called {excerpt(system)}. {fix}")], ""
    problems = FileProblems(source, dict.fromkeys(found), text) if found else None
    return CheckedScenario(scenario, problems, warning)
