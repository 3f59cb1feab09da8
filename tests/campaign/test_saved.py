"""A state is read the same, and as strictly, however it is laid out."""

import json

import pytest

from solo_gm.campaign.migrations.upgrade import Upgrader
from solo_gm.campaign.saved import StateReader, written
from solo_gm.journal.errors import Unreadable
from solo_gm.rulebooks.registry import RULEBOOKS
from support.games import SYSTEMS
from support.journals import careful_play


@pytest.mark.parametrize("system", SYSTEMS)
def test_states_read_in_a_row_are_the_same_as_those_laid_out_otherwise(system):
    party_type = RULEBOOKS[system].party_type
    reader = StateReader(Upgrader({}), party_type)
    for entry in careful_play(system, 2, 120):
        saved = reader.read(entry.state)
        assert written(saved, party_type) == entry.state
        assert reader.read(json.dumps(json.loads(entry.state), indent=1).encode()) == saved


@pytest.mark.parametrize(
    ("was", "now", "why"),
    [
        (b'"adventures_ended":0,', b"", "game.adventures_ended is missing"),
        (b'"adventures_ended":0', b'"adventures_ended":"0"', "game.adventures_ended is not valid"),
        (b'"world":{', b'"world":{"moon":1,', "game.world.moon is unknown"),
        (b'"world":{', b'"script":null,"world":{', "game.script is unknown"),
        (b',"decks":', b',"moon":1,"decks":', "moon is unknown"),
    ],
)
def test_a_state_in_the_usual_layout_must_still_have_just_its_keys(was, now, why):
    system = SYSTEMS[0]
    state = careful_play(system, 2, 120)[0].state.replace(was, now)
    with pytest.raises(Unreadable) as fault:
        StateReader(Upgrader({}), RULEBOOKS[system].party_type).read(state)
    assert fault.value.why.replace('"', "") == why
