"""The shape of stored data, by path and free of class names; and how two shapes differ.

A shape maps each path, such as state.fable.game.party.heroes[].luck, to what may be there:

    is        its types, and any values that it is limited to, in quotes
    default   for a key that a document may leave out; a key without one is required
    maximum, maxLength, pattern and the like, as in JSON Schema

In a path, [] is each entry of a list, {} each value of a mapping, and {key} each of its keys.
"""

import json
import re

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_LIMITS = (*_CEILINGS, *_FLOORS, "pattern")


class _WithMadeDefaults(GenerateJsonSchema):
    """Gives the defaults that a factory makes, too."""

    def default_schema(self, schema):
        made = {"default": schema["default_factory"]()} if "default_factory" in schema else {}
        return super().default_schema(schema | made)


def written_whole(path, kind):
    """The shape of a type that is stored with every key."""
    schema = TypeAdapter(kind).json_schema(mode="serialization")
    return _described(path, schema, defaults=False)


def written_sparsely(path, kind):
    """The shape of a type that is stored without the keys that hold their defaults."""
    schema = TypeAdapter(kind).json_schema(schema_generator=_WithMadeDefaults)
    return _described(path, schema, defaults=True)


def ids(path, names):
    return {path: {"is": sorted({f"'{name}'" for name in names})}}


def _described(root, schema, defaults):
    shape = {}

    def walk(path, node, within):
        entry = shape.setdefault(path, {"is": []})
        node = {} if node is True else node
        entry |= {limit: node[limit] for limit in _LIMITS if limit in node}
        if reference := node.get("$ref"):
            if reference in within:
                entry["is"] = sorted({*entry["is"], f"as {within[reference]}"})
            else:
                walk(path, schema["$defs"][reference.split("/")[-1]], within | {reference: path})
        elif alternatives := node.get("anyOf") or node.get("oneOf"):
            for each in alternatives:
                walk(path, each, within)
        else:
            values = [node["const"]] if "const" in node else node.get("enum", [])
            kinds = [f"'{value}'" for value in values] or [node.get("type", "anything")]
            entry["is"] = sorted({*entry["is"], *kinds})
            for step, inner in _parts(node):
                walk(path + step, inner, within)
            for key, inner in node.get("properties", {}).items():
                if defaults and key not in node.get("required", ()):
                    shape[f"{path}.{key}"]["default"] = inner.get("default")

    walk(root, schema, {})
    return shape


def _parts(node):
    yield from ((f".{key}", inner) for key, inner in node.get("properties", {}).items())
    yield from ((f"[{at}]", inner) for at, inner in enumerate(node.get("prefixItems", ())))
    for pattern, inner in node.get("patternProperties", {}).items():
        yield from (("{key}", {"type": "string", "pattern": pattern}), ("{}", inner))
    for key, step in (("items", "[]"), ("propertyNames", "{key}"), ("additionalProperties", "{}")):
        if isinstance(inner := node.get(key), dict):
            yield step, {"type": "string"} | inner if step == "{key}" else inner


def dumps(shape):
    """As JSON with one path to a line, so that a change reads well as a diff."""
    rows = (f'"{path}": {json.dumps(shape[path], sort_keys=True)}' for path in sorted(shape))
    return "{\n" + ",\n".join(rows) + "\n}\n"


def _parent(path):
    return re.sub(r"(\.[^.\[{]*|\[\d*\]|\{\w*\})$", "", path)


def breaks(old, new):
    """Each way in which data of the old shape may not fit the new, as a path and a sentence."""
    for path, was in old.items():
        if (now := new.get(path)) is None:
            if _parent(path) in new or _parent(path) not in old:
                yield path, f"{path} is gone"
            continue
        for kind in sorted({*was["is"]} - {*now["is"]}):
            if "anything" not in now["is"] and not (kind[0] == "'" and "string" in now["is"]):
                name = kind.strip("'")
                yield f"{path}={name}", f"{path}={name} is gone"
        if "default" in was and was["default"] != now.get("default", ...):
            yield path, f"{path} has lost its default, {json.dumps(was['default'])}"
        for limit in _LIMITS:
            if limit in now and _is_tighter(limit, was.get(limit), now[limit]):
                yield path, f"{path} has a tighter {limit}"
    for path, now in new.items():
        parent = _parent(path)
        in_old_data = parent in old and path.startswith(f"{parent}.")
        if path not in old and in_old_data and "default" not in now:
            yield path, f"{path} is new, and required"


def _is_tighter(limit, was, now):
    if was is None or limit == "pattern":
        return was != now
    return now < was if limit in _CEILINGS else now > was


def covers(pattern, path):
    return bool(re.fullmatch(re.escape(pattern).replace(r"\*", ".*"), path))


def unaccounted(old, new, patterns):
    """The breaks that none of a migration's patterns covers."""
    return [told for path, told in breaks(old, new) if not any(covers(p, path) for p in patterns)]
