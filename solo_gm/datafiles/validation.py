"""Putting pydantic's validation errors in an author's words, each with its place and its fix."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, RootModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from solo_gm.core.fuzzy import did_you_mean, nearest_name
from solo_gm.core.text import as_id, excerpt
from solo_gm.datafiles.problems import MOST_PROBLEMS, Problem, inside

_KEY_LIKENESS = 70  # per cent, for one key to be taken for a misspelling of another
# What newcomers call things, and the keys that each may stand for.
_OTHER_WORDS = {
    **dict.fromkeys(("description", "desc"), ("text", "look", "blurb")),
    **dict.fromkeys(("rooms", "places", "locations"), ("scenes",)),
    **dict.fromkeys(("monsters", "enemies"), ("foes",)),
    **dict.fromkeys(("if", "requires", "needs", "condition"), ("when",)),
    **dict.fromkeys(("actions", "choices"), ("deeds", "approaches")),
    **{"title": ("name",), "name": ("title", "do", "way"), "text": ("look", "greeting")},
    **{"to": ("go",), "go": ("to",), "goto": ("go", "to"), "direction": ("way",), "win": ("won",)},
    **{"give": ("take",), "reward": ("gain",), "cost": ("price",), "npcs": ("people",)},
    **{"type": ("kind",), "ending": ("end",), "pass": ("success",), "fail": ("failure",)},
}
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


class AlsoCalled:
    """Annotates a field with other words that an author may try for its key."""

    def __init__(self, *words: str) -> None:
        self.words = words


@dataclass(frozen=True)
class _Level:
    """One step on the way from the top of a file to an error."""

    place: str
    value: Any  # what the file has there
    wanted: Any  # the type that the model has there

    @property
    def fields(self) -> dict[str, FieldInfo]:
        return self.wanted.model_fields if _is_model(self.wanted) else {}

    @property
    def entries(self) -> dict[Any, Any]:
        """What the file has in this table or list, by key or by index."""
        if isinstance(self.value, list):
            return dict(enumerate(self.value))
        return self.value if isinstance(self.value, dict) else {}

    @property
    def required(self) -> list[str]:
        return [name for name, field in self.fields.items() if field.is_required()]


def explain(error: ValidationError, model: type[BaseModel], data: object, at: str) -> list[Problem]:
    """One problem for each error in `data`, which stands at the place `at` in its file."""
    top = _Level(at, data, _unwrapped(model))
    # One misspelt key makes two errors: the key that is there, and the one that is not.
    errors = sorted(error.errors(), key=lambda each: each["type"] == "missing")
    problems: dict[Problem, None] = {}
    misspelt: set[str] = set()
    for each in errors:
        levels = _levels_to(each, top)
        if heading := _misspelt_heading(levels):
            problems[heading] = None
        elif each["type"] == "extra_forbidden":
            text, meant = _unknown_key(str(each["loc"][-1]), levels[:-1])
            problems[Problem(levels[-1].place, text)] = None
            misspelt.add(meant)
        elif each["type"] != "missing":
            problems[Problem(levels[-1].place, _bad_value(each, levels[-1]))] = None
        elif levels[-1].place not in misspelt:
            problems[_missing_key(levels[-1])] = None
        if len(problems) > MOST_PROBLEMS:
            break
    return list(problems)


def _levels_to(error: ErrorDetails, top: _Level) -> list[_Level]:
    levels = [top]
    for step in error["loc"]:
        outer = levels[-1]
        if step == "[key]" or not (outer.entries or outer.fields):
            break  # one name may stand for a list of one, and is then no entry of it
        if field := outer.fields.get(str(step)):
            wanted = field.annotation
        else:
            wanted = next(reversed(get_args(outer.wanted)), None)  # of a list's or a dict's entries
        levels.append(
            _Level(inside(outer.place, step), outer.entries.get(step), _unwrapped(wanted))
        )
    return levels


def _is_model(wanted: Any) -> bool:
    return isinstance(wanted, type) and issubclass(wanted, BaseModel)


def _unwrapped(wanted: Any) -> Any:
    """The type without its constraints, its `| None` or its RootModel."""
    while get_origin(wanted) is Annotated or type(None) in get_args(wanted):
        wanted = get_args(wanted)[0]
    if _is_model(wanted) and issubclass(wanted, RootModel):
        return wanted.model_fields["root"].annotation
    return wanted


def _unknown_key(key: str, tables: list[_Level]) -> tuple[str, str]:
    """The message for a key that the last table cannot have, and the place likely meant."""
    *outer, table = tables
    free = [name for name in table.fields if name not in table.entries]
    meant = next((name for name in _keys_for(key.lower(), table) if name in free), None)
    home = next(
        (each for each in outer[::-1] if key in each.fields and key not in each.entries), None
    )
    if home and meant not in table.required:
        above = f"straight under [{home.place}]" if home.place else "above the first [heading]"
        text = f'"{key}" does not belong under this heading. Move it {above}.'
        return text, inside(home.place, key)
    # A table or a list may be written in several goes, so one that is there may still be meant.
    candidates = table.fields if isinstance(table.entries.get(key), dict | list) else free
    if meant := meant or nearest_name(key, candidates, _KEY_LIKENESS):
        return f'no such key. Did you mean "{meant}"?', inside(table.place, meant)
    return f"no such key. The keys here are: {', '.join(table.fields)}.", ""


def _keys_for(word: str, table: _Level) -> list[str]:
    """The keys that a word may stand for, in any table or in this one."""
    own = [
        name
        for name, field in table.fields.items()
        if any(isinstance(each, AlsoCalled) and word in each.words for each in field.metadata)
    ]
    return [*_OTHER_WORDS.get(word, ()), *own]


def _misspelt_heading(levels: list[_Level]) -> Problem | None:
    """Find a slip like [[scenes.wel.deeds]], which makes a second scene with no required key."""
    for outer, table in pairwise(levels):
        is_stray = table.entries and table.required and not _has_any(table.value, table.required)
        if is_stray and get_origin(outer.wanted) is dict:
            key = table.place.removeprefix(outer.place).removeprefix(".")
            whole = [name for name, each in outer.entries.items() if _has_any(each, table.required)]
            meant = nearest_name(key, whole, _KEY_LIKENESS)
            if meant and as_id(meant) != key:  # or else the other is the one at fault
                text = f'{excerpt(key)} has no heading of its own. Did you mean "{meant}"?'
                return Problem(table.place, text)
    return None


def _has_any(table: object, keys: list[str]) -> bool:
    return isinstance(table, dict) and any(key in table for key in keys)


def _missing_key(missing: _Level) -> Problem:
    if missing.fields:
        return Problem(missing.place, f"this is needed. Put [{missing.place}] above its keys.")
    return Problem(missing.place, "this key is needed. Add it.")


def _bad_value(error: ErrorDetails, level: _Level) -> str:
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "too_short" | "string_too_short" if context["min_length"] == 1:
            return "this cannot be empty. Fill it in."
        case "enum" | "literal_error" if isinstance(given, str) and "'" in context["expected"]:
            known = filter(None, re.findall(r"'([^']*)'", context["expected"]))
            return f"{excerpt(given)} is not known. {did_you_mean(given, known)}"
        case "enum" | "literal_error":
            unquoted = ", with no quotes" if isinstance(given, str) else ""
            return f"this should be {context['expected']}{unquoted}."
        case "string_pattern_mismatch" if context["pattern"].startswith("^[a-z0-9]"):
            fix = f' Write "{meant}".' if (meant := as_id(given)) else ""
            return f"{excerpt(given)} is not an id, which has only a-z, 0-9 and hyphens.{fix}"
        case "list_type" if isinstance(given, dict):
            return "this should be a list. Give its heading [[double brackets]], or write [{ }]."
        case "model_type" | "dict_type" if isinstance(given, list):
            return "this should be one table, not a list. Give its heading [single brackets]."
        case "model_type" if level.fields:
            keys = ", ".join(f"{name} = ..." for name in level.required or list(level.fields)[:1])
            return f"this should be written like {{ {keys} }}."
        case kind if kind in _WANTED:
            return f"this should be {_WANTED[kind].format_map(context)}."
    return error["msg"].removeprefix("Value error, ")
