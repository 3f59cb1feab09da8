"""HOUSE: weapons of an adventure's own, which the player's hero wields until it ends."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from solo_gm.rulebooks.fable.combat.foes import Damage
from solo_gm.rulebooks.fable.heroes.weapons import Weapon
from solo_gm.rulebooks.fable.party import FableParty


class AdventureWeapon(BaseModel):
    """The `weapon` table of an adventure's item."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["sword", "axe", "spear", "bow", "dagger"]
    damage: Damage = "d3"
    mundane: bool = True


def arm(party: FableParty, weapons: Mapping[str, Mapping[str, Any]]) -> None:
    """Give the lead hero these weapons of the adventure's, in place of any that heroes had."""
    for hero in party.heroes:
        hero.found = []
    for name, stats in weapons.items():
        bare = re.sub(r"(?i)^(an?|the) ", "", name)
        party.lead.found.append(Weapon(bare, **AdventureWeapon.model_validate(stats).model_dump()))
