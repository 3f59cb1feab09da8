"""What the world remembers from one adventure to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import count

from solo_gm.core.entities import EntityId, key_of, memory_id, person_id
from solo_gm.core.streams import Streams
from solo_gm.engine.companions.model import Bond
from solo_gm.engine.people.model import Promise
from solo_gm.engine.vows.model import Vow
from solo_gm.scenario.generator.brief import Figure
from solo_gm.scenario.generator.deck import Deck, record_picks
from solo_gm.tables.yes_no import OracleRoll

MAX_MEMORIES = 24
MAX_OWN = 40
MAX_GONE = 60
MAX_MOVED = 30  # people who are remembered for their attitude alone
STALE = -4
# How much each kind of memory matters when it is new. A point goes with every adventure after.
WEIGHTS = {"foe": 6, "blight": 5, "friend": 4, "grudge": 4, "place": 3, "boon": 2, "met": 4}
ATTITUDES = {"friend": 1, "grudge": -1, "foe": -2}  # that each kind of memory leaves a person with
PEOPLE = tuple(ATTITUDES)
OWN = ("own-person", "own-place")  # the player's, which never go stale
OWN_WEIGHT = 9
SPENT = 5  # what a memory loses each time that it is brought back
MOST_STANDING = 3
RECOVERY = 16  # adventures, after which a site is no longer as it was left


class StoryRole(StrEnum):
    """What somebody or somewhere of the player's own is to the heroes."""

    FRIEND = auto()
    KIN = auto()
    RIVAL = auto()
    ENEMY = auto()
    MISSING = auto()
    PATRON = auto()
    DEAD = auto()
    # Of a place:
    HOME = auto()
    LAIR = auto()
    LOST = auto()
    LANDMARK = auto()


PERSON_ROLES, PLACE_ROLES = tuple(StoryRole)[:7], tuple(StoryRole)[7:]


@dataclass(frozen=True)
class PersonRecord:
    """One person, from first meeting to last. All else refers to them by the id."""

    id: EntityId
    name: str
    short: str = ""
    pronoun: str = ""
    faction: str = ""
    attitude: int = 0  # to the heroes, from -2 to 2
    gone: bool = False  # dead or finished

    def figure(self) -> Figure:
        """The person as the generator takes them."""
        return Figure(self.name, self.pronoun, self.faction, self.short, self.id)


@dataclass
class WorldMemory:
    """Something remembered of a person, a place or the town."""

    id: EntityId
    kind: str
    text: str  # what the heroes did; for a boon or a blight, what has changed in town
    born: int  # how many adventures had ended
    person: EntityId = ""  # whom it is about
    name: str = ""  # of a place
    scar: str = ""
    recalled: int = 0
    told: bool = False
    won: bool = False  # a foe who had the best of it, and whose `scar` is a piece of finery
    offered: bool = False  # a foe who has been behind a job on the board
    role: StoryRole | None = None
    country: str = ""  # where a place of the player's has turned out to be
    called: int | None = None  # how many adventures had ended when a visit last gained anything

    def pull(self, now: int) -> int:
        """How much it calls to be brought back."""
        if self.kind in OWN:
            return max(1, OWN_WEIGHT - SPENT * self.recalled)
        return WEIGHTS[self.kind] - (now - self.born) - SPENT * self.recalled


@dataclass(frozen=True)
class SiteState:
    """How the heroes left a site."""

    name: str
    left_at: int  # how many adventures had ended
    finished: bool = True  # or else its obstacle or its person still waits
    flags: tuple[str, ...] = ()
    deeds: tuple[int, ...] = ()  # those done, by their place in its list
    person: EntityId = ""  # who is to be found there

    def has_recovered(self, now: int) -> bool:
        return now - self.left_at >= RECOVERY


@dataclass
class OwnClock:
    """A clock that the player keeps."""

    name: str
    size: int
    filled: int = 0


