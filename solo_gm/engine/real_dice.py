"""Asking the player what their dice show."""

import re

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.questions import FreeAnswer, Offer, Question, Shown
from solo_gm.core.text import counted
from solo_gm.core.words import tokens
from solo_gm.engine.state import Rolling

VERB = "roll"
_CHATTER = ("i", "roll", "rolled", "got", "a", "and")


def question(rolling: Rolling) -> Question:
    def leave_it(turn: Turn) -> None:
        rolling.typed.append([])

    def take(text: str, turn: Turn) -> None:
        rolling.typed.append(_faces(text, rolling.expression))

    return Question(
        [Offer(VERB, "for me", leave_it, shown=Shown.CHOICES)],
        f"Roll {rolling.expression} {rolling.purpose}.",
        free=FreeAnswer(VERB, take),
        has_default=True,
        topic="dice",
    )


def _faces(text: str, expression: str) -> list[int]:
    sides = dice.sides(expression)
    words = [word for word in tokens(text) if word not in _CHATTER]
    if len(words) == 1 and len(sides) > 1:
        words = list(words[0])  # 45 for a 4 and a 5
    if len(words) == len(sides) and all(re.fullmatch("[0-9]{1,7}", word) for word in words):
        faces = [int(word) for word in words]
        # 11 and 12 are more likely totals than pairs of faces.
        total = len(sides) > 1 and text.strip().isdecimal() and int(text) <= sum(sides)
        if not total and all(1 <= face <= most for face, most in zip(faces, sides, strict=True)):
            return faces
    example = " ".join(str(max(1, most - place % 3)) for place, most in enumerate(sides))
    halve = " For a d3, halve a d6 and round up." if 3 in sides else ""
    raise Refusal(
        f"Type {counted(len(sides), 'number')} from 1 to {max(sides)}, one for each die, "
        f"as in: {example}.{halve} Enter rolls for you."
    )
