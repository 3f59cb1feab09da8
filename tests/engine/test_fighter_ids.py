"""Events give the id of each fighter whom they name."""

import pytest

from solo_gm.core.events import FighterRef, Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.fable.heroes import passing_time
from solo_gm.rulebooks.querulents.events import TraitUsed
from solo_gm.rulebooks.querulents.notation import MomentumTracker
from solo_gm.simulation.players import careful
from support.games import SYSTEMS, Table


def logged(event):
    turn = Turn(Streams(0))
    turn.log(event)
    return turn.events[0].facts()


def test_a_fighter_becomes_a_name_and_an_id_and_nobody_has_a_null_one():
    facts = logged(TraitUsed("aura", True, FighterRef("Isk", "hero-2")))
    assert [facts[key] for key in ("hero", "hero_id", "foe", "foe_id")] == [
        "Isk",
        "hero-2",
        "",
        None,
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_play_every_named_fighter_has_the_id_that_the_entities_give(system):
    table, whim, compared = Table(system=system, heroes=3, seed=2), Streams(2), set()
    for _ in range(150):
        before = table.now.content.rules.heroes.entities(table.game.party)
        names = {each.id: each.name for each in before}
        table.now, table.entry = table.now.after(careful(table.now.stage, table.now.question, whim))
        for event in table.entry.events:
            if event["type"] in ("fight_ended", "town_reached"):
                names = {}  # the ids may now be given out again
            for role in {"hero", "ally", "foe"} & event.keys():
                who = event[f"{role}_id"]
                assert bool(event[role]) == bool(who), event
                if who in names and not event.get("mob"):
                    assert names[who] == event[role], event
                    compared.add(role)
    assert compared >= {"hero", "foe"}


def test_a_chart_tells_namesakes_apart_and_joins_an_old_event_by_name():
    tracker = MomentumTracker()
    clash = {"type": "clashed", "hero": "Isk", "by_hero": True, "result": "hit"}
    for who, momentum in ((None, 1), ("hero-0", 2), ("hero-1", 4)):
        tracker.read_event(clash | {"hero_id": who, "momentum": momentum})
    assert [(each.name, each.now) for each in tracker.series] == [("Isk", 3), ("Isk", 4)]


def test_a_man_at_arms_whose_time_is_up_leaves_under_the_id_that_he_had():
    table = Table(heroes=2)
    party, turn = table.game.party, table.now.stage.turn
    party.heroes[1].hired = 1
    passing_time.sunrise(party, turn)
    assert [(each.type, each.hero_id) for each in turn.events] == [("wore_off", "hero-1")]