@dataclass
class OldEnemy:
    """What was remembered of a job's villain when it was posted."""

    kind: str  # foe, or which meeting with the nemesis this is
    deed: str = ""
    scar: str = ""
    finery: str = ""


@dataclass
class PostedJob:
    """A job on the board. The generator takes it as a `Job`, with figures in place of ids."""

    plot: str
    country: str
    title: str
    blurb: str
    rumour: str
    cast: dict[str, EntityId]  # by role
    words: dict[str, str]
    picks: list[str]  # the keys, in the world's tally, of what it uses up if taken
    enemy: OldEnemy | None = None
    sponsored: bool = False  # the rulebook's sponsor found it
    heard: bool = False  # its rumour
    companion: EntityId = ""  # whose trouble it is
    vow: EntityId = ""  # whose lead it is
    pitch: str = ""  # how it bears on that vow


@dataclass
class OpenTable:
    """What carries over from one of the player's own scenes to the next."""

    tension: int = 3
    scenes: int = 0  # since the last chapter ended
    established: list[str] = field(default_factory=list)  # in the player's words, oldest first


@dataclass
class WrittenJob:
    """An adventure that was added in play, and is on the board until it is taken."""

    scenario: str
    title: str
    blurb: str
    vow: EntityId = ""
    step: int = 0  # of the vow, for which it was written


