"""Visiting every part of an adventure."""

from collections.abc import Iterator

from pydantic import BaseModel

from solo_gm.narration.wording import Passage


def children(part: BaseModel) -> Iterator[tuple[str, BaseModel]]:
    """The parts directly inside this one, each with its key as an author would write it."""
    for key, value in vars(part).items():
        if not value or isinstance(value, str):
            continue
        inside = [(key, value)]
        if isinstance(value, list):
            inside = [(f"{key}[{place}]", each) for place, each in enumerate(value, 1)]
        elif isinstance(value, dict):
            inside = [(f"{key}.{name}", each) for name, each in value.items()]
        for place, each in inside:
            if isinstance(each, BaseModel) and not isinstance(each, Passage):
                yield place, each


def parts(part: BaseModel, at: str = "") -> Iterator[tuple[str, BaseModel]]:
    """Every part inside this one, at any depth, each with its place."""
    for key, child in children(part):
        yield at + key, child
        yield from parts(child, f"{at}{key}.")


def conditions_of(part: BaseModel) -> list[tuple[str, str]]:
    """A part's conditions, each with the key that it is under."""
    fields = vars(part)
    keyed = [(key, fields.get(key) or []) for key in ("when", "surprise")]
    keyed += [("advantage", when) for when in fields.get("advantage", {}).values()]
    return [(key, text) for key, when in keyed for text in when]
