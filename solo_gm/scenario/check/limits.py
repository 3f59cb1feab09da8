"""How much an adventure may hold. Each limit is far above what one needs."""

import re
from collections.abc import Iterator

from solo_gm.datafiles.problems import Problem, inside

MAX_BYTES = 2_000_000
MAX_TABLE = 10_000  # scenes, fights, foes, items or endings
MAX_LIST = 200  # entries in any other table, or in a list
MAX_TEXT = 10_000
MAX_WORDING = 1_000  # one line of wording can take in another, many times over
MAX_KEY = 100
MAX_AMOUNT = 1_000  # gained or lost at once
MAX_STATES = 100_000  # in the search for a win, which then stops with a warning

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def limit_problems(value: object, place: str = "", depth: int = 0) -> Iterator[Problem]:
    """Find every value in parsed TOML that is too large, or that holds a control code."""
    if isinstance(value, str):
        most = MAX_WORDING if place.startswith("wording.") else MAX_TEXT
        if len(value) > most:
            yield Problem(place, f"this is over {most:,} characters long. Shorten or split it.")
        elif code := _CONTROL.search(value):
            yield Problem(place, f"this has a control code (U+{ord(code[0]):04X}). Remove it.")
    elif isinstance(value, int) and abs(value) >= 10**9:
        yield Problem(place, "this number has over 9 digits. Use a smaller one.")
    elif isinstance(value, list | dict):
        most = MAX_TABLE if depth == 1 and isinstance(value, dict) else MAX_LIST
        if len(value) > most:
            yield Problem(place, f"this has over {most:,} entries. Split it up.")
            return
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str) and (len(step) > MAX_KEY or _CONTROL.search(step)):
                fix = f"Use at most {MAX_KEY} characters, and no control codes."
                yield Problem(inside(place, step[:MAX_KEY]), f"this cannot be a key. {fix}")
            else:
                yield from limit_problems(each, inside(place, step), depth + 1)
