"""Everything that the present code stores in a campaign. Run, it prints the shape of it all."""

from pathlib import Path

from solo_gm import rulebooks
from solo_gm.campaign.documents import StoredSetup
from solo_gm.campaign.saved import Saved
from solo_gm.core.events import EVENT_TYPES
from solo_gm.core.streams import Stream
from solo_gm.engine import step  # noqa: F401 (its events must be imported)
from solo_gm.engine.player_tools import feeds
from solo_gm.engine.world.model import OWN, WEIGHTS
from solo_gm.journal.records import Retold, TurnRecord
from solo_gm.rulebooks.fable.heroes.skills import SUITS
from solo_gm.rulebooks.fable.heroes.weapons import RELICS, WEAPONS
from solo_gm.rulebooks.fable.party import SWITCHES
from solo_gm.rulebooks.fable.town.market import STALLS
from solo_gm.rulebooks.querulents.bidder import shares, splits, targets
from solo_gm.rulebooks.querulents.classes import CLASSES
from solo_gm.rulebooks.querulents.heroes import TEMPERAMENTS
from solo_gm.rulebooks.registry import RULEBOOKS
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.model import Scenario
from solo_gm.tables.packing import LongTable
from support.shapes import dumps, ids, written_sparsely, written_whole

# Not a rulebook that a test has plugged in.
SYSTEMS = [each for each in RULEBOOKS if Path(rulebooks.__file__).with_name(each).is_dir()]

# Names that are stored as plain strings, which no type lists. A rulebook's lexicon has more.
IDS = {
    "streams": Stream,
    "threads": [*WEIGHTS, *OWN],
    "feeds": feeds.KINDS,
    "conditions": ConditionKind,
    "fable.weapons": WEAPONS,
    "fable.relics": RELICS,
    "fable.skills": SUITS,
    "fable.shops": STALLS,
    "fable.settings": [f"{key}={value}" for key, values in SWITCHES.items() for value in values],
    "querulents.classes": CLASSES,
    "querulents.temperaments": TEMPERAMENTS,
    "querulents.bid-rules": [*shares.RULES, *splits.RULES, *(rule.name for rule in targets.RULES)],
}


def shape():
    found = {
        **written_whole("turn", TurnRecord),
        **written_whole("retelling", Retold),
        **written_whole("document.setup", StoredSetup),
        **written_sparsely("document.scenario", Scenario),
        **written_sparsely("document.table", LongTable),
    }
    for name, names in IDS.items():
        found |= ids(f"ids.{name}", names)
    for system in SYSTEMS:
        found |= _of_a_rulebook(system, RULEBOOKS[system])
    return found


def _of_a_rulebook(system, rules):
    found = written_whole(f"state.{system}", Saved[rules.party_type])
    for name, value in vars(rules.lexicon).items():
        if isinstance(value, type):  # of a record in an adventure, which the rulebook reads
            found |= written_sparsely(f"document.{system}.{name.removesuffix('_model')}", value)
        elif value:
            found |= ids(f"ids.{system}.{name}", value)
    for kind, classes in EVENT_TYPES.items():
        for event in classes:
            package = event.__module__.split(".")
            if package[0] == "solo_gm" and (package[1] != "rulebooks" or _owner(package, system)):
                found |= written_whole(f"event.{system}.{kind}", event)
    return found


def _owner(package, system):
    """A module directly under rulebooks/ serves them all."""
    return package[2] == system or len(package) == 3


if __name__ == "__main__":
    print(dumps(shape()), end="")
