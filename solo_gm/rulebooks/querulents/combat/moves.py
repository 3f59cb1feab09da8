"""The shape of every rule that a fighter may choose to use."""

from collections.abc import Callable
from dataclasses import dataclass

from solo_gm.core.events import Turn
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import Fight
from solo_gm.rulebooks.querulents.combat.tactics import Option


@dataclass(frozen=True)
class Optional:
    options: Callable[[Fight, Fighter], list[Option]]
    use: Callable[[Fight, Option, Turn], None]
    costs: bool = True  # 2 Momentum, paid before `use`
    repeats: bool = False  # offered again until it is declined or runs out
