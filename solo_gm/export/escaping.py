"""Escapes text for Markdown, as CommonMark and Obsidian read it."""

import json
import re
from collections.abc import Mapping
from datetime import date

# Alone, each of % = : and & is harmless, and common enough to be worth leaving readable.
_MARKUP = re.compile(
    r"""
    (?![a-z\ ]) (?:  # most characters need be tried no further
    [\\`*_\[\]<|\#$^~{}@]
    | %(?=%) | (?<=%)% | =(?==) | (?<==)= | :(?=:|//) | &(?=\#|\w+;) | (?<=www)\.
    | ^[-+=>]
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_IN_A_PROPERTY = re.compile("[`*_\\[\\]<>|#$^~{}%=&\ufffe\uffff]")
_LINK = re.compile(r"(?<=\[)(?=\[)|(?<=\])(?=\()")
WORD_JOINER = "\u2060"  # splits a link in front matter, where Obsidian ignores escapes


def text(line: str) -> str:
    """Escape one line, for a paragraph, a heading, a list or a table."""
    # Obsidian does not always honour a backslash before an HTML tag.
    escaped = _MARKUP.sub(lambda found: "&lt;" if found[0] == "<" else f"\\{found[0]}", line)
    return _NUMBERED.sub(r"\1\\\2", escaped)


def text_by_entities(line: str, also: re.Pattern[str]) -> str:
    """Escape with HTML entities, for readers that know nothing of backslashes."""
    marks = {found.start() for each in (_MARKUP, also) for found in each.finditer(line)}
    marks |= {found.start(2) for found in _NUMBERED.finditer(line)}
    if not marks:
        return line
    return "".join(f"&#{ord(each)};" if at in marks else each for at, each in enumerate(line))


def front_matter(properties: Mapping[str, str | int | date | list[str] | None]) -> str:
    rows = [f"{key}: {_value(value)}" for key, value in properties.items() if value is not None]
    return "\n".join(["---", *rows, "---", "", ""])


def _value(value: str | int | date | list[str]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if not isinstance(value, str):
        return str(value)
    # Obsidian finds links in a property after YAML has read it, so no escape can stop them.
    quoted = json.dumps(_LINK.sub(WORD_JOINER, value), ensure_ascii=False)
    # For a viewer that takes front matter for Markdown.
    return _IN_A_PROPERTY.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
