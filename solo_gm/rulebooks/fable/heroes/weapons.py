"""Weapons, and the prestigious items."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weapon:
    name: str
    kind: str  # what a Special Skill for it suits
    damage: str = "d3"
    mundane: bool = True

    @property
    def ranged(self) -> bool:
        return self.kind == "bow"


FOETID, VORPAL = "foetid-dagger", "vorpal-scimitar"
FLAMESTRUNG, GNOMAD = "flamestrung-longbow", "gnomad-pick"
TONGUE, BUCKLE = "tongue-of-vaeccan", "buckle-of-the-war-wight"

BASIC_WEAPONS = ("sword", "axe", "spear", "bow")
WEAPONS = {
    **{kind: Weapon(kind, kind) for kind in BASIC_WEAPONS},
    "silver-dagger": Weapon("silver dagger", "dagger", mundane=False),
    FOETID: Weapon("foetid dagger", "dagger", "2d3", mundane=False),
    VORPAL: Weapon("vorpal scimitar", "sword", "2d3", mundane=False),
    FLAMESTRUNG: Weapon("flamestrung longbow", "bow", "2d3", mundane=False),
    GNOMAD: Weapon("gnomad pick", "axe", "2d3", mundane=False),
}
UNARMED = Weapon("fist", "fist", "1")  # HOUSE
RELICS = {TONGUE: "Tongue of Vaeccan", BUCKLE: "buckle of the war-wight"}

PRESTIGIOUS = {
    FOETID: "2d3 damage; a 6 stops the wound healing for a week",
    VORPAL: "2d3 damage; Advantage against humanoids",
    FLAMESTRUNG: "2d3 damage; its arrows burn, so you always have a light",
    GNOMAD: "2d3 damage; you cannot get lost underground",
    TONGUE: "replaces your own; Advantage to charm or intimidate",
    BUCKLE: "Advantage on every Test to do with birds",
}


def name_of(key: str) -> str:
    return RELICS[key] if key in RELICS else WEAPONS[key].name
