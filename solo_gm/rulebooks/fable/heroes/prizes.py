"""Giving heroes weapons and prestigious items, and taking them away."""

from collections.abc import Sequence

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.events import GearChanged, PrizeGained
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.heroes.weapons import PRESTIGIOUS, RELICS, WEAPONS, name_of


def carried(hero: FableHero, key: str) -> list[str]:
    """The hero's list that this thing belongs in: relics or weapons."""
    return hero.relics if key in RELICS else hero.weapons


def lacking(heroes: Sequence[FableHero], key: str) -> FableHero | None:
    """The hero to give a thing to: of those without one, whoever has the fewest things."""
    without = [hero for hero in heroes if key not in carried(hero, key)]
    return min(without, key=lambda hero: len(hero.weapons + hero.relics), default=None)


def give(heroes: Sequence[FableHero], key: str, turn: Turn) -> None:
    if hero := lacking(heroes, key):
        carried(hero, key).append(key)
        use = PRESTIGIOUS.get(key) or f"{WEAPONS[key].damage} damage"
        turn.log(PrizeGained(hero, name_of(key), use))


def take_away(heroes: Sequence[FableHero], key: str, turn: Turn) -> None:
    if hero := next((each for each in reversed(heroes) if key in carried(each, key)), None):
        carried(hero, key).remove(key)
        turn.log(GearChanged(f"the {name_of(key)}", -1))
