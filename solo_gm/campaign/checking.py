"""Checking a file of any kind: an adventure, tables, wording, or a piece for the generator."""

from pathlib import Path

from solo_gm.campaign.rulebooks import LEXICONS
from solo_gm.core.text import counted
from solo_gm.oracle.documents import Strict, parse, validate
from solo_gm.oracle.tables import read_tables
from solo_gm.oracle.wording import WordingFile
from solo_gm.scenario.generator.pieces import Country, Lore, Plot
from solo_gm.scenario.reader import read_checked, read_file

# A key that only such a piece has.
_PIECES: dict[str, tuple[type[Strict], str]] = {
    "routes": (Plot, "a plot"),
    "returns": (Lore, "lore"),
    "sites": (Country, "a country"),
}


def _is_a_table(value: object) -> bool:
    return isinstance(value, dict) and "rows" in value


def check_file(path: Path) -> str:
    """What the file holds. Raises with every problem found."""
    text, source = read_file(path), str(path)
    data = parse(text, source)
    for key, (model, what) in _PIECES.items():
        if key in data and "format" not in data and not _is_a_table(data[key]):
            validate(model, data, source)
            return f"{what} for the generator, whose outline is sound."
    if data and all(isinstance(value, list) for value in data.values()):
        return (
            f"wording for {counted(len(validate(WordingFile, data, source).root), 'event')}, sound."
        )
    if data and "scenes" not in data and all(isinstance(value, dict) for value in data.values()):
        return f"{counted(len(read_tables(text, source)), 'table')}, sound."
    scenario = read_checked(text, source, LEXICONS)
    scenes, endings = (
        counted(len(scenario.scenes), "scene"),
        counted(len(scenario.endings), "ending"),
    )
    return f'"{scenario.title}", {scenes} and {endings}, sound.'
