"""Reading a TOML file into a model, with errors that say where the trouble is."""

import tomllib
from collections.abc import Iterable
from importlib import resources
from typing import TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import did_you_mean, one_line

M = TypeVar("M", bound=BaseModel)


class Strict(BaseModel):
    """A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Faulty(SoloGmError):
    def __init__(self, source: str, problems: Iterable[str]) -> None:
        self.problems = [one_line(f"{source}: {problem}") for problem in problems]
        super().__init__("\n".join(self.problems))


def built_in(package: str) -> dict[str, str]:
    """The text of each TOML file that ships in the package, by file name."""
    files = sorted(resources.files(package).iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text("utf-8") for file in files if file.name.endswith(".toml")}


def parse(text: str, source: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Faulty(source, [f"this is not valid TOML: {error}"]) from None
    except RecursionError:
        raise Faulty(source, ["its brackets are nested too deep to read."]) from None


def validate(model: type[M], data: object, source: str, at: str = "") -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        keys = _keys(model, set())
        raise Faulty(source, [_explain(each, keys, at) for each in error.errors()]) from None


def _keys(annotation: object, seen: set[object]) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation in seen:
            return set()
        seen.add(annotation)
        fields = annotation.model_fields
        return set(fields).union(*(_keys(field.annotation, seen) for field in fields.values()))
    return set().union(*(_keys(each, seen) for each in get_args(annotation)))


def _explain(error: ErrorDetails, keys: set[str], at: str) -> str:
    steps = [f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in error["loc"]]
    place = (at + "".join(steps)).lstrip(".")
    match error["type"]:
        case "extra_forbidden" if (key := str(error["loc"][-1])) in keys:
            return f'{place}: "{key}" does not belong here. Check the [heading] above it.'
        case "extra_forbidden":
            return f"{place}: no such key. {did_you_mean(str(error['loc'][-1]), keys)}"
        case "missing":
            return f"{place}: this key is needed. Add it."
        case _:
            return f"{place}: {error['msg'].removeprefix('Value error, ')}".lstrip(": ")
