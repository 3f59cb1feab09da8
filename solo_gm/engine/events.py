"""What can happen in a scene, under any rulebook."""

from dataclasses import dataclass

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Event, Who


@dataclass
class AdventureBegan(Event, type="adventure_began"):
    title: str
    rulebook: str
    generated: bool


@dataclass
class SceneEntered(Event, type="scene_entered"):
    scene: str
    name: str
    first: bool
    clock: str
    filled: int
    size: int


@dataclass
class TownReached(Event, type="town_reached"):
    town: str


@dataclass
class TownSeen(Event, type="town_seen"):
    """How the town takes the heroes' return."""

    success: bool
    alive: bool
    hard_times: bool


@dataclass
class GossipHeard(Event, type="gossip_heard"):
    kind: str
    who: str
    deed: str
    scar: str


@dataclass
class Remembered(Event, type="remembered"):
    kind: str
    who: str
    who_id: EntityId | None


@dataclass
class ThreadRecalled(Event, type="thread_recalled"):
    """Something that the heroes affected has come back. A send-off has no other text."""

    kind: str
    who: str
    deed: str
    send_off: bool


@dataclass
class StallLeft(Event, type="stall_left"):
    stall: str


@dataclass
class Told(Event, type="told"):
    """A passage from the campaign's own copy of the adventure."""

    text: str


@dataclass
class TipGiven(Event, type="tip_given"):
    text: str


@dataclass
class ClockAdvanced(Event, type="clock_advanced"):
    clock: str
    amount: int
    filled: int
    size: int
    cause: str  # deed, delay, moving, resting or waiting


@dataclass
class ItemGained(Event, type="item_gained"):
    item: str


@dataclass
class ItemLost(Event, type="item_lost"):
    item: str


@dataclass
class TrialSettled(Event, type="trial_settled"):
    """A trial was passed in a way that the adventure has no passage for."""

    hero: Who
    tag: str
    way: str


@dataclass
class DownsideFelt(Event, type="downside_felt"):
    """A test's downside plays its part: as it starts, in a fight, or on leaving."""

    downside: str
    moment: str


@dataclass
class LeaveTaken(Event, type="leave_taken"):
    person: str
    place: str


@dataclass
class FightBegan(Event, type="fight_began"):
    fight: str


@dataclass
class FightEnded(Event, type="fight_ended"):
    fight: str
    fate: str


@dataclass
class CampMade(Event, type="camp_made"):
    perilous: bool


@dataclass
class WatchKept(Event, type="watch_kept"):
    die: int
    found: bool


@dataclass
class TimePassed(Event, type="time_passed"):
    pass


@dataclass
class AdventureEnded(Event, type="adventure_ended"):
    ending: str
    title: str
    success: bool


@dataclass
class NoteWritten(Event, type="note_written"):
    note: str


@dataclass
class DiceRolled(Event, type="dice_rolled"):
    expression: str
    faces: list[int]
    total: int


@dataclass
class SettingChanged(Event, type="setting_changed"):
    setting: str
    value: str


@dataclass
class OracleKnew(Event, type="oracle_knew"):
    """An answer from what the game knows, with no roll. The `basis` "veiled" is a refusal."""

    question: str
    answer: str  # yes, no or neither
    basis: str
    subject: str


@dataclass
class ThreadAdded(Event, type="thread_added"):
    kind: str
    who: str


@dataclass
class ThreadForgotten(Event, type="thread_forgotten"):
    who: str


@dataclass
class JobWithdrawn(Event, type="job_withdrawn"):
    """A job that an earlier release posted cannot be made from this one's pieces."""

    title: str


@dataclass
class RumourHeard(Event, type="rumour_heard"):
    title: str
    text: str


@dataclass
class StandingChanged(Event, type="standing_changed"):
    who: str
    faction: str
    standing: int


@dataclass
class AttemptMade(Event, type="attempt_made"):
    """An action that no choice covers, and that just happens."""

    hero: Who
    manner: str
    thing: str
    person: str
    fighting: bool
    idle: bool = False  # it would be a venture, if there were anything to gain


@dataclass
class AttemptRuled(Event, type="attempt_ruled"):
    """A venture, whose stakes are now put to the player."""

    manner: str


@dataclass
class AttemptDropped(Event, type="attempt_dropped"):
    pass


@dataclass
class AttemptSettled(Event, type="attempt_settled"):
    hero: Who
    manner: str
    thing: str
    person: str
    passed: bool
    edge: str
    worth: str


@dataclass
class Overruled(Event, type="overruled"):
    what: str
    was: str
    now: str


@dataclass
class OracleHinted(Event, type="oracle_hinted"):
    """The answer to an open question, for the player to read as they like."""

    question: str
    spark: str


@dataclass
class TableRolled(Event, type="table_rolled"):
    table: str
    dice: str
    roll: int
    text: str
