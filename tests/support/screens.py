"""The games that labelled lines were written for.

A line means something only on the screen that it was written from. So each generated adventure
among them is kept in `tests/parser/screens.json.xz`, and no new piece can change it. Lines from
whole games come with the saved state that they were typed in, in `tests/parser/played/`.
"""

import json
import lzma
from functools import cache
from unittest.mock import patch

from solo_gm.campaign.documents import scenario_of
from solo_gm.campaign.migrations.upgrade import Upgrader
from solo_gm.campaign.position import Position
from solo_gm.campaign.saved import StateReader
from solo_gm.engine.world import jobs
from support.games import ROOT, content


@cache
def _kept(name="screens"):
    return json.loads(lzma.decompress((ROOT / f"tests/parser/{name}.json.xz").read_bytes()))


@cache
def _game(name):
    kept = _kept(f"played/{name}")
    return content(**kept["setup"]), Upgrader(kept["documents"]), kept["states"]


def as_played(name, turn):
    """The position after a turn of a whole game."""
    played, documents, states = _game(name)
    state = StateReader(documents, played.rules.party_type).read(states[str(turn)].encode())
    return Position.load(played, state, documents.__getitem__)


def opening(situation):
    """The position at the start of a situation's game."""
    if "game" in situation:
        return as_played(situation["game"], situation["turn"])
    system, seed, scenario = (situation[key] for key in ("system", "seed", "scenario"))
    played = content(system, seed, situation.get("heroes"), scenario=scenario)
    kept = _kept().get(f"{system}/{scenario}/{seed}/{situation.get('heroes') or 0}")
    if kept is None:
        return Position.opening(played)[0]
    with (
        patch.object(jobs, "offer"),
        patch.object(jobs, "take", return_value=scenario_of(kept["script"])),
    ):
        now, _ = Position.opening(played)
    now.game.streams.counters, now.game.adventure.flags = dict(kept["counters"]), [*kept["flags"]]
    return Position(played, now.game, now.decks)
