"""What a campaign may be called. It may be copied to any system, so the rules of all apply."""

import re
import unicodedata

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import excerpt
from solo_gm.datafiles.file_names import is_reserved

LONGEST = 60
_MOST_BYTES = 200  # a file's name has 255, and some go on suffixes
_FORBIDDEN = '<>:"/\\|?*'  # on Windows
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling, and of emoji
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def folded(name: str) -> str:
    """A key that is equal for names that differ only in case, apostrophes or accents' encoding."""
    decomposed = unicodedata.normalize("NFD", name.replace("\u2019", "'"))
    return unicodedata.normalize("NFD", decomposed.casefold())


def checked(typed: str) -> str:
    """The name for a new campaign, with its accents composed and no space at either end."""
    name = unicodedata.normalize("NFC", typed).strip()
    if fault := _fault(name):
        raise SoloGmError(f"{excerpt(typed)} cannot name a campaign. {fault}")
    check_not_reserved(name)
    return name


def _fault(name: str) -> str:
    if not name.strip(_JOINERS):
        return "Give it a name, such as: tale"
    if any(unicodedata.category(c) in _UNPRINTABLE and c not in _JOINERS for c in name):
        return "Leave out the characters that cannot be printed."
    if re.search(r"[/\\]", name):
        return "Leave out the slash, or give a path that ends in .sqlite."
    if found := next((c for c in name if c in _FORBIDDEN), None):
        return f"Leave out the {found}, which Windows allows in no file's name."
    if name[0] in ".-":
        return "Do not start it with a dot or a hyphen."
    if len(name) > LONGEST or len(name.encode()) > _MOST_BYTES:
        return f"Make it shorter: {LONGEST} letters at most."
    return ""


def check_not_reserved(name: str) -> None:
    if is_reserved(name):
        raise SoloGmError(
            f"{excerpt(name)} cannot name a campaign: Windows reserves it. Add a word to it."
        )
