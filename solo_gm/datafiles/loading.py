"""Reading a TOML file into a model, with errors that say where the trouble is."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import resources
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from solo_gm.core.errors import SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import excerpt, one_line, slug
from solo_gm.datafiles import toml_text

M = TypeVar("M", bound=BaseModel)

MOST_PROBLEMS = 200  # told of one file
_MOST_REREAD = 4_000_000  # characters, in looking past one slip for the next
_LONGEST_PLACE = 200

_WANTED = {
    "string_type": "text, in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "finite_number": "a whole number",
    "list_type": "a list, between [ and ]",
    "tuple_type": "a list, between [ and ]",
    "dict_type": "a table, like {{ key = value }}",
    "model_type": "a table, like {{ key = value }}",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "string_too_long": "at most {max_length} characters long",
    "too_long": "no longer than {max_length}",
}


class Strict(BaseModel):
    """A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


@dataclass(frozen=True)
class Problem:
    place: str  # such as scenes.well.exits[1].to
    text: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.place[:_LONGEST_PLACE]}: {self.text}" if self.place else self.text


class FileProblems(SoloGmError):
    def __init__(self, source: str, problems: Iterable[str | Problem], text: str = "") -> None:
        """Given the file's text, it finds the line of each problem."""
        found = [Problem("", each) if isinstance(each, str) else each for each in problems]
        self.found = found[:MOST_PROBLEMS]
        if text and any(each.place for each in self.found):
            lines = toml_text.key_lines(text)
            self.found = [_located(each, lines) for each in self.found]
            self.found.sort(key=lambda each: each.line)
        self.problems = [
            one_line(f"{source}:{each.line}: {each}" if each.line else f"{source}: {each}")
            for each in self.found
        ]
        if len(found) > MOST_PROBLEMS:
            self.problems.append(one_line(f"{source}: there are more. Mend these, and try again."))
        super().__init__("\n".join(self.problems))


def _located(problem: Problem, lines: dict[str, int]) -> Problem:
    """A key that is missing is placed at its table, or at the top."""
    line = next((lines[each] for each in outwards(problem.place) if each in lines), 1)
    return replace(problem, line=problem.line or line)


def outwards(place: str) -> Iterator[str]:
    """The place, and then each that holds it."""
    while place:
        yield place
        place = place[: max(0, place.rfind("."), place.rfind("["))]


def inside(place: str, step: str | int) -> str:
    """Entries in a list are counted from 1, as an author would."""
    return f"{place}[{step + 1}]" if isinstance(step, int) else f"{place}.{step}".removeprefix(".")


def built_in(package: str) -> dict[str, str]:
    """The text of each TOML file that ships in the package, by file name."""
    files = sorted(resources.files(package).iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text("utf-8") for file in files if file.name.endswith(".toml")}


def parse(text: str, source: str) -> dict[str, object]:
    data, _, slips = parse_as_meant(text, source)
    if slips:
        raise FileProblems(source, slips)
    return data


def parse_as_meant(text: str, source: str) -> tuple[dict[str, Any], str, list[Problem]]:
    """Reads on past each slip whose mend is plain. Gives the data, the mended text, the slips."""
    slips: list[Problem] = []
    while True:
        if toml_text.too_deep(text):
            limit = f"its keys or brackets are nested too deep. The most is {toml_text.MAX_DEPTH}."
            raise FileProblems(source, [*slips, limit])
        try:
            return tomllib.loads(text), text, slips
        except ValueError as error:
            slip = toml_text.slip(text, error)
        if any(slip.line == each.line for each in slips):  # so the mend was no good
            raise FileProblems(source, slips)
        slips.append(Problem("", slip.text, slip.line))
        if not slip.mended or len(slips) > min(MOST_PROBLEMS, _MOST_REREAD // len(text)):
            raise FileProblems(source, slips)
        text = slip.mended


def validate(model: type[M], data: object, source: str, at: str = "") -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        keys, errors = keys_of(model), error.errors()[: MOST_PROBLEMS + 1]
        raise FileProblems(source, [explain(each, at, keys) for each in errors]) from None


def keys_of(annotation: object, seen: frozenset[object] = frozenset()) -> set[str]:
    """Every key that has a place somewhere inside."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation in seen:
            return set()
        fields, seen = annotation.model_fields, seen | {annotation}
        return set(fields).union(*(keys_of(field.annotation, seen) for field in fields.values()))
    return set().union(*(keys_of(each, seen) for each in get_args(annotation)))


def explain(error: ErrorDetails, at: str, keys: Collection[str] = ()) -> Problem:
    place, given, context = at, error["input"], error.get("ctx", {})
    for step in error["loc"]:
        place = place if step == "[key]" else inside(place, step)
    match error["type"]:
        case "extra_forbidden" if (key := str(error["loc"][-1])) in keys:
            text = f'"{key}" does not belong here. Check the [heading] above it.'
        case "extra_forbidden":
            text = f"no such key. {did_you_mean(str(error['loc'][-1]), keys)}"
        case "missing":
            text = "this key is needed. Add it."
        case "too_short" | "string_too_short" if context["min_length"] == 1:
            text = "this cannot be empty. Fill it in."
        case "enum" | "literal_error" if isinstance(given, str) and "'" in context["expected"]:
            known = re.findall(r"'([^']*)'", context["expected"])
            text = (
                f"{excerpt(given)} is not known. {did_you_mean(given, list(filter(None, known)))}"
            )
        case "enum" | "literal_error":
            unquoted = ", with no quotes" * isinstance(given, str)
            text = f"this should be {context['expected']}{unquoted}."
        case "string_pattern_mismatch" if context["pattern"].startswith("^[a-z0-9]"):
            mend = f' Write "{meant}".' if (meant := as_id(given)) else ""
            text = f"{excerpt(given)} is not an id, which has only a-z, 0-9 and hyphens.{mend}"
        case "list_type" if isinstance(given, dict):
            text = "this should be a list. Give its heading [[double brackets]], or write [{ }]."
        case "model_type" | "dict_type" if isinstance(given, list):
            text = "this should be one table, not a list. Give its heading [single brackets]."
        case kind if kind in _WANTED:
            text = f"this should be {_WANTED[kind].format_map(context)}."
        case _:
            text = error["msg"].removeprefix("Value error, ")
    return Problem(place, text)


def as_id(name: str) -> str:
    """The nearest that a name can come to an id. It may be empty."""
    plain = normalize("NFKD", re.sub("['\u2019]", "", name[:200])).encode("ascii", "ignore")
    return slug(plain.decode())[:60].rstrip("-")
