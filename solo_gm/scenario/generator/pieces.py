"""The pieces of adventures in oracles/pieces. docs/pieces.md describes every key.

Parts that end up in a Scenario stay raw here, since their slots are not filled yet. They are
checked once they have been put together.
"""

from functools import cache, cached_property
from typing import Any, Literal

from pydantic import ConfigDict, Field

from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.rulebooks.data import pieces_folder

Raw = dict[str, Any]
Word = str | dict[str, str]  # several slots that go together, of which `name` is the plain one


class Route(Strict):
    start: str = Field(alias="from")
    to: str
    places: int = Field(ge=1, le=9)
    forks: bool = True
    when: str | list[str] = []
    refusal: str = ""
    arrive_when: str | list[str] = []
    arrive_refusal: str = ""


class Plot(Strict):
    """Any other key is a Scenario's own."""

    model_config = ConfigDict(extra="allow", frozen=True)

    titles: list[str] = Field(min_length=1)
    blurb: str
    villain: Literal["known", "hidden", "none"]
    level: int = 1
    rumour: str
    words: dict[str, list[Word]] = {}
    scenes: dict[str, Raw]
    routes: list[Route] = Field(min_length=1)
    plants: dict[str, Raw] = {}
    everywhere: dict[str, list[Raw]] = {}


class Weather(Strict):
    kind: Literal["rain", "wind", "mist", "heat", "cold", "clear"]
    text: str


class Country(Strict):
    name: str
    underground: bool = False
    band: list[str] = Field(min_length=1)
    weather: list[Weather] = Field(min_length=1)
    sites: dict[str, Raw]


class Lore(Strict):
    """The names and pieces that all of a rulebook's plots and countries share."""

    he: list[str]
    she: list[str]
    family: list[str]
    patron_factions: list[str]
    villain_factions: list[str]
    scars: list[str]
    finery: list[str]
    pay: dict[str, Raw] = {}  # for `success`, and by the kind of a job's sponsor
    beats: dict[str, Raw]
    returns: dict[str, Raw]
    sites: dict[str, Raw]  # for the player's own places
    answers: dict[str, Raw]  # scenes that settle a thread of the player's


# For a rulebook with no plots, which has only its written adventures.
_NO_LORE = Lore(
    he=[],
    she=[],
    family=[],
    patron_factions=[],
    villain_factions=[],
    scars=[],
    finery=[],
    beats={},
    returns={},
    sites={},
    answers={},
)


class Pieces:
    """A rulebook's plots, countries and lore. Each file is parsed when first needed."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.plot, self.country = cache(self._plot), cache(self._country)

    def _ids(self, folder: str) -> list[str]:
        path = pieces_folder(self.system) / folder
        names = [file.name for file in path.iterdir()] if path.is_dir() else []
        return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))

    def text(self, name: str) -> str:
        """The built-in file of this name, such as plots/heist-the-late-saint."""
        return (pieces_folder(self.system) / f"{name}.toml").read_text("utf-8")

    def _read(self, *path: str) -> tuple[dict[str, object], str]:
        source = "/".join((self.system, *path)) + ".toml"
        return parse(self.text("/".join(path)), source), source

    @cached_property
    def plots(self) -> list[str]:
        return self._ids("plots")

    @cached_property
    def countries(self) -> list[str]:
        return self._ids("countries")

    @cached_property
    def lore(self) -> Lore:
        return validate(Lore, *self._read("lore")) if self.plots else _NO_LORE

    def _plot(self, key: str) -> Plot:
        return validate(Plot, *self._read("plots", key))

    def _country(self, key: str) -> Country:
        return validate(Country, *self._read("countries", key))


def shape_of(plot: str) -> str:
    """A plot's shape, such as "heist": the first word of its id."""
    return plot.partition("-")[0]


@cache
def built_in_pieces(system: str) -> Pieces:
    return Pieces(system)