@dataclass
class World:
    people: dict[EntityId, PersonRecord] = field(default_factory=dict)  # the gone in order of going
    memories: list[WorldMemory] = field(default_factory=list)
    memories_made: int = 0
    standing: dict[str, int] = field(default_factory=dict)  # with each faction
    used: dict[str, int] = field(default_factory=dict)  # how often each piece has been drawn
    jobs: list[PostedJob] = field(default_factory=list)
    nemesis: EntityId = ""
    nemesis_met: int = 0
    nemesis_offered: int | None = None  # how many adventures had ended at the last offer not taken
    finale_won: bool = False
    visits: dict[str, dict[str, SiteState]] = field(default_factory=dict)  # by country and site
    promises: list[Promise] = field(default_factory=list)
    company: list[str] = field(default_factory=list)  # the heroes who last set out
    oracle_rolls: list[OracleRoll] = field(default_factory=list)  # oldest first
    companions: dict[EntityId, Bond] = field(default_factory=dict)  # by their id as a person
    departed: list[str] = field(default_factory=list)  # the last few to leave the party
    quiet: int = 0  # moves since a companion last made a remark
    recent_plots: list[str] = field(default_factory=list)  # of the last jobs taken, oldest first
    written: list[WrittenJob] = field(default_factory=list)
    # The player's own story:
    vows: list[Vow] = field(default_factory=list)  # oldest first
    leads: list[PostedJob] = field(default_factory=list)  # one for each vow that leads anywhere
    wish_asked: bool = False  # the hero has been asked what they want
    clocks: list[OwnClock] = field(default_factory=list)
    aims: dict[str, int] = field(default_factory=dict)  # how far each faction has got with its own
    holdings: list[str] = field(default_factory=list)
    table: OpenTable = field(default_factory=OpenTable)

    @property
    def open_vows(self) -> list[Vow]:
        return [vow for vow in self.vows if vow.is_open]

    def vow(self, wanted: EntityId) -> Vow | None:
        return next((vow for vow in self.vows if vow.id == wanted), None)

    def lead_of(self, vow: Vow) -> PostedJob | None:
        return next((job for job in self.leads if job.vow == vow.id), None)

    @property
    def spoken_for(self) -> set[EntityId]:
        """The people whom a vow is waiting on, and who can have no other part."""
        pursued = (vow for vow in self.open_vows if not vow.achieved)
        return {who for vow in pursued for who in (vow.person, vow.adversary) if who}

    @property
    def gone(self) -> list[PersonRecord]:
        """The dead and the finished, newest last."""
        return [person for person in self.people.values() if person.gone]

    @property
    def names(self) -> list[str]:
        """Those that nobody new may bear."""
        people = [self.people[who] for who in self._in_the_story()] + self.gone
        return [each.name for each in people] + [each.name for each in self.memories if each.name]

    def _in_the_story(self) -> list[EntityId]:
        remembered = [each.person for each in self.memories]
        remembered += [who for vow in self.vows for who in (vow.person, vow.adversary)]
        hired = [who for job in (*self.jobs, *self.leads) for who in job.cast.values()]
        hired += [bond.villain for bond in self.companions.values()]
        return [who for who in (*remembered, *hired, self.nemesis) if who]

    def add_person(self, new: Figure) -> EntityId:
        """Makes a record for somebody new. Only here does a name give an id, which is unique."""
        ids = (person_id(f"{new.name} {n}" if n > 1 else new.name) for n in count(1))
        who = next(each for each in ids if key_of(each) and each not in self.people)
        self.people[who] = PersonRecord(who, new.name, new.short, new.pronoun, new.faction)
        return who

    def mark_gone(self, who: EntityId) -> None:
        self.people[who] = replace(self.people.pop(who), gone=True)

    def add_memory(
        self, kind: str, text: str, born: int, person: EntityId = "", name: str = ""
    ) -> WorldMemory:
        self.memories_made += 1
        memory = WorldMemory(memory_id(self.memories_made), kind, text, born, person, name)
        self.memories.append(memory)
        return memory

    def of_kind(self, *kinds: str) -> list[WorldMemory]:
        return [memory for memory in self.memories if memory.kind in kinds]

    def memory_of(self, subject: EntityId) -> WorldMemory | None:
        """The memory that has this id, or that is about the person who has."""
        found = (each for each in self.memories if subject in (each.id, each.person))
        return next(found, None) if subject else None

    def name_of(self, memory: WorldMemory) -> str:
        """Whom or what it is about. A boon or a blight has no name."""
        return self.people[memory.person].name if memory.person else memory.name

    def memory_called(self, name: str) -> WorldMemory | None:
        """The memory of whom or what the player calls by this name."""
        found = (m for m in self.memories if self.name_of(m).casefold() == name.casefold())
        return next(found, None) if name else None

    def draw(self, streams: Streams, kind: str, keys: Iterable[str]) -> str:
        """One of the least used, which counts as used at once."""
        deck = Deck(streams, self.used)
        key = deck.draw(kind, keys)
        record_picks(self.used, deck.picks)
        return key

    def retire(self, now: int) -> None:
        """Forget what has gone stale, and then the faintest, so that memory stays bounded."""
        fresh = [each for each in self.memories if each.kind not in OWN and each.pull(now) > STALE]
        kept = sorted(fresh, key=lambda memory: -memory.pull(now))[:MAX_MEMORIES]
        self.memories = [each for each in self.memories if each.kind in OWN or each in kept]
        long_gone = {person.id for person in self.gone[:-MAX_GONE]}
        for sites in self.visits.values():
            for key in [key for key in sites if sites[key].person in long_gone]:
                sites[key] = SiteState(sites[key].name, now - RECOVERY)
        self.drop_unused_people()

    def drop_unused_people(self, keep: Iterable[EntityId] = ()) -> None:
        """Drops each record that nothing refers to, unless it is one of the latest to go."""
        at_sites = [site.person for sites in self.visits.values() for site in sites.values()]
        lately_gone = [person.id for person in self.gone[-MAX_GONE:]]
        moved = [each.id for each in self.people.values() if each.attitude and not each.gone]
        owed = [each.person for each in self.promises]
        used = {*keep, *moved[-MAX_MOVED:], *owed, *self._in_the_story(), *at_sites, *lately_gone}
        used |= self.companions.keys()
        self.people = {who: person for who, person in self.people.items() if who in used}
