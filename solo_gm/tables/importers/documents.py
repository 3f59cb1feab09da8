"""Parsing JSON and YAML into plain values, within limits."""

import json
import re
from contextlib import suppress

from solo_gm.tables.importers.drafts import UnreadableTable, check_limit

MAX_VALUES = 2_000_000
MAX_NESTING = 100


def from_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        with suppress(ValueError, RecursionError):  # an older compendium has a document a line
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        where = f"line {error.lineno}, column {error.colno}"
        raise UnreadableTable(
            f"this is not valid JSON at {where}: {error.msg}. Mend it there."
        ) from None
    except ValueError:
        raise UnreadableTable("it has a number too long to read. Shorten it.") from None
    except RecursionError:
        raise UnreadableTable("its brackets are nested too deep to read.") from None


def from_yaml(text: str) -> object:
    import yaml

    class TextLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
        """Leaves No, 010 and 1:30 as the text that was typed."""

        yaml_implicit_resolvers: dict[str, object] = {}

    for tag, pattern in (("null", "null|~|"), ("merge", "<<"), ("int", "-?[1-9][0-9]{0,17}|0")):
        TextLoader.add_implicit_resolver(
            f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None
        )
    try:
        # An alias repeats all that its anchor holds, so a small file can stand for a huge one.
        count, sizes, open_nodes = 0, dict[str | None, int](), list[tuple[str | None, int]]()
        for event in yaml.parse(text, TextLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event.anchor, count))
                sizes[event.anchor] = MAX_VALUES  # until it ends, in case it holds itself
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = open_nodes.pop()
                sizes[anchor] = count - start
            count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            check_limit(count, MAX_VALUES, "values")
            check_limit(len(open_nodes), MAX_NESTING, "levels of nesting")
        documents = list(filter(None, yaml.load_all(text, TextLoader)))
    except (yaml.YAMLError, ValueError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        where = f" at line {mark.line + 1}" if mark else ""
        raise UnreadableTable(f"this is not valid YAML{where}: {cause}. Mend it there.") from None
    return documents[0] if len(documents) == 1 else documents
