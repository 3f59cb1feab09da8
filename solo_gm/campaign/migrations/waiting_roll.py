"""Finishing the upgrade of a format 1 state that waits on real dice.

It names the waiting move only by its command, and it takes the rules to say which action that is.
"""

from dataclasses import replace
from typing import Any

from solo_gm.campaign.migrations.to_2 import UNRESOLVED
from solo_gm.core.errors import Refusal
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Content, Game
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation


def resolve(game: Game[Any], content: Content[Any]) -> None:
    """Puts the action in place. If it is no longer legal, the game stands as it did before it."""
    if game.rolling is None or game.rolling.action.option != UNRESOLVED:
        return
    from solo_gm.parser import reader  # only now, as it is slow to import

    before = replace(game, rolling=None)
    situation = Situation(Stage(before, content), step.question(before, content))
    try:
        read = reader.read(game.rolling.action.text, situation)
    except Refusal:
        read = None
    game.rolling = replace(game.rolling, action=read.action) if isinstance(read, Reading) else None
