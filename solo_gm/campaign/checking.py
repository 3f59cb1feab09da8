"""Checking a file of any kind: an adventure, tables, wording, messages or a generator's piece."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, RootModel

from solo_gm.campaign import home
from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import counted, excerpt, slug
from solo_gm.datafiles.help import Topic
from solo_gm.datafiles.loading import Strict, built_in, parse, validate
from solo_gm.datafiles.messages import read_messages
from solo_gm.datafiles.problems import FileProblems
from solo_gm.datafiles.prompts import Prompt
from solo_gm.engine.companions.stories import Stories, Tastes
from solo_gm.engine.open_table.stock import Stock
from solo_gm.engine.people.persona import Folk
from solo_gm.engine.world.atlas import Atlas
from solo_gm.narration.wording import WordingFile
from solo_gm.parser import weighing
from solo_gm.parser.oracle.words import OracleWords
from solo_gm.parser.plans.cues import ApproachWords
from solo_gm.parser.vocabulary import Grammar, Sense
from solo_gm.rulebooks.company import PronounLists
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.generator.difficulty_files import DifficultyFile
from solo_gm.scenario.generator.pieces import Country, Lore, Plot, Trail
from solo_gm.scenario.model import Scenario
from solo_gm.scenario.reader import CheckedScenario, built_in_scenarios, check_scenario, read_file
from solo_gm.scenario.rulings import Good, RulingsFile
from solo_gm.tables.table import read_tables

# A key that only such a piece has.
_PIECES: dict[str, tuple[type[Strict], str]] = {
    "titles": (Plot, "a plot"),
    "routes": (Plot, "a plot"),
    "reversals": (Trail, "a vow's trail"),
    "factions": (Atlas, "a map"),
    "arrivals": (Stock, "a stock of scenes"),
    "returns": (Lore, "lore"),
    "sites": (Country, "a country"),
    "levels": (DifficultyFile, "levels of difficulty"),
    "snags": (DifficultyFile, "snags"),
}
# A key that every entry of such a file has.
_LISTS: dict[str, tuple[type[BaseModel], str]] = {
    "words": (RootModel[dict[str, Sense]], "verb"),
    "text": (RootModel[dict[str, Topic]], "help topic"),
    "role": (RootModel[dict[str, Prompt]], "prompt"),
    "look": (RootModel[dict[str, Good]], "good"),
    "sure": (RootModel[dict[str, ApproachWords]], "approach"),
}


@dataclass(frozen=True)
class Checked:
    summary: str
    scenario: Scenario | None = None


def _is_a_table(value: object) -> bool:
    return isinstance(value, dict) and "rows" in value


def _is_an_entry(value: object, key: str) -> bool:
    """Whether it has the key as a field, and not as the name of a record such as a snag."""
    has_field = isinstance(value, dict) and key in value and not isinstance(value[key], dict)
    return has_field and not _is_a_table(value)


def _holds_messages(path: Path, data: dict[str, Any]) -> bool:
    """Whether the file is in a folder of messages, or a rulebook's under one, and has no tables."""
    in_place = any(folder.name == "messages" for folder in path.absolute().parents[:2])
    return in_place and not any(isinstance(value, dict) for value in data.values())


def check_file(path: Path) -> Checked:
    """Checks a file, and says what it holds. Raises with every problem found."""
    source = str(path)
    text = read_file(path)
    data = parse(text, source)
    try:
        other = _other_than_an_adventure(data, text, source)
    except FileProblems as fault:
        raise FileProblems(source, fault.found, text) from None
    if other:
        return Checked(other)
    checked = check_scenario(data, text, source, LEXICONS)
    scenario, verdict = checked.sound(), f"but {checked.warning}" if checked.warning else "sound."
    scenes, endings = (
        counted(len(scenario.scenes), "scene"),
        counted(len(scenario.endings), "ending"),
    )
    return Checked(f'"{scenario.title}", {scenes} and {endings}, {verdict}', scenario)


def _other_than_an_adventure(data: dict[str, Any], text: str, source: str) -> str:
    if _holds_messages(Path(source), data):
        return f"{counted(len(read_messages(text, source)), 'message')}, sound."
    # These come before the pieces, whose keys they may share: "titles", or help on "levels".
    if {"same", "odds"} <= data.keys():
        validate(OracleWords, data, source)
        return "the words of questions for the oracle, sound."
    for key, (entries, what) in _LISTS.items():
        if data and all(_is_an_entry(v, key) for v in data.values()):
            validate(entries, data, source)
            return f"{counted(len(data), what)}, sound."
    for key, (model, what) in _PIECES.items():
        if key in data and "format" not in data and not _is_a_table(data[key]):
            validate(model, data, source)
            return f"{what} for the generator, whose outline is sound."
    if {"approaches", "kinds"} <= data.keys():
        validate(RulingsFile, data, source)
        return "the table of rulings, sound."
    if {"wants", "fears"} <= data.keys():
        validate(Folk, data, source)
        return "a rulebook's people, sound."
    for outline in (Stories, Tastes, PronounLists):
        if data.keys() == outline.model_fields.keys() and not any(map(_is_a_table, data.values())):
            validate(outline, data, source)
            return "what is known of companions, sound."
    if Path(source).name == weighing.FILE and "offer" in data:
        validate(RootModel[dict[str, dict[str, float]]], data, source)
        return "the weights of clues to typed lines, sound."
    if "lead_ins" in data:
        validate(Grammar, data, source)
        return "the grammar of typed lines, sound."
    if data and all(isinstance(value, str) for value in data.values()) and "format" not in data:
        if Path(source).stem == "synonyms":
            return f"synonyms for {counted(len(data), 'word')}, sound."
        if Path(source).name in built_in("solo_gm.oracles.words"):
            return f"{counted(len(data), 'list')} of phrases, sound."
        return ""
    if data and all(isinstance(value, list) for value in data.values()):
        events = validate(WordingFile, data, source).root
        return f"wording for {counted(len(events), 'event')}, sound."
    adventurous = "scenes" in data and not _is_a_table(data["scenes"])
    if data and not adventurous and all(isinstance(value, dict) for value in data.values()):
        return f"{counted(len(read_tables(text, source, home.library().ids())), 'table')}, sound."
    return ""


def find_scenario(wanted: str) -> CheckedScenario:
    """The adventure in a file, named with or without .toml, or the built-in one of that id."""
    path, texts = file_named(wanted), built_in_scenarios()
    if path.suffix or path.is_file():
        text, source = read_file(path), str(path)
    elif slug(wanted) in texts:
        text, source = texts[slug(wanted)], slug(wanted)
    else:
        mend = did_you_mean(wanted, texts)
        raise SoloGmError(f"There is no adventure or file {excerpt(wanted)}. {mend}")
    data = parse(text, source)
    if not data.keys() & {"format", "start"}:
        mend = "solo-gm check says what it is, and solo-gm scenario new writes one."
        raise SoloGmError(f"{source} does not look like an adventure. {mend}")
    return check_scenario(data, text, source, LEXICONS)


def file_named(wanted: str | Path) -> Path:
    whole = Path(f"{wanted}.toml")
    return whole if not Path(wanted).is_file() and whole.is_file() else Path(wanted)
