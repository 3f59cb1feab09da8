"""Finding and reading adventures."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import did_you_mean
from solo_gm.oracle.documents import Faulty, built_in, parse, validate
from solo_gm.rules.ruleset import Lexicon
from solo_gm.scenario.checker import problems
from solo_gm.scenario.model import Scenario

MAX_BYTES = 2_000_000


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
        return data.decode("utf-8-sig")
    except OSError as error:
        raise SoloGmError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise SoloGmError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


@lru_cache(maxsize=32)
def read_scenario(text: str, source: str) -> Scenario:
    return validate(Scenario, parse(text, source), source)


def read_checked(text: str, source: str, lexicons: Mapping[str, Lexicon]) -> Scenario:
    scenario = read_scenario(text, source)
    if scenario.system not in lexicons:
        mend = did_you_mean(scenario.system, lexicons)
        raise Faulty(source, [f'system: no rulebook is called "{scenario.system}". {mend}'])
    if found := problems(scenario, lexicons[scenario.system]):
        raise Faulty(source, found)
    return scenario
