"""The campaign's own copies of its setup, adventures and tables, so that no edit can break it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from solo_gm.campaign.rulebooks import FIRST_ADVENTURES, LEXICONS, RULEBOOKS
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import did_you_mean, excerpt, slug
from solo_gm.oracle.tables import built_in_rows
from solo_gm.scenario.generator.pieces import built_in_pieces, shape_of
from solo_gm.scenario.reader import built_in_scenarios, read_checked, read_file, read_scenario
from solo_gm.scene.game import Content, Setup

_SETUP = TypeAdapter(Setup)
_TABLES = TypeAdapter(dict[str, list[str]])
_SCENARIO = "scenarios/"


def gather_scenarios(system: str, wanted: str | None) -> tuple[str, dict[str, str]]:
    """The id of the adventure to begin with, and the text of all that the campaign may play."""
    texts = built_in_scenarios()
    first = slug(wanted) if wanted else FIRST_ADVENTURES[system]
    pieces = built_in_pieces(system)
    generated = {*pieces.plots, *map(shape_of, pieces.plots), *pieces.countries}
    if wanted and (first not in {*texts, *generated} or wanted.lower().endswith(".toml")):
        path = Path(wanted).expanduser()
        if not path.suffix and not path.exists():
            mend = did_you_mean(wanted, {*texts, *map(shape_of, pieces.plots)})
            raise SoloGmError(f"There is no adventure or file {excerpt(wanted)}. {mend}")
        text = read_file(path)
        first = read_checked(text, wanted, LEXICONS).id
        texts[first] = text
    systems = {key: read_scenario(text, key).system for key, text in texts.items()}
    if systems.get(first, system) != system:
        raise SoloGmError(f"{wanted} is for another rulebook. Use --system {systems[first]}.")
    return first, {key: text for key, text in texts.items() if systems[key] == system}


def documents_for(setup: Setup, scenarios: Mapping[str, str]) -> dict[str, str]:
    return {
        "setup": _SETUP.dump_json(setup).decode(),
        "tables": json.dumps(built_in_rows()),
        **{_SCENARIO + key: text for key, text in scenarios.items()},
    }


def content_of(documents: Mapping[str, str]) -> Content[Any]:
    setup = _SETUP.validate_json(documents["setup"])
    scenarios = {
        key: read_scenario(text, key)
        for name, text in documents.items()
        if (key := name.removeprefix(_SCENARIO)) != name
    }
    tables = _TABLES.validate_json(documents["tables"])
    return Content(setup, RULEBOOKS[setup.system], scenarios, tables, built_in_pieces(setup.system))
