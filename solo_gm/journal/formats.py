"""The version that the file, and each thing stored in it, carries."""

from typing import Any

from solo_gm.core.errors import SoloGmError

FORMAT = 2  # docs/architecture.md says when and how to raise it


class NewerFormat(SoloGmError):
    def __init__(self) -> None:
        super().__init__("Part of this campaign comes from a newer solo-gm. Upgrade to open it.")


def take_version(stored: Any) -> int:
    """Removes the version from a stored JSON object, and returns it. Format 1 wrote none."""
    if not isinstance(stored, dict):
        raise ValueError("not a JSON object")
    version = stored.pop("version", 1)
    if type(version) is not int or version < 1:
        raise ValueError("not a version")
    if version > FORMAT:
        raise NewerFormat
    return version
