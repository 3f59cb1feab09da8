"""The campaign's own copies of its setup, adventures, pieces and tables: no edit can break it."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from solo_gm.campaign.strictness import exactly
from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, slug
from solo_gm.datafiles.loading import parse
from solo_gm.engine.state import Content, Setup
from solo_gm.rulebooks.registry import ABOUT, LEXICONS, RULEBOOKS
from solo_gm.scenario.generator.pieces import Pieces, built_in_pieces, shape_of
from solo_gm.scenario.model import Scenario
from solo_gm.scenario.reader import built_in_scenarios, read_checked, read_file, read_scenario
from solo_gm.tables.table import Table, built_in_rows

_SETUP = TypeAdapter(Setup)
_TABLES = TypeAdapter(dict[str, list[str]])
_OWN_TABLES = TypeAdapter(dict[str, Table])
_SCENARIO, _PIECE, TABLE = "scenarios/", "pieces/", "own-tables/"
_parsed = lru_cache(maxsize=128)(parse)


def gather_scenarios(system: str, wanted: str | None) -> tuple[str, dict[str, str]]:
    """The id of the adventure to begin with, and the text of all that the campaign may play."""
    texts = built_in_scenarios()
    first = slug(wanted) if wanted else ABOUT[system].first_adventure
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
        **{_SCENARIO + key: _converted(text, key) for key, text in scenarios.items()},
        **_built_in_pieces(setup.system),
    }


def content_of(documents: Mapping[str, str]) -> Content[Any]:
    setup = exactly(_SETUP, from_json(documents["setup"]))
    names = list(documents)
    scenarios = _Adventures(documents, _under(_SCENARIO, names))
    tables = _TABLES.validate_json(documents["tables"])
    pieces = _OwnPieces(setup.system, documents, names)

    def own_tables(key: str) -> dict[str, Table]:
        return _tables_of(documents.get(TABLE + key, "{}"))

    return Content(setup, RULEBOOKS[setup.system], scenarios, tables, pieces, own_tables)


def tables_document(tables: dict[str, Table]) -> str:
    return _OWN_TABLES.dump_json(tables, exclude_defaults=True).decode()


@lru_cache(maxsize=8)
def _tables_of(document: str) -> dict[str, Table]:
    return _OWN_TABLES.validate_json(document)


def as_document(scenario: Scenario) -> str:
    return scenario.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=16)
def scenario_of(document: str) -> Scenario:
    return Scenario.model_validate_json(document)


@lru_cache(maxsize=32)
def _converted(text: str, source: str) -> str:
    """To JSON, which is many times quicker to read than TOML."""
    return as_document(read_scenario(text, source))


@cache
def _built_in_pieces(system: str) -> dict[str, str]:
    pieces, root = built_in_pieces(system), resources.files("solo_gm.oracles.pieces") / system
    plots = [f"plots/{key}" for key in pieces.plots]
    names = ["lore", *plots, *(f"countries/{key}" for key in pieces.countries)]
    return {_PIECE + name: (root / f"{name}.toml").read_text("utf-8") for name in names}


def _under(prefix: str, names: list[str]) -> list[str]:
    return sorted(name.removeprefix(prefix) for name in names if name.startswith(prefix))


class _Adventures(Mapping[str, Scenario]):
    """Each is read when it is first needed."""

    def __init__(self, documents: Mapping[str, str], keys: list[str]) -> None:
        self._keys = keys
        self._read = cache(lambda key: scenario_of(documents[_SCENARIO + key]))

    def __getitem__(self, key: str) -> Scenario:
        if key not in self._keys:
            raise KeyError(key)
        return self._read(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class _OwnPieces(Pieces):
    """The pieces as they were when the campaign was made. Jobs are drawn from these."""

    def __init__(self, system: str, documents: Mapping[str, str], names: list[str]) -> None:
        super().__init__(system)
        self._documents, self._names = documents, names

    def _ids(self, folder: str) -> list[str]:
        return _under(f"{_PIECE}{folder}/", self._names)

    def _read(self, *path: str) -> tuple[dict[str, object], str]:
        name = _PIECE + "/".join(path)
        source = f"the campaign's copy of {name}"
        return _parsed(self._documents[name], source), source
