"""Reading the commands for tables: roll on, draw from and shuffle.

A table is named as typed, for the campaign to find.
"""

import re

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import CARDINALS
from solo_gm.core.words import words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.player_tools.table_rolls import DRAW, MOST_ROLLS
from solo_gm.engine.stage import Stage
from solo_gm.parser.situation import Situation

_COUNTS = {"once": 1, "twice": 2, "thrice": 3, **{word: n for n, word in enumerate(CARDINALS)}}
_NUMBER = rf"(?:[0-9]{{1,9}}|{'|'.join(CARDINALS)})"
_TIMES = rf"once|twice|thrice|{_NUMBER} times|x[0-9]{{1,9}}"
_ROLL = re.compile(rf"(?i)roll (?P<times>{_TIMES}) on (?P<name>.+)")
_DRAW = re.compile(
    rf"(?i)draw (?:(?P<times>{_TIMES}|{_NUMBER}) |an? |another )?(?:(?:card|row)s? )?"
    r"from (?P<name>.+)"
)
_SHUFFLE = re.compile(r"(?i)(?:re)?shuffle(?: (?P<name>.+))?")
_NAMED = re.compile(rf"(?i)(?:the )?(?:table )?(.+?)(?: table)?(?: ({_TIMES}))?\.?")


def tool_line(line: str, situation: Situation) -> str:
    """The line in its plain form, or "" if it is something else, as "draw from the well" is."""
    if found := _ROLL.fullmatch(line):
        return f"roll on {found['name']} {found['times']}"
    if found := _DRAW.fullmatch(line):
        name, times = found["name"], found["times"]
        words = words_of(name)
        in_sight = situation.entity(words) or set(words) <= set(words_of(situation.description))
        if "table" in words or not in_sight or (situation.is_a_table(name) and " " not in name):
            return f"draw from {name} {_count(times)} times" if times else f"draw from {name}"
    if found := _SHUFFLE.fullmatch(line):
        name = _name_and_count(found["name"] or "")[0]
        if name.lower() in ("", "all") or situation.is_a_table(name):
            return f"shuffle {name}".strip()
    return ""


def _count(times: str) -> int:
    word = times.lower().split()[0].removeprefix("x")
    return _COUNTS[word] if word in _COUNTS else int(word)


def _name_and_count(text: str) -> tuple[str, int]:
    found = _NAMED.fullmatch(text[:500])
    return (found[1], _count(found[2] or "1")) if found else ("", 1)


def roll_on(text: str, option: str = "") -> Action:
    name, count = _name_and_count(text)
    if not 1 <= count <= MOST_ROLLS:
        raise Refusal(say("tools.too_many_rolls", most=MOST_ROLLS))
    return Action(ActionKind.ROLL_TABLE, name, option, amount=count if count > 1 else None)


def draw(text: str, stage: Stage) -> Action:
    return roll_on(text.removeprefix("from "), DRAW)


def shuffle(text: str, stage: Stage) -> Action:
    return Action(ActionKind.SHUFFLE, "" if text.lower() == "all" else text)
