"""Conditions in an adventure, such as "lamp-out", "not has rope" or "clock >= 6"."""

import operator
import re
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from solo_gm.core.text import excerpt

_NAME = r"[a-z0-9][a-z0-9-]*"
_CONDITION = re.compile(
    rf"(?P<no>not )?(?:(?P<kind>has|seen|downside) )?(?P<name>{_NAME})"
    r"(?: ?(?P<sign>>=|<=|=|>|<) ?(?P<number>\d{1,9}))?"
)
_SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}

COUNTS = ("clock", "heroes", "level")  # and each of the rulebook's stakes


class ConditionKind(StrEnum):
    FLAG = auto()
    HAS = auto()
    SEEN = auto()
    DOWNSIDE = auto()
    COUNT = auto()


@dataclass(frozen=True)
class Condition:
    kind: ConditionKind
    name: str
    negated: bool
    sign: str = ""
    number: int = 0

    def met_by(self, count: int) -> bool:
        """Whether the condition holds for a count, which for a flag or an item is 1 or 0."""
        holds = _SIGNS[self.sign](count, self.number) if self.sign else count > 0
        return holds is not self.negated


@lru_cache(maxsize=4096)
def parse(text: str) -> Condition:
    match = _CONDITION.fullmatch(" ".join(text.lower().split()))
    if not match or (match["kind"] and match["sign"]):
        raise ValueError(
            f"{excerpt(text)} is not a condition. Write FLAG, has ITEM, seen SCENE, downside NAME "
            'or clock >= 3, with "not" in front if need be. Several go in a list.'
        )
    kind = (
        ConditionKind.COUNT if match["sign"] else ConditionKind(match["kind"] or ConditionKind.FLAG)
    )
    negated = bool(match["no"])
    return Condition(kind, match["name"], negated, match["sign"] or "", int(match["number"] or 0))
