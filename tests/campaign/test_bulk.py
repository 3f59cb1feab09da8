"""States that share their large parts are loaded as if each were read whole."""

import json

import pytest

from solo_gm.campaign import bulk
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import SoloGmError
from solo_gm.engine.state import codec
from support.games import campaign, play
from support.journals import put_state, state_of


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "_LEAST", 10)
    with campaign(tmp_path / "c.sqlite", scenario="open-table") as game:
        for line in ("note one", "add person Orla as kin", "note two", "note three"):
            play(game, line)
    return tmp_path / "c.sqlite"


def test_each_state_is_as_stored_whatever_was_done_to_the_last(path):
    with Campaign.read(path) as game:
        adapter = codec(game.content.rules.party_type)
        for turn in game.journal.turns(game.head):
            loaded = game.position(turn).game
            assert adapter.dump_python(loaded, mode="json") == state_of(turn)["game"]
            names = [each.name for each in loaded.world.people.values()]
            loaded.world.people.clear()
        assert "Orla" in names


def test_damage_to_a_part_that_was_sound_a_turn_before_is_found(path):
    with Campaign.read(path) as game:
        last, state = game.head.number, json.loads(game.head.state)
    next(iter(state["game"]["world"]["people"].values()))["luck"] = 3
    put_state(path, last, state)
    with Campaign.read(path) as game:
        game.position(game.journal.parent(game.head))
        with pytest.raises(SoloGmError, match=f"turn {last}: .*luck.* is unknown"):
            game.position(game.head)
