"""What tomllib does not report: the line of each key, and how to fix a syntax error."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

MAX_DEPTH = 20

# Each may be left open, so that no search has to start again.
_QUOTED = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_NOT_STRUCTURE = re.compile(rf"#[^\n]*|{_QUOTED}", re.S)
_TOKEN = re.compile(rf"#[^\n]*|{_QUOTED}|[\w-]+|[\[\]{{}}=,\n]", re.S)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}", re.A)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}

_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_CURLY = "\u201c\u201d\u201e\u2018\u2019"
_CURLY_OPENING = re.compile(r"[=\[{,][ \t]*+[\u201c\u201d\u201e\u2018]")
_BARE = re.compile(r"""(\s*+[\w.-]++\s*+)([=:])\s*+([^\s"'\[{#][^"#\\]*+)?(.*)""")
_TRUTHS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_TWICE = "Each key and [heading] is given once. Remove one, or use [[double brackets]] for a list."
_OPEN = "Close the quotes. Text of several lines goes between ''' and '''."
_ONE_LINE = "Between { and } everything is on one line, with commas between and none at the end."
_FIXES = {
    "Cannot mutate": "That was written above as key = [...] or { }. Add to it there instead.",
    "Cannot": _TWICE,
    "Duplicate": _TWICE,
    "Illegal character '\\n'": _OPEN,
    "Found invalid character '\\n'": _OPEN,
    "Illegal character": "Remove that character.",
    "Found invalid character": "Remove that character.",
    "Unterminated": _OPEN,
    'Expected "': _OPEN,
    "Unescaped": "Write a backslash twice.",
    "Unclosed inline": f"Text and dice go in quotes. {_ONE_LINE}",
    "Invalid initial": _ONE_LINE,
    "Unclosed array": "Look for a missing comma or ] here, or on the line above.",
    "Expected ']": "A heading is like [scenes.old-mill], with no spaces, and its brackets closed.",
    "Expected newline": "Text that has \"speech\" in it goes between ''' and '''.",
    "Invalid value": "Put text in quotes, and close each [ and {.",
    "Exceeds": "Use a smaller number.",
}


def too_deep(text: str) -> bool:
    """Whether keys or brackets nest past MAX_DEPTH. tomllib takes quadratic time over such keys."""
    structure = _NOT_STRUCTURE.sub("", text)
    depths = accumulate(map(_STEPS.__getitem__, re.findall(r"[\[\]{}]", structure)))
    return max(depths, default=0) > MAX_DEPTH or bool(_LONG_KEY.search(structure))


def explain_syntax_error(text: str, error: ValueError) -> tuple[int, str]:
    """The line of tomllib's error, or 0 if it has none, and a message with the cause and fix."""
    where = _POSITION.search(str(error))
    reason = _POSITION.sub("", str(error)).split(" for integer")[0][:100]
    number = int(where[1] or _last_token_line(text)) if where else 0
    line = text.split("\n")[number - 1]
    met = line[int(where[2]) - 1 :][:1] if where and where[2] else ""
    if "\0" in text:
        return 0, "this is not UTF-8 text. Save it again as plain text, in UTF-8."
    if met.isspace() and not met.isascii():
        return number, "there is a no-break or other odd space. Type an ordinary one."
    if line.startswith("```"):
        return number, "the lines of ``` round an example are not part of it. Remove them."
    if met and met in _CURLY:
        count = len(_CURLY_OPENING.findall(text))
        others = f", here and in {count - 1} more places" if count > 2 else ""
        fix = 'Type straight ones ("), in an editor with no smart quotes.'
        return number, f"these quotes are curly{others}. {fix}"
    if reason.startswith(("Invalid value", "Expected newline", "Expected '='")) and (
        corrected := _corrected(line)
    ):
        return number, f"this is not valid TOML. Write {corrected.strip()[:100]}"
    usual = "Each line is key = value, a [heading] or a # comment."
    fix = next((fix for start, fix in _FIXES.items() if reason.startswith(start)), usual)
    return number, f"this is not valid TOML ({reason}). {fix}"


def _corrected(line: str) -> str:
    """Correct a line that has a colon for its equals sign or lacks quotes. Empty for any other."""
    match = _BARE.fullmatch(line.rstrip())
    if not match or (match[2] == "=" and not match[3]) or (match[3] and match[4][:1] not in "#"):
        return ""
    value = (match[3] or "").strip()
    if value and not re.fullmatch(r"[1-9][0-9]*|0", value):
        value = _TRUTHS.get(value.lower(), f'"{value}"')
    meant = f"{match[1].rstrip()} = {value or match[4]}"
    return meant if meant.split() != line.split() else ""


def _last_token_line(text: str) -> int:
    start = max((each.start() for each in _TOKEN.finditer(text) if each[0] != "\n"), default=0)
    return text.count("\n", 0, start) + 1


def key_lines(text: str) -> dict[str, int]:
    """The first line of each place, such as scenes.well.exits[1].to, in valid TOML."""
    lines: dict[str, int] = {}
    entries: Counter[str] = Counter()  # so far, in each list
    within: list[tuple[str, str]] = []  # each open bracket, and its place
    keys: list[str] = []
    table, value, heading = "", "", 0  # `value` is the place of one that is awaited

    def descend(place: str, line: int, listed: bool = False) -> str:
        for at, key in enumerate(keys, 1):
            place = f"{place}.{key}" if place else key
            lines.setdefault(place, line)
            if listed and at == len(keys):
                entries[place] += 1
            place += f"[{entries[place]}]" if entries[place] else ""
            lines.setdefault(place, line)
        keys.clear()
        return place

    before = ""
    for token, line in _tokens(text):
        in_list = bool(within) and within[-1][0] == "[" and before in ("[", ",")
        before = before if token == "\n" else token
        if token in "]}" and within:
            within.pop()
            keys.clear()
        elif token in ",\n":
            keys.clear()
        elif value or in_list:
            if not value:
                entries[within[-1][1]] += 1
                value = f"{within[-1][1]}[{entries[within[-1][1]]}]"
                lines.setdefault(value, line)
            within += [(token, value)] if token in "[{" else []
            value = ""
        elif token == "[":
            heading += 1
        elif token == "]":
            table, heading = descend("", line, heading == 2) if keys else table, 0
        elif token == "=":
            value = descend(within[-1][1] if within else table, line)
        else:
            keys.append(token.strip("\"'"))
    return lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")
