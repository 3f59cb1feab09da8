"""The pieces of adventures in oracles/pieces. docs/pieces.md describes most keys.

Parts that end up in a Scenario stay raw here, since their slots are not filled yet. They are
checked once they have been put together.
"""

from functools import cache, cached_property, reduce
from importlib.resources.abc import Traversable
from typing import Any, Literal

from pydantic import ConfigDict, Field

from solo_gm.datafiles.loading import Strict, parse, shipped, validate
from solo_gm.rulebooks.data import pieces_folder
from solo_gm.scenario.generator.difficulty_files import DifficultyFile

TRIP = "trip"  # the plot of a day spent roaming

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
    """A plot's file. Any key that is not listed here is a Scenario's own."""

    model_config = ConfigDict(extra="allow", frozen=True)

    titles: list[str] = Field(min_length=1)
    blurb: str
    villain: Literal["known", "hidden", "none"]
    level: int = 1
    rumour: str
    words: dict[str, list[Word]] = {}
    kin: list[str] = []  # the roles that have the patron's family name
    scenes: dict[str, Raw]
    routes: list[Route] = []  # a trip has none
    plants: dict[str, Raw] = {}
    everywhere: dict[str, list[Raw]] = {}


class Reversal(Strict):
    text: str
    note: str  # for `quests`


class Trail(Strict):
    """What is told of one kind of vow, between its opening and its finale: vows/KIND.toml.

    KIND-opening and KIND-finale are plots. All three have the slots <subject> (the player's words),
    <token> (what `recover` carries off) and <adversary>, with `:short` for a command or a title.
    A subject may be anything, so assume no pronoun or number. That of `learn` can be as loose as
    "to read", so it follows "learn" and is never a name. A line is used only if all its slots are
    known, so each list needs one without <adversary>.

    The opening reveals the adversary in every ending but death, and not in its title, blurb or
    rumour. The finale's first scene must `draw` one of the reversals, `setback` or `forewarned`,
    and for `learn`, `who` or `what`: the vow's history decides each. A failure there must leave it
    possible to try again in another country.
    """

    stand_in: str  # for a subject whose name is too long for a menu
    sworn: list[str]
    pitches: list[str]  # on the board, beside a job that is the next lead; has <villain>
    hooks: list[str]  # at the start of that job
    signs: dict[str, Raw]  # on its way, as a return would be
    leads: list[str]  # after an adventure that advances it; has the next <country>
    setbacks: list[str]  # after one of its own that was lost
    hints: list[str]  # after one that could not advance it, or in an open scene
    reversals: dict[str, Reversal] = Field(min_length=2)
    kept: list[str]
    failed: list[str]
    forsaken: list[str]
    afterwards: list[Raw]  # outcomes, now and then in town, once the finale is won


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


# For a rulebook with no plots, which has only its written adventures.
_NO_LORE = Lore.model_construct(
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
)


class Pieces:
    """A rulebook's plots, countries, vows and lore. Each file is parsed when first needed."""

    def __init__(self, system: str) -> None:
        self.system = system
        self.plot, self.country = cache(self._plot), cache(self._country)
        self.trail = cache(self._trail)

    @cached_property
    def _folder(self) -> Traversable:
        return pieces_folder(self.system)

    def _ids(self, folder: str) -> list[str]:
        path = self._folder / folder
        names = [file.name for file in path.iterdir()] if path.is_dir() else []
        return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))

    def text(self, name: str) -> str:
        """The built-in file of this name, such as plots/heist-the-late-saint."""
        return shipped(self._folder / f"{name}.toml")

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
    def vows(self) -> list[str]:
        """The trail, the opening and the finale of each kind of vow."""
        return self._ids("vows")

    @property
    def names(self) -> list[str]:
        """The name of every file, as `text` takes it."""
        folders = ("plots", "countries", "vows", "difficulty")
        inside = [f"{folder}/{key}" for folder in folders for key in self._ids(folder)]
        return ["lore", TRIP, *inside] if inside else []

    def has_plot(self, key: str) -> bool:
        return key in self.plots or key in self.vows

    @cached_property
    def lore(self) -> Lore:
        return validate(Lore, *self._read("lore")) if self.plots else _NO_LORE

    @cached_property
    def difficulty(self) -> DifficultyFile:
        files = (self._read("difficulty", key) for key in self._ids("difficulty"))
        parts = (validate(DifficultyFile, *each) for each in files)
        return reduce(DifficultyFile.joined, parts, DifficultyFile())

    def _plot(self, key: str) -> Plot:
        path = [key] if key == TRIP else ["vows" if key in self.vows else "plots", key]
        return validate(Plot, *self._read(*path))

    def _trail(self, kind: str) -> Trail:
        return validate(Trail, *self._read("vows", kind))

    def _country(self, key: str) -> Country:
        return validate(Country, *self._read("countries", key))


def shape_of(plot: str) -> str:
    """A plot's shape, such as "heist": the first word of its id."""
    return plot.partition("-")[0]


@cache
def built_in_pieces(system: str) -> Pieces:
    return Pieces(system)
