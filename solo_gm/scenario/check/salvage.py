"""Reading as much of a faulty adventure as can be read, so that no problem hides another.

Keys that are misspelt or misplaced are put where they were meant to go. A value that cannot be
read is left blank, and remembered, so that nothing else is blamed for its absence.
"""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from solo_gm.core.fuzzy import nearest_name
from solo_gm.core.text import excerpt
from solo_gm.datafiles.loading import (
    MOST_PROBLEMS,
    M,
    Problem,
    as_id,
    explain,
    inside,
    keys_of,
    outwards,
)
from solo_gm.scenario.check.shapes import (
    adapter_of,
    all_keys,
    bare,
    blank_of,
    could_be,
    example_of,
    field_adapter,
    is_model,
)

Table = tuple[type[BaseModel], dict[str, Any], str]  # what it should be, what it is, and its place

_LIKE = 70  # how alike two keys must be, in 100, for one to be taken for the other
# What newcomers call things, and the keys that each may stand for.
_OTHER_WORDS = {
    **dict.fromkeys(("description", "desc"), ("text", "look", "blurb")),
    **dict.fromkeys(("rooms", "places", "locations"), ("scenes",)),
    **dict.fromkeys(("monsters", "enemies"), ("foes",)),
    **dict.fromkeys(("if", "requires", "needs", "condition"), ("when",)),
    **dict.fromkeys(("hp", "health"), ("stamina",)),
    **dict.fromkeys(("actions", "choices"), ("deeds", "approaches")),
    **{"title": ("name",), "name": ("title", "do", "way"), "text": ("look", "greeting")},
    **{"to": ("go",), "go": ("to",), "goto": ("go", "to"), "direction": ("way",), "win": ("won",)},
    **{"give": ("take",), "reward": ("gain",), "cost": ("price",), "npcs": ("people",)},
    **{"type": ("kind",), "ending": ("end",), "pass": ("success",), "fail": ("failure",)},
    **{"traits": ("powers",), "powers": ("traits",)},
}


