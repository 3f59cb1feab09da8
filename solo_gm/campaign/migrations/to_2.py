"""From format 1, which release 0.1.0 wrote, to format 2.

A step works on plain JSON and imports nothing of the game's, which will go on changing.
"""

import json
from hashlib import sha256

from solo_gm.campaign.migrations.migration import Json, Migration, OldCampaign

MIGRATION = Migration()

# Digests of the adventures that came with release 0.1.0, as it stored them.
_BUILT_IN = {
    "the-bile-harvest": "3bdccd7b12dfc572",
    "the-dragons-heir": "fdab7ab50c76e880",
    "the-goblin-toll": "b19ed59ab93c6b7a",
    "the-noon-heist": "58562b2380fb81b1",
    "the-proving-pit": "2b867f13c563d550",
    "the-salt-stair": "0dfc9d9595e74882",
    "the-underwriter": "4717f31b5a009f73",
}


@MIGRATION.step("document", "document.setup.release", "document.setup.own")
def mark_the_players_own_adventure(document: Json, old: OldCampaign) -> None:
    """Only the first adventure could come from a file, which might have a built-in one's id."""
    if document["name"] == "setup":
        setup = document["content"]
        first = old.document(f"scenarios/{setup['scenario']}")
        digest = sha256(json.dumps(first, sort_keys=True).encode()).hexdigest()[:16]
        is_own = first is not None and digest != _BUILT_IN.get(setup["scenario"])
        setup.update(release="", own=[setup["scenario"]] if is_own else [])


@MIGRATION.step(
    "state",
    "state.*.game.edition",
    "state.*.game.adventure.edition",
    "state.*.game.rolling.edition",
)
def name_the_first_edition(state: Json, old: OldCampaign) -> None:
    game = state["game"]
    for part in filter(None, (game, game["adventure"], game["rolling"])):
        part["edition"] = ""
