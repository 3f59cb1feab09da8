"""Filling the <slots> of a piece, and prefixing its names so that pieces do not collide."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from solo_gm.core.text import capitalised_for_slot
from solo_gm.scenario.generator.pieces import Raw
from solo_gm.scenario.model import RUMOUR

_SLOT = re.compile(r"<([a-z][a-z0-9-]*(?::[a-z0-9-]+)?)>")
_PROSE = (
    "text",
    "again",
    "look",
    "greeting",
    "intro",
    "spared",
    "refusal",
    "detail",
    "told",
    "blurb",
    "rumour",
    "spared",
)
_NAMES = ("set", "draw", "clear", "take", "drop", "fight", "prowlers")
_CONDITIONS = ("when", "surprise", "advantage")


class UnfilledSlot(LookupError):
    """Raised for a slot that has no value."""

    pass


def _map_strings(
    part: Any, change: Callable[[str, tuple[str, ...]], str], keys: tuple[str, ...] = ()
) -> Any:
    """A copy of the part with every string changed. `change` also gets the keys leading to it."""
    if isinstance(part, str):
        return change(part, keys)
    if isinstance(part, dict):
        as_a_key = (*keys, "")
        return {change(k, as_a_key): _map_strings(v, change, (*keys, k)) for k, v in part.items()}
    if isinstance(part, list):
        return [_map_strings(each, change, keys) for each in part]
    return part


def slots_in(part: object) -> set[str]:
    return set(_SLOT.findall(repr(part)))


def fill(part: Any, slots: Mapping[str, str]) -> Any:
    """Fill a part's slots. It takes one pass, so a player's own text is never read as a slot."""

    def filled(text: str, keys: tuple[str, ...]) -> str:
        if "<" not in text:
            return text
        prose = bool(keys) and (keys[-1] in _PROSE or keys[-2:-1] in (("by",), ("proof",)))
        # What is remembered of a person carries on a sentence that starts "you".
        prose = prose and keys[-2:-1] != ("remember",)

        def value(slot: re.Match[str]) -> str:
            if slot[1] not in slots:
                raise UnfilledSlot(f"nothing fills the slot {slot[0]}")
            return capitalised_for_slot(slots[slot[1]], slot) if prose else slots[slot[1]]

        return _SLOT.sub(value, text)

    return _map_strings(part, filled)


def flags_in(part: Raw | list[Any]) -> set[str]:
    """The flags that a part sets or draws."""
    flags: set[str] = set()
    for key, value in part.items() if isinstance(part, dict) else enumerate(part):
        if key in ("set", "draw"):
            flags.update(as_list(value))
        elif isinstance(value, dict | list):
            flags |= flags_in(value)
    return flags - {RUMOUR}


def with_prefix(piece: Raw, prefix: str) -> Raw:
    """A copy of the piece with a prefix on each of its own flags, items and fights."""
    own = {*piece.get("fights", ()), *piece.get("items", ()), *flags_in(piece)}

    def renamed(text: str, keys: tuple[str, ...]) -> str:
        if (name := text.rpartition(" ")[2]) not in own:
            return text
        declared = keys in (("fights", ""), ("items", ""))
        tested = keys[-1] in _CONDITIONS or (keys[-2:-1] == ("advantage",) and keys[-1])
        if declared or tested or keys[-1] in _NAMES:
            return " ".join([*text.split(" ")[:-1], f"{prefix}-{name}"])
        return text

    apart: Raw = _map_strings(piece, renamed)
    return apart


def as_list(value: Any) -> list[Any]:
    """The value of a key that takes one thing or a list, as a list."""
    return list(value) if isinstance(value, list) else [value] if value else []
