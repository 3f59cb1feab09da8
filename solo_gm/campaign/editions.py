"""The editions of the adventures, pieces and tables that a campaign has been played against.

The first edition is the documents that the campaign was made with. A later one is named by a digest
of the release's files, and is a document that says where each of its own documents is stored.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from solo_gm.campaign import documents as kinds
from solo_gm.campaign.strictness import exactly
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt
from solo_gm.datafiles.loading import parse
from solo_gm.engine.state import FIRST_EDITION, Adventure, Content, Edition
from solo_gm.journal.journal import GENERATED
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.scenario.generator.pieces import Pieces
from solo_gm.scenario.model import Scenario
from solo_gm.tables.table import Table

EDITION, REVISED = "editions/", "revised/"
CONTENTS = TypeAdapter(dict[str, str])  # from a document's name, to the name that it is stored by
_parsed = lru_cache(maxsize=128)(parse)


def content_of(documents: Mapping[str, str]) -> Content[Any]:
    """The content for a game that keeps to the documents that it was made with."""
    return Editions(documents).content


class Editions:
    def __init__(self, documents: Mapping[str, str]) -> None:
        self._made: dict[str, str] = {}  # the installed edition's documents, until they are saved
        self._made_for: str | None = None
        self._documents: Mapping[str, str] = ChainMap(self._made, documents)  # type: ignore[arg-type]
        self._setup = setup = exactly(kinds.SETUP, from_json(documents["setup"]))
        if setup.system not in RULEBOOKS:
            raise SoloGmError(
                f"This campaign is for the rulebook {excerpt(setup.system)}, which is not "
                "installed. Open it with the copy of solo-gm that made it."
            )
        rules = RULEBOOKS[setup.system]
        self.content = Content(setup, rules, self._own_tables, cache(self._edition), self._written)

    def _written(self, key: str) -> Scenario:
        return kinds.scenario_of(self._documents[GENERATED + key])

    def _own_tables(self, key: str) -> dict[str, Table]:
        return kinds.tables_of(self._documents.get(kinds.TABLE + key, "{}"))

    @cached_property
    def _first(self) -> dict[str, str]:
        wanted = (kinds.SCENARIO, kinds.PIECE, kinds.ROWS)
        return {name: name for name in self._documents if name.startswith(wanted)}

    def _contents(self, edition: str) -> dict[str, str]:
        first = edition == FIRST_EDITION
        return self._first if first else CONTENTS.validate_json(self._documents[EDITION + edition])

    def document_of(self, adventure: Adventure) -> str:
        """The name of the document that holds the adventure's text."""
        key = adventure.scenario
        return self._contents(adventure.edition).get(kinds.SCENARIO + key, GENERATED + key)

    def _edition(self, edition: str) -> Edition:
        own = _EditionDocuments(self._documents, self._contents(edition))
        tables = kinds.BUILT_IN_TABLES.validate_json(own.text(kinds.ROWS))
        return Edition(_Adventures(own), tables, _StoredPieces(self._setup.system, own))

    def installed(self) -> str:
        """The edition of the installed release. It reads all the release's files, once."""
        edition = kinds.release_digest(self._setup.system)
        if edition == self._setup.release:
            return FIRST_EDITION
        if EDITION + edition not in self._documents:
            self._made.update(self._documents_of(edition))
            self._made_for = edition
        return edition

    def _documents_of(self, edition: str) -> dict[str, str]:
        """The edition's contents, and its documents that differ from the first edition's."""
        setup, made = self._setup, {}
        # "begin again" goes back to the first adventure, so that stays even if it is withdrawn.
        first = kinds.SCENARIO + setup.scenario
        own = {kinds.SCENARIO + key for key in setup.own}
        contents = {name: name for name in self._first if name in (first, *own)}
        for name, text in kinds.installed_documents(setup.system).items():
            if name in own or self._documents.get(name) == text:
                contents[name] = name
            else:
                contents[name] = f"{REVISED}{sha256(text.encode()).hexdigest()[:16]}/{name}"
                made[contents[name]] = text
        return {**made, EDITION + edition: to_json(dict(sorted(contents.items()))).decode()}

    def unsaved(self, edition: str) -> dict[str, str]:
        """The documents that must be saved with a turn that names this edition."""
        return dict(self._made) if edition == self._made_for else {}

    def saved(self, edition: str) -> None:
        if edition == self._made_for:
            self._made.clear()


class _EditionDocuments:
    def __init__(self, documents: Mapping[str, str], stored_as: Mapping[str, str]) -> None:
        self._documents, self._stored_as = documents, stored_as

    def text(self, name: str) -> str:
        return self._documents[self._stored_as[name]]

    def under(self, prefix: str) -> list[str]:
        return sorted(n.removeprefix(prefix) for n in self._stored_as if n.startswith(prefix))


class _Adventures(Mapping[str, Scenario]):
    """An edition's adventures by id, each read when it is first needed."""

    def __init__(self, documents: _EditionDocuments) -> None:
        self._keys = documents.under(kinds.SCENARIO)
        self._read = cache(lambda key: kinds.scenario_of(documents.text(kinds.SCENARIO + key)))

    def __getitem__(self, key: str) -> Scenario:
        return self._read(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class _StoredPieces(Pieces):
    def __init__(self, system: str, documents: _EditionDocuments) -> None:
        super().__init__(system)
        self._documents = documents

    def _ids(self, folder: str) -> list[str]:
        return self._documents.under(f"{kinds.PIECE}{folder}/")

    def _read(self, *path: str) -> tuple[dict[str, object], str]:
        name = kinds.PIECE + "/".join(path)
        source = f"the campaign's copy of {name}"
        text, installed = self._documents.text(name), kinds.installed_pieces(self.system).get(name)
        return _parsed(installed if installed == text else text, source), source  # see `Shipped`
