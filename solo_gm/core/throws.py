"""The player's own rolls, which can be made with real dice."""

from solo_gm.core import dice
from solo_gm.core.events import Turn


class DiceWanted(Exception):
    """Raised to stop a step until the player has rolled. The step is then played again."""

    def __init__(self, expression: str, purpose: str) -> None:
        self.expression, self.purpose = expression, purpose


def throw(expression: str, purpose: str, turn: Turn) -> dice.Roll:
    """Make one of the player's rolls, with the faces that they typed if there are any.

    Raises DiceWanted if they roll real dice and have not yet typed this roll. `purpose` ends the
    sentence "Roll d6 ...". An empty typed throw leaves the roll to the GM, who also rolls any
    die that the expression rolls again.
    """
    if not dice.sides(expression):
        return dice.roll(expression, turn.streams)
    if turn.real_dice and not turn.typed:
        raise DiceWanted(expression, purpose)
    if turn.typed and (typed := turn.typed.pop(0)):
        faces = iter(typed)
        return dice.read(expression, lambda sides: next(faces, 0) or turn.streams.die(sides))
    return dice.roll(expression, turn.streams)
