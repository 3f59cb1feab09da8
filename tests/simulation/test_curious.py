"""The curious player, and the inventory that it is held to."""

from collections import Counter

import pytest

from solo_gm.core.streams import Streams
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from support.curious import curious
from support.games import SYSTEMS, content
from support.inventory import INVENTORIES, sightings


def test_the_inventory_has_as_much_as_the_books():
    fable, querulents = (INVENTORIES[system] for system in ("fable", "querulents"))
    assert [len(fable[kind]) for kind in ("spell", "Oops!", "item")] == [11, 6, 6]
    kinds = ("class", "Ability", "special", "DMC's power", "role", "DMC")
    assert [len(querulents[kind]) for kind in kinds] == [24, 6, 4, 10, 5, 11]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_curious_player_finishes_adventures_and_never_overrules(system):
    played, seen, whim = content(system, quick=False), Counter(), Streams(1)
    game, _ = step.begin(played)
    for _ in range(200):
        action = curious(Stage(game, played), step.question(game, played), whim).action
        before, (game, events) = game, step.step(game, action, played)
        seen.update(sightings(system, before.party, game.party, events))
    assert seen["event", "adventure_ended"] and not seen["event", "overruled"]
    assert seen["event", "fight_began"] and seen["event", "plan_ruled"]
