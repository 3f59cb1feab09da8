"""What the world remembers from one adventure to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solo_gm.core.streams import Streams
from solo_gm.scenario.generator.brief import Figure, Job
from solo_gm.scenario.generator.deck import Deck, record_picks

MAX_THREADS = 24
MAX_OWN = 40
MAX_GONE = 60
STALE = -4
# How much each kind of thread matters when it is new. A point goes with every adventure after.
WEIGHTS = {"foe": 6, "blight": 5, "friend": 4, "grudge": 4, "place": 3, "boon": 2}
PEOPLE = ("friend", "grudge", "foe")
OWN = ("own-person", "own-place", "own-thread")  # the player's, which never go stale
OWN_WEIGHT = 9
SPENT = 5  # what a thread loses each time that it is brought back
MOST_STANDING = 3
# How far a thread of the player's has got, by the number of times that it has come up.
STEPS = ("own-thread", "thread-lead", "thread-answer")


@dataclass
class Thread:
    kind: str
    who: Figure
    text: str  # what the heroes did; for a boon or a blight, what has changed in town
    born: int  # how many adventures had ended
    scar: str = ""
    recalled: int = 0
    told: bool = False
    won: bool = False  # a foe who had the best of it, and whose `scar` is a piece of finery
    offered: bool = False  # a foe who has been behind a job on the board
    culprit: Figure | None = None  # who is at the bottom of a thread of the player's

    def pull(self, now: int) -> int:
        """How much it calls to be brought back."""
        if self.kind in OWN:
            return max(1, OWN_WEIGHT - SPENT * self.recalled)
        return WEIGHTS[self.kind] - (now - self.born) - SPENT * self.recalled


@dataclass
class World:
    threads: list[Thread] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # the dead and the finished, newest last
    standing: dict[str, int] = field(default_factory=dict)  # with each faction
    used: dict[str, int] = field(default_factory=dict)  # how often each piece has been drawn
    jobs: list[Job] = field(default_factory=list)
    nemesis: Figure | None = None
    nemesis_met: int = 0
    nemesis_offered: int | None = None  # how many adventures had ended at the last offer not taken
    finale_won: bool = False
    visits: dict[str, dict[str, str]] = field(default_factory=dict)  # packed, by country and site
    company: list[str] = field(default_factory=list)  # the heroes who last set out

    @property
    def names(self) -> list[str]:
        """Those that nobody new may bear."""
        known = [thread.who.name for thread in self.threads if thread.who.name]
        known += [thread.culprit.name for thread in self.threads if thread.culprit]
        return known + self.gone + ([self.nemesis.name] if self.nemesis else [])

    def of_kind(self, *kinds: str) -> list[Thread]:
        return [thread for thread in self.threads if thread.kind in kinds]

    def about(self, name: str) -> Thread | None:
        return next((t for t in self.threads if t.who.name.casefold() == name.casefold()), None)

    def draw(self, streams: Streams, kind: str, keys: Iterable[str]) -> str:
        """One of the least used, which counts as used at once."""
        deck = Deck(streams, self.used)
        key = deck.draw(kind, keys)
        record_picks(self.used, deck.picks)
        return key

    def retire(self, now: int) -> None:
        """Forget what has gone stale, and then the faintest, so that memory stays bounded."""
        fresh = [t for t in self.threads if t.kind not in OWN and t.pull(now) > STALE]
        kept = sorted(fresh, key=lambda thread: -thread.pull(now))[:MAX_THREADS]
        self.threads = [t for t in self.threads if t.kind in OWN or t in kept]
        del self.gone[:-MAX_GONE]
