"""Finding and reading adventures."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt
from solo_gm.datafiles.loading import (
    MOST_PROBLEMS,
    FileProblems,
    Problem,
    built_in,
    parse,
    parse_as_meant,
    validate,
)
from solo_gm.rulebooks.protocol import Lexicon
from solo_gm.scenario.check.checker import find_problems
from solo_gm.scenario.check.limits import MAX_BYTES, excesses
from solo_gm.scenario.check.salvage import Salvage
from solo_gm.scenario.model import Scenario


def built_in_scenarios() -> dict[str, str]:
    """The text of each, by id."""
    return {
        name.removesuffix(".toml"): text for name, text in built_in("solo_gm.scenarios").items()
    }


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SoloGmError(f"{path} is over {MAX_BYTES:,} bytes. Split it into smaller files.")
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except OSError as error:
        raise SoloGmError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise SoloGmError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


@lru_cache(maxsize=32)
def read_scenario(text: str, source: str) -> Scenario:
    return validate(Scenario, parse(text, source), source)


def read_checked(text: str, source: str, lexicons: Mapping[str, Lexicon]) -> Scenario:
    return draft_of(*parse_as_meant(text, source), source, lexicons).sound()


@dataclass(frozen=True)
class Draft:
    """An adventure as far as it could be read. With a fault, it is not fit to be played."""

    scenario: Scenario
    fault: FileProblems | None

    def sound(self) -> Scenario:
        if self.fault:
            raise self.fault
        return self.scenario


def draft_of(
    data: dict[str, Any],
    text: str,
    slips: list[Problem],
    source: str,
    lexicons: Mapping[str, Lexicon],
) -> Draft:
    """Takes what `parse_as_meant` gives."""
    if not data:
        raise FileProblems(
            source, ["there is nothing in it. solo-gm scenario new writes an adventure."]
        )
    if too_much := list(islice(excesses(data), MOST_PROBLEMS + 1)):
        raise FileProblems(source, slips + too_much, text)
    salvage = Salvage()
    scenario = salvage.read(Scenario, data)
    found, system = slips + salvage.problems, scenario.system
    if system not in lexicons and "system" not in salvage.blank:
        mend = did_you_mean(system, lexicons)
        found.append(Problem("system", f"no rulebook is called {excerpt(system)}. {mend}"))
    if len(found) <= MOST_PROBLEMS:
        # With no rulebook named, it is judged by the one that it suits best.
        systems = [system] if system in lexicons else lexicons
        verdicts = (
            find_problems(scenario.model_copy(update={"system": each}), lexicons[each], salvage)
            for each in systems
        )
        found += [replace(p, place=salvage.as_written(p.place)) for p in min(verdicts, key=len)]
    return Draft(scenario, FileProblems(source, dict.fromkeys(found), text) if found else None)