class Salvage:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.blank: set[str] = set()  # places left blank
        self.damaged: set[str] = set()  # and all that hold them
        self.loose: set[str] = set()  # names in what could not be read
        self._origins: dict[str, str] = {}
        self._supplied: set[str] = set()  # headings
        self._astray: set[tuple[str, str]] = set()  # each key with no home, and its table

    def read(self, model: type[M], data: dict[str, Any], at: str = "") -> M:
        """This changes `data`."""
        try:
            return model.model_validate(data)
        except ValidationError:
            self._mend_keys(model, data, at, [])
            return self._part(model, data, at)

    def as_written(self, place: str) -> str:
        moved = next((each for each in outwards(place) if each in self._origins), None)
        return self._origins[moved] + place[len(moved) :] if moved else place

    def _report(self, place: str, text: str) -> None:
        self.problems.append(Problem(self.as_written(place), text))

    @property
    def _has_enough(self) -> bool:
        return len(self.problems) > MOST_PROBLEMS

    def _mend_keys(self, wanted: Any, value: Any, place: str, outer: list[Table]) -> None:
        wanted = bare(wanted)
        if is_model(wanted) and isinstance(value, dict):
            for key in [key for key in value if key not in wanted.model_fields]:
                self._rehome(key, (wanted, value, place), outer)
            outer, done = [(wanted, value, place), *outer], set[str]()
            # A table inside may hand a key up to this one.
            while keys := [key for key in value if key not in done]:
                done.update(keys)
                for key in keys:
                    field = wanted.model_fields[key]
                    self._mend_keys(field.annotation, value[key], inside(place, key), outer)
        elif get_origin(wanted) is dict and isinstance(value, dict):
            if is_model(entry := get_args(wanted)[1]):
                self._join_strays(entry, value, place)
            for key, each in value.items():
                self._mend_keys(entry, each, inside(place, key), outer)
        elif get_origin(wanted) is list and isinstance(value, list):
            for at, each in enumerate(value):
                self._mend_keys(get_args(wanted)[0], each, inside(place, at), outer)

    def _rehome(self, key: str, here: Table, outer: list[Table]) -> None:
        model, table, place = here
        value, old, fields = table.pop(key), inside(place, key), model.model_fields
        if self._has_enough:
            return
        free = [name for name in fields if name not in table or _both_hold(table[name], value)]
        meant = next((name for name in _OTHER_WORDS.get(key.lower(), ()) if name in free), None)
        home = next((t for t in outer if key in t[0].model_fields and key not in t[1]), None)
        if home and not could_be(home[0], key, value):
            home = None
        if home and not (meant and fields[meant].is_required()):
            above = f"straight under [{home[2]}]" if home[2] else "above the first [heading]"
            self._report(old, f'"{key}" does not belong under this heading. Move it {above}.')
            self._move(value, old, home[1], key, home[2])
        elif meant := meant or nearest_name(key, fields if _has_parts(value) else free, _LIKE):
            self._report(old, f'no such key. Did you mean "{meant}"?')
            self._move(value, old, table, meant, place)
        elif heading := self._heading_for(key, here):
            if heading not in table:
                self._report(
                    old, f"its heading is missing. Put [{inside(place, heading)}] above it."
                )
                self._supplied.add(inside(place, heading))
            self._move(value, old, table.setdefault(heading, {}), key, inside(place, heading))
        else:
            elsewhere = key in all_keys((outer or [here])[-1][0])
            fault = f'"{key}" does not belong under this heading' if elsewhere else "no such key"
            self._report(old, f"{fault}. The keys here are: {', '.join(fields)}.")
            self._astray.add((key, place))
            self._give_up(old, value)

    def _heading_for(self, key: str, here: Table) -> str | None:
        """A table that is needed, was not written, and would hold this key."""
        model, table, place = here
        for name, field in model.model_fields.items():
            lacking = name not in table or inside(place, name) in self._supplied
            keys = field.annotation.model_fields if is_model(field.annotation) else {}
            if lacking and field.is_required() and key in keys:
                return name
        return None

    def _join_strays(self, model: type[BaseModel], tables: dict[str, Any], place: str) -> None:
        """A slip in [[scenes.wel.deeds]] makes a second scene, with nothing else in it."""
        needed = {name for name, field in model.model_fields.items() if field.is_required()}
        strays = {
            key: None
            for key, table in tables.items()
            if needed and isinstance(table, dict) and table and not needed & table.keys()
        }
        whole = [k for k, table in tables.items() if k not in strays and isinstance(table, dict)]
        for key in list(strays)[:MOST_PROBLEMS]:
            only_parts = all(map(_has_parts, tables[key].values()))
            if only_parts and not self._has_enough and (meant := nearest_name(key, whole, _LIKE)):
                old = inside(place, key)
                if as_id(meant) != key:  # or else the other is the one at fault
                    text = f'{excerpt(key)} has no heading of its own. Did you mean "{meant}"?'
                    self._report(old, text)
                self._move(tables.pop(key), old, tables, meant, place)

    def _move(self, value: Any, old: str, table: dict[str, Any], key: str, place: str) -> None:
        new = inside(place, key)
        if key not in table:
            table[key], self._origins[new] = value, self.as_written(old)
        elif not _both_hold(table[key], value):
            self._astray.update((name, place) for name in (value if type(value) is dict else ()))
            self._give_up(old, value)
        elif isinstance(value, dict):
            for name, each in value.items():
                self._move(each, inside(old, name), table[key], name, new)
        else:
            for at, each in enumerate(value):
                self._origins[inside(new, len(table[key]))] = self.as_written(inside(old, at))
                table[key].append(each)

    def _give_up(self, place: str, value: object) -> None:
        self.blank.add(place)
        self.damaged.update(outwards(place))
        self.loose.update(map(as_id, _strings(value)))

    def _part(self, model: type[M], table: dict[str, Any], place: str) -> M:
        values = {}
        for name, field in model.model_fields.items():
            at = inside(place, name)
            if name in table:
                values[name] = self._value(model, name, table[name], at)
            elif field.is_required():
                if not any((name, each) in self._astray for each in outwards(place)):
                    self._report(at, "this key is needed. Add it.")
                self._give_up(at, None)
                values[name] = blank_of(field.annotation)
        if not any(inside(place, name) in self.blank for name in values):
            try:
                return model.model_validate(values)
            except ValidationError as error:
                for each in (each for each in error.errors() if not each["loc"]):
                    self._report(place, explain(each, place).text)
        return model.model_construct(**values)

    def _value(self, model: type[BaseModel], name: str, value: Any, place: str) -> Any:
        wanted = bare(model.model_fields[name].annotation)
        kind, arguments = get_origin(wanted), get_args(wanted)
        if is_model(wanted):
            return self._entry(wanted, value, place)
        if kind is list and is_model(arguments[0]) and isinstance(value, list) and value:
            return [self._entry(arguments[0], v, inside(place, at)) for at, v in enumerate(value)]
        if kind is dict and isinstance(value, dict):
            return {
                self._key(arguments[0], key, place): self._entry(
                    arguments[1], each, inside(place, key)
                )
                for key, each in value.items()
            }
        return self._leaf(field_adapter(model, name), wanted, value, place)

    def _key(self, wanted: Any, key: str, place: str) -> str:
        read = self._leaf(adapter_of(wanted), str, key, inside(place, key)) or as_id(key) or key
        if read != key:
            self._origins[inside(place, read)] = self.as_written(inside(place, key))
        return str(read)

    def _entry(self, wanted: Any, value: Any, place: str) -> Any:
        if not (is_model(wanted) and isinstance(value, dict)):
            return self._leaf(adapter_of(wanted), wanted, value, place)
        try:
            return wanted.model_validate(value)
        except ValidationError:
            return self._part(wanted, value, place)

    def _leaf(self, adapter: TypeAdapter[Any], wanted: Any, value: Any, place: str) -> Any:
        try:
            return adapter.validate_python(value)
        except ValidationError as error:
            for each in [] if self._has_enough else error.errors():
                # One name may stand for a list of one, and is then no entry of it.
                problem = explain(each, place, keys_of(wanted) if each["loc"] else ())
                text = problem.text
                if isinstance(value, str) and (shape := example_of(wanted)):
                    text = f"this should be written like {shape}."
                self._report(place if isinstance(value, str) else problem.place, text)
        self._give_up(place, value)
        return blank_of(wanted)


def _both_hold(one: object, other: object) -> bool:
    return type(one) is type(other) and _has_parts(one)


def _has_parts(value: object) -> bool:
    return isinstance(value, list | dict)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(each)
