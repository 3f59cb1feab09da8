"""The documents that a campaign stores: its setup, and copies of adventures, pieces and tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_json

from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, slug
from solo_gm.engine.state import OPEN_TABLE, Setup
from solo_gm.rulebooks.data import all_files
from solo_gm.rulebooks.registry import ABOUT, LEXICONS
from solo_gm.scenario.generator.pieces import built_in_pieces, shape_of
from solo_gm.scenario.model import Scenario
from solo_gm.scenario.reader import built_in_scenarios, read_checked, read_file, read_scenario
from solo_gm.tables import packing
from solo_gm.tables.table import Table, built_in_rows

ROWS, SCENARIO, PIECE, TABLE = "tables", "scenarios/", "pieces/", "own-tables/"  # documents' names


@dataclass(frozen=True)
class StoredSetup(Setup):
    release: str = ""  # the digest of the release that made the campaign, if known
    own: tuple[str, ...] = ()  # the player's adventures, which no release replaces


SETUP = TypeAdapter(StoredSetup)
BUILT_IN_TABLES = TypeAdapter(dict[str, list[str]])


def gather_scenarios(system: str, wanted: str | None) -> tuple[str, dict[str, str]]:
    """The id of the adventure to begin with, and the text of all that the campaign may play."""
    texts = built_in_scenarios()
    systems = {key: _system_of(text, key) for key, text in texts.items()}
    first = slug(wanted) if wanted else ABOUT[system].first_adventure
    pieces = built_in_pieces(system)
    generated = {*pieces.plots, *map(shape_of, pieces.plots), *pieces.countries}
    generated |= {OPEN_TABLE} if pieces.plots else set()
    if wanted and (first not in {*texts, *generated} or wanted.lower().endswith(".toml")):
        path = Path(wanted).expanduser()
        if not path.suffix and not path.exists():
            mend = did_you_mean(wanted, {*texts, *map(shape_of, pieces.plots)})
            raise SoloGmError(f"There is no adventure or file {excerpt(wanted)}. {mend}")
        text = read_file(path)
        own = read_checked(text, wanted, LEXICONS)
        first, texts[own.id], systems[own.id] = own.id, text, own.system
    if systems.get(first, system) != system:
        raise SoloGmError(f"{wanted} is for another rulebook. Use --system {systems[first]}.")
    return first, {key: text for key, text in texts.items() if systems[key] == system}


def _system_of(text: str, key: str) -> str:
    """A built-in adventure's rulebook. Parsing the other rulebooks' adventures slows a start."""
    plainly = re.search(r'(?m)^system = "([\w-]+)"$', text)
    return plainly[1] if plainly else read_scenario(text, key).system


def documents_for(setup: Setup, scenarios: Mapping[str, str]) -> dict[str, str]:
    """The documents that a new campaign starts with."""
    ours = built_in_scenarios()
    own = tuple(key for key, text in scenarios.items() if text != ours.get(key))
    stored = replace(StoredSetup(**vars(setup)), release=release_digest(setup.system), own=own)
    return {"setup": SETUP.dump_json(stored).decode(), **_documents(setup.system, scenarios)}


def installed_documents(system: str) -> dict[str, str]:
    """The installed release's adventures, pieces and tables for a rulebook."""
    return _documents(system, gather_scenarios(system, None)[1])


def _documents(system: str, scenarios: Mapping[str, str]) -> dict[str, str]:
    return {
        ROWS: BUILT_IN_TABLES.dump_json(built_in_rows()).decode(),
        **{SCENARIO + key: _converted(text, key) for key, text in scenarios.items()},
        **installed_pieces(system),
    }


@cache
def release_digest(system: str) -> str:
    """A digest of all that `installed_documents` would give, made without parsing any of it."""
    files = built_in_scenarios(), all_files("tables"), installed_pieces(system)
    return sha256(to_json(files)).hexdigest()[:16]


@lru_cache(maxsize=8)
def tables_of(document: str) -> dict[str, Table]:
    return packing.unpack(document)


def as_document(scenario: Scenario) -> str:
    return scenario.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=16)
def scenario_of(document: str) -> Scenario:
    return Scenario.model_validate_json(document)


@lru_cache(maxsize=32)
def _converted(text: str, source: str) -> str:
    """The TOML as JSON, which is many times quicker to read."""
    return as_document(read_scenario(text, source))


@cache
def installed_pieces(system: str) -> dict[str, str]:
    pieces = built_in_pieces(system)
    return {PIECE + name: pieces.text(name) for name in pieces.names}
