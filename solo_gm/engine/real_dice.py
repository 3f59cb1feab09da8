"""Asking the player what their dice show."""

from solo_gm.core import dice
from solo_gm.core.actions import Action, ActionKind, Faces
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.datafiles.messages import say
from solo_gm.engine.state import Rolling


def question(rolling: Rolling) -> Question:
    def leave_it(turn: Turn) -> None:
        rolling.typed.append([])

    def take(action: Action, turn: Turn) -> None:
        faces = list(action.details.faces) if isinstance(action.details, Faces) else []
        if not could_show(rolling.expression, faces):
            raise Refusal(say("engine.impossible_dice", dice=rolling.expression))
        rolling.typed.append(faces)

    return Question(
        [Offer(Action(ActionKind.DICE), leave_it, "roll", "for me", shown=Shown.CHOICES)],
        say("engine.roll_prompt", dice=rolling.expression, purpose=rolling.purpose),
        free=FreeAnswer("roll", take, rolling.expression, ActionKind.DICE),
        has_default=True,
        topic="dice",
    )


def could_show(expression: str, faces: list[int]) -> bool:
    """Whether there is a face for each of the expression's dice, and one that the die has."""
    sides = dice.sides(expression)
    return len(faces) == len(sides) and all(1 <= f <= n for f, n in zip(faces, sides, strict=True))
