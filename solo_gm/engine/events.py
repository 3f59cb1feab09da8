"""What can happen in a scene, under any rulebook."""

from dataclasses import dataclass

from solo_gm.core.events import Event


@dataclass
class AdventureBegan(Event):
    title: str
    rulebook: str
    generated: bool


@dataclass
class SceneEntered(Event):
    scene: str
    name: str
    first: bool
    clock: str
    filled: int
    size: int


@dataclass
class TownReached(Event):
    town: str


@dataclass
class TownSeen(Event):
    """How the town takes the heroes' return."""

    success: bool
    alive: bool
    hard_times: bool


@dataclass
class GossipHeard(Event):
    kind: str
    who: str
    deed: str
    scar: str


@dataclass
class Remembered(Event):
    kind: str
    who: str


@dataclass
class ThreadRecalled(Event):
    """Something that the heroes affected has come back. A send-off has no other text."""

    kind: str
    who: str
    deed: str
    send_off: bool


@dataclass
class StallLeft(Event):
    stall: str


@dataclass
class Told(Event):
    """A passage from the campaign's own copy of the adventure."""

    text: str


@dataclass
class TipGiven(Event):
    text: str


@dataclass
class ClockAdvanced(Event):
    clock: str
    amount: int
    filled: int
    size: int
    cause: str  # deed, delay, moving, resting or waiting


@dataclass
class ItemGained(Event):
    item: str


@dataclass
class ItemLost(Event):
    item: str


@dataclass
class TrialSettled(Event):
    """For a way of passing that the adventure has no passage for."""

    hero: str
    tag: str
    way: str


@dataclass
class DownsideFelt(Event):
    """The downside of an Ability plays its part: as it starts, in a fight, or on leaving."""

    downside: str
    moment: str


@dataclass
class LeaveTaken(Event):
    person: str
    place: str


@dataclass
class FightBegan(Event):
    fight: str


@dataclass
class FightEnded(Event):
    fight: str
    fate: str


@dataclass
class CampMade(Event):
    perilous: bool


@dataclass
class WatchKept(Event):
    die: int
    found: bool


@dataclass
class TimePassed(Event):
    pass


@dataclass
class AdventureEnded(Event):
    ending: str
    title: str
    success: bool


@dataclass
class NoteWritten(Event):
    note: str


@dataclass
class DiceRolled(Event):
    expression: str
    faces: list[int]
    total: int


@dataclass
class SettingChanged(Event):
    setting: str
    value: str


@dataclass
class OracleKnew(Event):
    """An answer from what the game knows, with no roll. The `basis` "veiled" is a refusal."""

    question: str
    answer: str  # yes, no or neither
    basis: str
    subject: str


@dataclass
class ThreadAdded(Event):
    kind: str
    who: str


@dataclass
class ThreadForgotten(Event):
    who: str


@dataclass
class RumourHeard(Event):
    title: str
    text: str


@dataclass
class StandingChanged(Event):
    who: str
    faction: str
    standing: int


@dataclass
class AttemptMade(Event):
    """An action that no choice covers, and that just happens."""

    hero: str
    manner: str
    thing: str
    person: str
    fighting: bool
    idle: bool = False  # it would be a venture, if there were anything to gain


@dataclass
class AttemptRuled(Event):
    """A venture, whose stakes are now put to the player."""

    manner: str


@dataclass
class AttemptDropped(Event):
    pass


@dataclass
class AttemptSettled(Event):
    hero: str
    manner: str
    thing: str
    person: str
    passed: bool
    edge: str
    worth: str


@dataclass
class Overruled(Event):
    what: str
    was: str
    now: str


@dataclass
class OracleHinted(Event):
    """The answer to an open question, for the player to read as they like."""

    question: str
    spark: str


@dataclass
class TableRolled(Event):
    table: str
    dice: str
    roll: int
    text: str
