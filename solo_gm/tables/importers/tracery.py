"""Importing Tracery grammars: each symbol is a table."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from solo_gm.core.text import excerpt
from solo_gm.tables.importers.drafts import (
    DraftLink,
    DraftRow,
    DraftTable,
    FoundTables,
    Text,
    check_limit,
    json_text,
)
from solo_gm.tables.notation import MAX_DEPTH, escaped
from solo_gm.tables.table import MAX_ROWS, table_id

_MODIFIERS = {
    "a": "a",
    "capitalize": "capital",
    "capitalizeAll": "title",
    "s": "plural",
    "ed": "past",
    "uppercase": "upper",
    "lowercase": "lower",
}
_PUSH = re.compile(r"\[([^\[\]#:]{1,100}):")


def recognises(data: object) -> bool:
    """Whether the JSON is a grammar: it has an origin, or one symbol calls another."""
    if not isinstance(data, dict):
        return False
    rules = (rule for v in data.values() for rule in (v if isinstance(v, list) else [v]))
    tags = (tag for rule in rules for tag in re.findall(r"[#\]](\w+)[#.]", json_text(rule)))
    return "origin" in data or any(tag in data for tag in tags)


def _is_rule(value: object) -> bool:
    return type(value) in (str, int, float)


def _words(symbol: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", symbol)


def read(data: dict[str, Any], name: str) -> FoundTables:
    found = FoundTables()
    symbols = {key: value if isinstance(value, list) else [value] for key, value in data.items()}
    rules = (json_text(rule) for value in symbols.values() for rule in value)
    grammar = _Grammar(
        set(symbols), Counter(key for rule in rules for key in _PUSH.findall(rule)), found
    )
    for symbol, value in symbols.items():
        check_limit(len(value), MAX_ROWS, "rows in one table")
        draft = DraftTable(
            symbol, symbol, id=f"{name} {_words(symbol)}", anchors=[f"here:{symbol}"]
        )
        for at, rule in enumerate(value, 1):
            place = f"{symbol[:80]}, row {at}"
            if not _is_rule(rule):
                found.problem(place, "left out a rule that is not text. Put it in quotes.")
            elif found.fits(place, str(rule)):
                draft.entries.append(DraftRow(place, None, [grammar.rule(str(rule), place)]))
        found.add(draft)
    return found


def _sections(rule: str, separator: str = "") -> Iterator[tuple[str, str]]:
    """Split a rule into (kind, text): "text", "tag", "action", "separator" or "unclosed"."""
    start, depth, in_tag = 0, 0, False
    for mark in re.finditer(r"\\.|[#\[\],]", rule, re.DOTALL):
        outside, kind = not depth and not in_tag, ""
        if mark[0] == "[":
            depth, kind = depth + 1, "text" if outside else ""
        elif mark[0] == "]" and depth:
            depth -= 1
            kind = "" if depth or in_tag else "action"
        elif mark[0] == "#" and not depth:
            in_tag, kind = not in_tag, "tag" if in_tag else "text"
        elif mark[0] == separator and outside:
            kind = "text"
        if depth > MAX_DEPTH:
            raise ValueError(f"its brackets nest more than {MAX_DEPTH} deep")
        if kind:
            yield kind, rule[start : mark.start()]
            start = mark.end()
            if mark[0] == separator:
                yield "separator", ""
    if depth or in_tag:
        yield "unclosed", rule[start - 1 :]
    else:
        yield "text", rule[start:]


class _Grammar:
    def __init__(self, symbols: set[str], pushed: Counter[str], found: FoundTables) -> None:
        self.symbols, self.pushed, self.found = symbols, pushed, found
        self.place = ""
        self.names: dict[str, str] = {}
        taken: Counter[str] = Counter()
        for key in pushed:  # "hero" and "Hero" are two names to Tracery
            taken[name := table_id(_words(key)) or "it"] += 1
            self.names[key] = name if taken[name] == 1 else f"{name}-{taken[name]}"

    def rule(self, rule: str, place: str) -> Text:
        self.place = place
        try:
            return self._text(rule, kept=False)
        except ValueError as error:
            self.found.problem(place, f"{excerpt(rule)} is kept as plain text: {error}.")
            return [escaped(rule)]

    def _text(self, rule: str, kept: bool) -> Text:
        parts: Text = []
        for kind, text in _sections(rule, "," if kept else ""):
            if kind == "tag":
                parts += self._tag(text)
            elif kind == "action":
                parts += self._action(text)
            elif kind == "separator":
                parts.append("|")
            elif kept and re.search(r"[{}|]", text):
                raise ValueError("it stores a brace or a pipe")
            else:
                if kind == "unclosed":
                    self.found.problem(self.place, f"{excerpt(text)} is never closed, so is text.")
                parts.append(escaped(re.sub(r"\\(.)", r"\1", text)))
        return parts

    def _named(self, key: str, before: str, after: str) -> str | DraftLink:
        if key in self.symbols:
            return DraftLink((f"here:{key}",), "", around=(before, after))
        return f"{before}{self.names.get(key, 'it')}{after}"

    def _action(self, action: str) -> Text:
        if not (push := _PUSH.match(f"[{action}")):
            hidden = "#" in action
            return (
                ["{$=", *self._text(action, kept=True), "}"] if hidden else [escaped(f"[{action}]")]
            )
        key, value = push[1], action[push.end() - 1 :]
        if value == "POP":
            return [self._named(key, "{-$", "}")]
        return [self._named(key, "{$", "="), *self._text(value, kept=True), "}"]

    def _tag(self, tag: str) -> Text:
        sections = list(_sections(tag))
        actions = [text for kind, text in sections if kind == "action"]
        symbol, *modifiers = "".join(text for kind, text in sections if kind == "text").split(".")
        parts = [part for action in actions for part in self._action(action)]
        if not symbol:
            return parts
        for modifier in modifiers:
            if modifier not in _MODIFIERS:
                self.found.problem(self.place, f"the modifier {excerpt(modifier)} is left out.")
        changes = "".join(f"|{_MODIFIERS[each]}" for each in modifiers if each in _MODIFIERS)
        if symbol in self.pushed:
            parts.append(self._named(symbol, "{$", f"{changes}}}"))
        else:
            around = ("{", f"{changes}}}")
            parts.append(DraftLink((f"here:{symbol}",), escaped(f"#{symbol}#"), symbol, around))
        # What a tag stores lasts only for that tag, which shows only if the name is used elsewhere.
        keys = [push[1] for action in actions if (push := _PUSH.match(f"[{action}"))]
        shared = [key for key in keys if key in self.symbols or self.pushed[key] > 1]
        return parts + [self._named(key, "{-$", "}") for key in shared]
