"""Running the migrations on a campaign's states, turns and documents. The file is not changed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial

from pydantic_core import from_json, to_json

from solo_gm.campaign.migrations import to_2
from solo_gm.campaign.migrations.migration import Json, OldCampaign, Part
from solo_gm.journal.formats import FORMAT, take_version
from solo_gm.journal.records import with_version

MIGRATIONS = {2: to_2.MIGRATION}  # by the format that each leads to
_PRESENT = f'{{"version":{FORMAT},"content":'  # how a document of the present format starts


def _plain(name: str) -> str:
    """The document's name, without the revised/DIGEST/ of a later edition's copy."""
    return name.split("/", 2)[-1] if name.startswith("revised/") else name


def _is_toml(name: str) -> bool:
    return _plain(name).startswith("pieces/")


def versioned(name: str, text: str) -> str:
    """The document with its format, as it is stored."""
    content = to_json(text).decode() if _is_toml(name) else text
    return f"{_PRESENT}{content}}}"


def _opened(name: str, stored: str) -> tuple[int, Json]:
    """A stored document's format, and its content. In format 1 the content stood alone."""
    if _is_toml(name) and not stored.startswith("{"):
        return 1, stored
    data = from_json(stored)
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        return 1, data
    version = take_version(data)
    if data.keys() != {"content"}:
        raise ValueError(f"{name} has more or less than a version and its content")
    return version, data["content"]


class Upgrader(Mapping[str, str]):
    """Upgrades one campaign's data. As a mapping, it is the text of each upgraded document."""

    def __init__(self, stored: Mapping[str, str]) -> None:
        self._stored = stored
        self._text = lru_cache(maxsize=8)(self._upgraded_text)
        self._before = {
            number: OldCampaign(lru_cache(maxsize=8)(partial(self._look_up, number - 1)))
            for number in MIGRATIONS
        }

    def state(self, stored: bytes) -> Json:
        state = from_json(stored)
        self._upgrade("state", state, take_version(state))
        return state

    def state_as_text(self, stored: bytes) -> bytes:
        """The upgraded state as JSON text, which may still have its version."""
        return stored if stored.startswith(with_version(b"{")) else to_json(self.state(stored))

    def turn(self, turn: Json, version: int) -> None:
        self._upgrade("turn", turn, version)

    def retelling(self, retold: Json, version: int) -> None:
        self._upgrade("retelling", retold, version)

    def _upgrade(self, part: Part, data: Json, version: int, to: int = FORMAT) -> None:
        for number in range(version + 1, to + 1):
            try:
                MIGRATIONS[number].apply(part, data, self._before[number])
            except (LookupError, TypeError, AttributeError) as error:
                raise ValueError(f"the {part} is not of format {number - 1}") from error

    def content(self, name: str, to: int = FORMAT) -> Json:
        """A document as plain JSON, or as text if it is TOML."""
        return self._upgraded(name, self._stored[name], to)

    def _upgraded(self, name: str, stored: str, to: int = FORMAT) -> Json:
        version, content = _opened(name, stored)
        document = {"name": _plain(name), "content": content}
        self._upgrade("document", document, version, to)
        return document["content"]

    def _look_up(self, version: int, name: str) -> Json:
        with suppress(KeyError):
            return self.content(name, version)
        return None

    def _upgraded_text(self, name: str) -> str:
        stored = self._stored[name]
        if stored.startswith(_PRESENT) and stored.endswith("}") and not _is_toml(name):
            return stored[len(_PRESENT) : -1]  # whoever parses it will find any fault
        content = self._upgraded(name, stored)
        return str(content) if _is_toml(name) else to_json(content).decode()

    def __getitem__(self, name: str) -> str:
        return self._text(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
