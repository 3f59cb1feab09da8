"""A rulebook's world between jobs: its map, factions and holdings. No campaign keeps a copy."""

from functools import cache, cached_property
from typing import Any, Literal

from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.engine.vows.model import VowKind, VowTrait
from solo_gm.rulebooks.data import rulebook_files
from solo_gm.scenario.model import Amount, Outcome, When

TOWN = "town"


class Region(Strict):
    """A country, as the map has it."""

    name: str
    blurb: str
    joins: list[str]  # the town, or countries that are listed before it


class Faction(Strict):
    country: str
    aim: str
    steps: list[str]  # the news of each, the last of which achieves it
    checked: str  # the news of a setback
    takes: Literal["prices", "roads"]  # what suffers once it is achieved
    in_town: bool = False  # its members keep shops


class Holding(Strict):
    name: str
    price: int
    note: str
    text: str
    homecomings: list[str]
    gain: dict[str, Amount]  # at each return from a job


class Wish(Strict):
    """A vow that is suggested to a new hero."""

    text: str
    kind: VowKind
    subject: str
    pronoun: str = ""
    traits: list[VowTrait] = []


class Atlas(Strict):
    countries: dict[str, Region] = {}
    factions: dict[str, Faction] = {}
    holdings: dict[str, Holding] = {}
    for_sale_when: When = []
    wishes: list[Wish] = []
    vow_kept: Outcome = Outcome()
    vow_forsaken: Outcome = Outcome()
    leader: dict[str, Any] = {}  # what a named foe of the player's has, besides a name

    @cached_property
    def distances(self) -> dict[str, int]:
        """How many countries must be crossed to reach each."""
        found = {TOWN: -1}
        for key, region in self.countries.items():
            found[key] = 1 + min(found[each] for each in region.joins)
        return found

    def name_of(self, country: str) -> str:
        return self.countries[country].name if country in self.countries else ""


@cache
def atlas(system: str) -> Atlas:
    """The rulebook's atlas, which is empty if it has no generated adventures."""
    for name, text in rulebook_files(system, "world").items():
        return validate(Atlas, parse(text, name), name)
    return Atlas()
