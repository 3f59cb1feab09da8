"""Making sure that stored data has just the keys that the code has: none dropped, none made up."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from solo_gm.core.events import EVENT_TYPES, Facts
from solo_gm.core.text import excerpt
from solo_gm.journal.errors import Unreadable

T = TypeVar("T")


def exactly(adapter: TypeAdapter[T], stored: Any) -> T:
    """Validates plain JSON. Unlike pydantic, it neither ignores a key nor fills in a default."""
    try:
        value = adapter.validate_python(stored)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = ".".join(map(str, error["loc"]))
        raise _wrong(path, "is missing" if error["type"] == "missing" else "is not valid") from None
    if (written := adapter.dump_python(value, mode="json")) != stored:
        raise next(_differences("", stored, written))
    return value


def _differences(path: str, stored: Any, written: Any) -> Iterator[Unreadable]:
    if isinstance(stored, dict) and isinstance(written, dict):
        yield from _odd_keys(path, stored, written)
        for key in stored:
            yield from _differences(f"{path}.{key}", stored[key], written[key])
    elif isinstance(stored, list) and isinstance(written, list) and len(stored) == len(written):
        for at, pair in enumerate(zip(stored, written, strict=True)):
            yield from _differences(f"{path}.{at}", *pair)
    elif stored != written:
        yield _wrong(path, "is not valid")


def _odd_keys(path: str, stored: Facts, known: Facts) -> Iterator[Unreadable]:
    yield from (_wrong(f"{path}.{key}", "is unknown") for key in stored if key not in known)
    yield from (_wrong(f"{path}.{key}", "is missing") for key in known if key not in stored)


def _wrong(path: str, fault: str) -> Unreadable:
    return Unreadable(why=f"{excerpt(path.removeprefix('.'), 100)} {fault}")


def check_events(events: Any) -> None:
    """Checks the events' types and keys. A validator for each would slow the start."""
    for event in events if isinstance(events, list) else [None]:
        if not isinstance(event, dict) or not isinstance(kind := event.get("type"), str):
            raise Unreadable
        own = {key: value for key, value in event.items() if key != "type"}
        # Each rulebook may have its own class for one type.
        faults = [next(_misfits(kind, own, each), None) for each in EVENT_TYPES.get(kind, ())]
        if all(faults):
            raise next(filter(None, faults), _wrong(kind, "is an unknown event"))


def _misfits(path: str, stored: Any, record: type) -> Iterator[Unreadable]:
    if isinstance(stored, list):
        for each in stored:
            yield from _misfits(path, each, record)
    elif isinstance(stored, dict):
        known = _fields(record)
        if stored.keys() != known.keys():
            yield from _odd_keys(path, stored, known)
        for key, inner in known.items():
            if inner:
                yield from _misfits(f"{path}.{key}", stored[key], inner)


@cache
def _fields(record: type) -> dict[str, type | None]:
    """Each field, with the dataclass that it holds, alone or in a list, if any."""
    hints = get_type_hints(record)
    return {each.name: _record_in(hints[each.name]) for each in fields(record)}


def _record_in(hint: Any) -> type | None:
    if isinstance(hint, type) and is_dataclass(hint):
        return hint
    if getattr(hint, "__origin__", None) is dict:
        return None
    return next(filter(None, map(_record_in, get_args(hint))), None)
