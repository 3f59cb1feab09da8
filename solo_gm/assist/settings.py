"""Which model the player has turned on. It is kept in their home folder, never in a campaign.

No message here quotes what was typed or stored, since a key may have been put there by mistake.
"""

import os
import re
import tomllib
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import tomli_w
from pydantic import Field

from solo_gm.campaign.home import home
from solo_gm.core.errors import SoloGmError
from solo_gm.datafiles import atomic
from solo_gm.datafiles.loading import Strict

MAX_BYTES = 10_000  # of the file
LONGEST_WAIT = 600
_REVEALING_LENGTH = 12  # so many characters of a key give it away
_SHORTEST_KEY = 8  # a shorter one could be part of any word
_NEARBY = (".local", ".lan", ".internal", ".home.arpa")
_NO_ADDRESS = "That is not a server's address. Give one like http://localhost:11434/v1"
_BY_NAME = "Put the key in an environment variable, and give the variable's name with --key-env."


class Settings(Strict):
    url: str
    model: str
    key_env: str = ""
    timeout: Annotated[float, Field(gt=0, le=LONGEST_WAIT)] = 30  # seconds, for a whole reply
    voice: bool = True  # it words people's answers, the outcomes of plans and the player's scenes
    retell: bool = False  # it also rewords the adventure's own prose

    @property
    def server(self) -> str:
        """The host and port, for messages. The path is left out: it may hold a token."""
        return urlsplit(self.url).netloc

    @property
    def is_nearby(self) -> bool:
        return _is_nearby(urlsplit(self.url).hostname or "")

    @property
    def key(self) -> str:
        return os.environ.get(self.key_env, "").strip() if self.key_env else ""

    def gives_key_away(self, text: str) -> bool:
        """Whether the text holds the key, or enough of it to matter."""
        key, text = self.key.casefold(), text.casefold()
        if len(key) < _SHORTEST_KEY:
            return bool(key) and key in re.findall(r"[\w-]+", text)
        starts = range(max(1, len(key) - _REVEALING_LENGTH + 1))
        return any(key[at : at + _REVEALING_LENGTH] in text for at in starts)

    def holds_a_real_key(self, text: str) -> bool:
        """Whether the text holds the key, unless it is a dummy like "ollama"."""
        return len(self.key) >= _SHORTEST_KEY and self.key in text

    def checked(self) -> "Settings":
        """A copy with the address in full. Raises if it cannot work or could leak the key."""
        tidy = self.model_copy(update={"url": _address(self.url), "model": self.model.strip()})
        if not re.fullmatch(r"[ -~]{1,200}", tidy.model):
            raise SoloGmError("Give the model's name as the server lists it, such as llama3.2")
        if not self.key_env:
            return tidy
        if not self.key:
            raise SoloGmError(f"The variable named by --key-env is not set. {_BY_NAME}")
        if not re.fullmatch(r"[!-~]+", self.key):
            raise SoloGmError("The key has a space or an odd character in it. Set it afresh.")
        if self.holds_a_real_key(f"{self.url} {self.model}"):
            raise SoloGmError("The key is in the address or the model's name. Leave it out there.")
        if tidy.url.startswith("http:") and not tidy.is_nearby:
            raise SoloGmError("The key would cross the internet unencrypted. Use an https address.")
        return tidy


def _address(typed: str) -> str:
    """Complete a pasted address that lacks its scheme or path, or has the whole endpoint."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise SoloGmError(_NO_ADDRESS) from None
    if "@" in typed or parts.query or parts.fragment:
        raise SoloGmError(f"The address may not have a password or a ? part. {_BY_NAME}")
    if not host or parts.scheme not in ("", "http", "https"):
        raise SoloGmError(_NO_ADDRESS)
    if not re.fullmatch(r"[!-~]{1,2000}", typed):
        raise SoloGmError(_NO_ADDRESS)
    scheme = parts.scheme or ("http" if _is_nearby(host) else "https")
    route = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path[1:] else "/v1"
    return f"{scheme}://{parts.netloc}{route}"


def _is_nearby(host: str) -> bool:
    """Whether the host is this machine, or on its local network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_NEARBY)


def path() -> Path:
    return home() / "ai.toml"


def load() -> Settings | None:
    """Read the saved settings, or return None if no model is on."""
    if not os.path.lexists(path()):
        return None
    try:
        with path().open(encoding="utf-8-sig") as file:
            if len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise ValueError
        stored = tomllib.loads(text)
        # A file from before there were voices: if it let the model write nothing, that stands.
        settings = Settings.model_validate({"voice": stored.get("retell", True), **stored})
    except (OSError, ValueError, RecursionError):
        raise SoloGmError(
            f"{path()} cannot be read as settings. Run solo-gm ai on again, or solo-gm ai off."
        ) from None
    return settings.checked()


def save(settings: Settings) -> None:
    home().mkdir(parents=True, exist_ok=True)
    atomic.write(path().resolve(), tomli_w.dumps(settings.model_dump()), overwrite=True)


def require(package: str) -> None:
    """Raise if a package of the ai extra is missing, without importing it.

    The advice is to install from the folder, since the name solo-gm on PyPI is not ours.
    """
    if find_spec(package) is None:
        raise SoloGmError(
            "This needs the ai extra. In solo-gm's own folder, install it as you did before, but "
            'with ".[ai]" for the dot: pip install ".[ai]"'
        )
