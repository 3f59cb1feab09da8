"""Drawing pieces without replacement, over a whole campaign."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace

from solo_gm.core.entities import EntityId, person_id
from solo_gm.core.streams import Stream, Streams
from solo_gm.scenario.generator.brief import Figure
from solo_gm.scenario.generator.pieces import Lore

_TRIES = 8


@dataclass
class Deck:
    """Draws the least used pieces. `used` is the campaign's tally, updated by `record_picks`."""

    streams: Streams
    used: dict[str, int]
    picks: list[str] = field(default_factory=list)
    own_name: Callable[[str], str] = lambda pronoun: ""  # from a table of the player's
    new_id: Callable[[Figure], EntityId] = lambda new: person_id(new.name)  # for somebody made up
    _named: list[str] = field(default_factory=list)

    def draw(self, kind: str, keys: Iterable[str]) -> str:
        """Draw one of the least used keys. None comes twice from a deck while another is left."""
        counts = {
            key: (self.picks.count(f"{kind}/{key}"), self.used.get(f"{kind}/{key}", 0))
            for key in keys
        }
        fewest = min(counts.values())
        key = self.streams.pick(Stream.ORACLE, [key for key in counts if counts[key] == fewest])
        self.picks.append(f"{kind}/{key}")
        return key

    def draw_such(self, kind: str, keys: Iterable[str], fits: Callable[[str], bool]) -> str:
        """Draw a key that fits, or else the last. One at a time, since a test may read a file."""
        left = list(keys)
        while not fits(key := self.draw(kind, left)) and left[1:]:
            left.remove(key)
            self.picks.pop()
        return key

    def place(self, kind: str, count: int) -> int:
        """Draw an index into a list of `count` entries."""
        return int(self.draw(kind, map(str, range(count))))

    def figure(
        self,
        lore: Lore,
        taken: Collection[str],
        factions: Iterable[str] = (),
        pronoun: str = "",
        family: str = "",
    ) -> Figure:
        """Make up a person whose name is not among those `taken`."""
        pronoun = pronoun or self.streams.pick(Stream.ORACLE, ("he", "she"))
        names = lore.he if pronoun == "he" else lore.she
        # Nobody new is given a name that the player would take for somebody known.
        parts = {part for name in taken for part in name.split()}
        own = self._own(pronoun, parts)
        given = own[0] if own else self.draw("name", [n for n in names if n not in parts] or names)
        free = [name for name in lore.family if f"{given} {name}" not in taken]
        drawn = " ".join(own[1:]) or self.draw("name", [n for n in free if n not in parts] or free)
        family = family if family and not own[1:] else drawn
        faction = self.streams.pick(Stream.ORACLE, list(factions) or [""])
        new = Figure(f"{given} {family}", pronoun, faction, " ".join(own) or given)
        return replace(new, id=self.new_id(new))

    def _own(self, pronoun: str, taken: set[str]) -> list[str]:
        """Draw an unused name from the player's own table, as words. Empty if there is none."""
        for _ in range(_TRIES):
            own = self.own_name(pronoun).split()
            if not own or (taken.isdisjoint(own) and own[0] not in self._named):
                self._named += own[:1]
                return own
        return []


def record_picks(used: dict[str, int], picks: Iterable[str]) -> None:
    """Add picks to the campaign's tally of used pieces."""
    for pick in picks:
        used[pick] = used.get(pick, 0) + 1
