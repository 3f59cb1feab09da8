"""Checking a file of any of the three kinds: an adventure, tables, or wording."""

from pathlib import Path

from solo_gm.campaign.rulebooks import LEXICONS
from solo_gm.core.text import counted
from solo_gm.oracle.documents import parse, validate
from solo_gm.oracle.tables import read_tables
from solo_gm.oracle.wording import WordingFile
from solo_gm.scenario.reader import read_checked, read_file


def check_file(path: Path) -> str:
    """What the file holds. Raises with every problem found."""
    text, source = read_file(path), str(path)
    data = parse(text, source)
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
