"""The generator's input: a job, its people, and the memories that it is to bring back."""

from dataclasses import dataclass, field

from solo_gm.core.entities import EntityId
from solo_gm.rulebooks.options import Difficulty
from solo_gm.scenario.generator.pieces import Raw

TROUBLE = "trouble"  # the kind of recall that is a companion's. Its `deed` opens the job.
_FORMS = {"he": ("he", "him", "his"), "she": ("she", "her", "her"), "they": ("", "them", "their")}


@dataclass
class Figure:
    """A named person or place that can fill a piece's slots."""

    name: str
    pronoun: str = ""  # he or she; with none, only pieces that need none will do
    faction: str = ""
    short: str = ""
    id: EntityId = ""  # of a person

    def slots(self, role: str) -> dict[str, str]:
        """The slots that it fills in a role: <role>, <role:he>, <role:short> and so on."""
        forms = _FORMS.get(self.pronoun, ())
        known = dict(zip(("he", "him", "his"), forms, strict=False))
        known |= {"short": self.short or self.name, "faction": self.faction}
        return {role: self.name} | {f"{role}:{key}": text for key, text in known.items() if text}


@dataclass
class Recall:
    """A memory to bring back in an adventure. `kind` picks the piece that tells it."""

    kind: str
    who: Figure
    deed: str = ""
    scar: str = ""
    finery: str = ""  # what a foe who won has in place of a scar
    role: str = ""  # of a place of the player's
    spent: bool = False  # it has nothing more to give for now

    def slots(self) -> dict[str, str]:
        known = {"deed": self.deed, "scar": self.scar, "finery": self.finery}
        return self.who.slots("who") | {key: text for key, text in known.items() if text}


@dataclass
class Visit:
    """How the heroes left a site."""

    flags: list[str] = field(default_factory=list)
    deeds: list[int] = field(default_factory=list)  # those done, by their place in its list
    person: Figure | None = None
    lapsed: bool = False  # it has had time to recover
    finished: bool = True  # or else its obstacle or its person still waits


@dataclass
class Job:
    """An adventure on offer: all that is decided about it before it is generated."""

    plot: str
    country: str
    title: str
    blurb: str
    rumour: str
    cast: dict[str, Figure]
    words: dict[str, str]
    picks: list[str]  # the keys, in the world's tally, of what it uses up if taken
    recalls: list[Recall] = field(default_factory=list)
    visits: dict[str, Visit] = field(default_factory=dict)  # to its country's sites, once taken
    difficulty: Difficulty = Difficulty.EASY  # once taken
    heroes: int = 1  # in the party, once taken
    level: int = 1  # of the campaign, once taken
    # What a vow adds, with its slots filled:
    opening: list[Raw] = field(default_factory=list)  # happenings at the start
    meanwhile: dict[str, Raw] = field(default_factory=dict)  # and on the way
    goal: str = ""
    last_word: bool = False  # whether its endings have it, with no news of the sites after them
    # Of a trip, which has no routes:
    site: str = ""  # of the country's, that it starts at
    beat: str = ""  # the mood of a beat to open it with

    def slots(self) -> dict[str, str]:
        people = (figure.slots(role) for role, figure in self.cast.items())
        return self.words | {key: text for slots in people for key, text in slots.items()}
