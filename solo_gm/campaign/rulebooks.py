"""The rulebooks that can be played. A new one is a folder under rules/ and a line here."""

from typing import Any

from solo_gm.bidder.bidder import bidders
from solo_gm.rules.fable.ruleset import Fable
from solo_gm.rules.querulents.ruleset import Querulents
from solo_gm.rules.ruleset import Ruleset

_ALL: tuple[Ruleset[Any], ...] = (Fable(), Querulents(bidders))

RULEBOOKS = {rules.system: rules for rules in _ALL}
LEXICONS = {rules.system: rules.lexicon for rules in _ALL}
FIRST_ADVENTURES = {"fable": "the-salt-stair", "querulents": "the-goblin-toll"}
