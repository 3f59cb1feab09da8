"""Weapons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: str = "d3"
    ranged: bool = False
    prestigious: bool = False
    vorpal: bool = False  # Advantage against humanoids


WEAPONS = {
    "sword": Weapon("sword"),
    "axe": Weapon("axe"),
    "spear": Weapon("spear"),
    "bow": Weapon("bow", ranged=True),
    "vorpal-scimitar": Weapon("vorpal scimitar", "2d3", prestigious=True, vorpal=True),
}
BASIC_WEAPONS = [key for key, weapon in WEAPONS.items() if not weapon.prestigious]
