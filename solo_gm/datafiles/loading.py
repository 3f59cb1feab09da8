"""Reading a TOML file into a model."""

import tomllib
from contextlib import suppress
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import rtoml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import PydanticUndefined

from solo_gm.datafiles import toml_text
from solo_gm.datafiles.problems import FileProblems, Problem
from solo_gm.datafiles.validation import explain

M = TypeVar("M", bound=BaseModel)


class Strict(BaseModel):
    """The base of every file's model. An unknown key is an error, so a misspelling is noticed."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Has empty defaults made afresh. Pydantic's deep copies took most of a file's reading."""
        for info in cls.model_fields.values():
            if info.default in ([], {}):
                # Not `list` itself, whose signature pydantic would parse at each use.
                info.default_factory = (lambda: []) if info.default == [] else (lambda: {})
                info.default = PydanticUndefined


class Shipped(str):
    """The text of a file that came with the program. It needs no guards, so it is read sooner."""


def shipped(file: Traversable) -> Shipped:
    return Shipped(file.read_text("utf-8"))


def built_in(package: str, prefix: str = "") -> dict[str, str]:
    """The text of each TOML file that ships in the package, by file name."""
    return toml_files(resources.files(package), prefix)


def toml_files(folder: Traversable, prefix: str = "") -> dict[str, str]:
    """The text of each TOML file whose name has the prefix, by name. The folder need not exist."""
    names = sorted(file.name for file in folder.iterdir()) if folder.is_dir() else []
    wanted = (name for name in names if name.startswith(prefix) and name.endswith(".toml"))
    return {name: shipped(folder / name) for name in wanted}


def parse(text: str, source: str) -> dict[str, Any]:
    """Read TOML. Raises FileProblems with the line, the cause and the fix of its first error."""
    # rtoml is seven times as quick, but it also takes TOML 1.1, and its errors say less.
    if isinstance(text, Shipped):
        with suppress(rtoml.TomlParsingError):
            return rtoml.loads(text)
    if toml_text.too_deep(text):
        limit = f"its keys or brackets are nested too deep. The most is {toml_text.MAX_DEPTH}."
        raise FileProblems(source, [limit])
    try:
        return tomllib.loads(text)
    except ValueError as error:
        line, message = toml_text.explain_syntax_error(text, error)
        raise FileProblems(source, [Problem("", message, line)]) from None


def validate(model: type[M], data: object, source: str, at: str = "", text: str = "") -> M:
    """Build the model. Raises FileProblems with all its errors, and their lines given `text`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise FileProblems(source, explain(error, model, data, at), text) from None
