"""The common form of the powers, specials and moves that a fighter may choose to use."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.combat.tactics import Option


@dataclass(frozen=True)
class OptionalRule:
    options: Callable[[BidFight, Fighter], list[Option]]
    use: Callable[[BidFight, Option, Turn], None]
    costs: bool = True  # 2 Momentum, paid before `use`
    repeats: bool = False  # offered again until it is declined or runs out
