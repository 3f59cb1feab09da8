"""What can happen in a scene, under any rulebook."""

from dataclasses import field

from solo_gm.core.entities import EntityId
from solo_gm.core.events import Event, Who


class AdventureBegan(Event, type="adventure_began"):
    title: str
    rulebook: str
    generated: bool


class SceneEntered(Event, type="scene_entered"):
    scene: str
    name: str
    first: bool
    clock: str
    filled: int
    size: int


class TownReached(Event, type="town_reached"):
    town: str


class TownSeen(Event, type="town_seen"):
    """How the town takes the heroes' return."""

    success: bool
    alive: bool
    hard_times: bool


class GossipHeard(Event, type="gossip_heard"):
    kind: str
    who: str
    deed: str
    scar: str


class Remembered(Event, type="remembered"):
    kind: str
    who: str
    who_id: EntityId | None


class ThreadRecalled(Event, type="thread_recalled"):
    """Something that the heroes affected has come back. A send-off has no other text."""

    kind: str
    who: str
    deed: str
    send_off: bool


class StallLeft(Event, type="stall_left"):
    stall: str


class Told(Event, type="told"):
    """A passage from the campaign's own copy of the adventure."""

    text: str


class TipGiven(Event, type="tip_given"):
    text: str


class ClockAdvanced(Event, type="clock_advanced"):
    clock: str
    amount: int
    filled: int
    size: int
    cause: str  # deed, delay, moving, resting, waiting or roads

    def change(self) -> str:
        return f"clock: {self.amount:+}"


class TimeSaved(Event, type="time_saved"):
    clock: str
    amount: int


class ItemGained(Event, type="item_gained"):
    item: str

    def change(self) -> str:
        return f"taken: {self.item}"


class ItemLost(Event, type="item_lost"):
    item: str

    def change(self) -> str:
        return f"lost: {self.item}"


class TrialSettled(Event, type="trial_settled"):
    """A trial was passed in a way that the adventure has no passage for."""

    hero: Who
    tag: str
    way: str


class DownsideFelt(Event, type="downside_felt"):
    """A test's downside plays its part: as it starts, in a fight, or on leaving."""

    downside: str
    moment: str


class LeaveTaken(Event, type="leave_taken"):
    person: str
    place: str


class FightBegan(Event, type="fight_began"):
    fight: str


class PrizeShown(Event, type="prize_shown"):
    prize: str
    gains: list[str]


class PrizeSettled(Event, type="prize_settled"):
    prize: str
    won: bool


class FightEnded(Event, type="fight_ended"):
    fight: str
    fate: str


class CampMade(Event, type="camp_made"):
    perilous: bool


class WatchKept(Event, type="watch_kept"):
    die: int
    found: bool
    chances: int = 1  # in 6


class TimePassed(Event, type="time_passed"):
    pass


class AdventureEnded(Event, type="adventure_ended"):
    ending: str
    title: str
    success: bool


class NoteWritten(Event, type="note_written"):
    note: str


class DiceRolled(Event, type="dice_rolled"):
    expression: str
    faces: list[int]
    total: int
    remark: str = ""  # such as pass, successes or rounded down
    label: str = ""


class SettingChanged(Event, type="setting_changed"):
    setting: str
    value: str


class OracleKnew(Event, type="oracle_knew"):
    """An answer from what the game knows, with no roll, or a refusal to roll."""

    question: str
    answer: str  # yes, no, one of the question's alternatives, or nothing
    basis: str
    subject: str


class ThreadAdded(Event, type="thread_added"):
    """The player has added a person or a place."""

    kind: str
    who: str
    role: str


class Renamed(Event, type="renamed"):
    was: str
    now: str


class OwnClockSet(Event, type="own_clock_set"):
    clock: str
    filled: int
    size: int
    full: bool


class ThreadForgotten(Event, type="thread_forgotten"):
    who: str


class JobWithdrawn(Event, type="job_withdrawn"):
    """A job that an earlier release posted cannot be made from this one's pieces."""

    title: str


class RumourHeard(Event, type="rumour_heard"):
    title: str
    text: str


class StandingChanged(Event, type="standing_changed"):
    who: str
    faction: str
    standing: int


class AttemptMade(Event, type="attempt_made"):
    """An action that is only colour."""

    hero: Who
    manner: str
    thing: str
    person: str
    fighting: bool


class PlanRuled(Event, type="plan_ruled"):
    """The ruling is now put to the player."""

    aim: str
    approach: str


class PlanDropped(Event, type="plan_dropped"):
    pass


class PlanSettled(Event, type="plan_settled"):
    hero: Who
    aim: str
    approach: str
    target: str
    means: str  # the first of them
    passed: bool
    changes: list[str] = field(default_factory=list)
    alive: bool = False  # the target is
    kind: str = ""  # of the obstacle
    way: str = ""  # that the rules had it done, such as an Ability
    authored: bool = False  # it came to one of the adventure's deeds, which tells itself
    fighting: bool = False
    closed: bool = False  # the obstacle has its own line to follow
    request: str = ""  # of the person who was swayed
    barred: bool = False  # the obstacle is still in the way


class EdgeEarned(Event, type="edge_earned"):
    hero: Who
    worth: str

    def change(self) -> str:
        return f"edge: {self.worth}"


class WayScouted(Event, type="way_scouted"):
    way: str
    place: str
    obstacle: str
    weak: str  # an approach that suits the obstacle
    people: int

    def change(self) -> str:
        return f"scouted: {self.place}"


class ThingChanged(Event, type="thing_changed"):
    thing: str
    how: str
    other: str = ""  # what it was tied to, or smeared or soaked with

    def change(self) -> str:
        return f"{self.how}: {self.thing}"


class AttitudeChanged(Event, type="attitude_changed"):
    who: str
    amount: int
    attitude: int

    def change(self) -> str:
        return f"attitude {self.amount:+}: {self.who}"


class StoreVisited(Event, type="store_visited"):
    sells: bool  # or else it lends
    open: bool  # there is something to be had


class Overruled(Event, type="overruled"):
    what: str
    was: str
    now: str


class OracleForgot(Event, type="oracle_forgot"):
    """The oldest of the oracle's rolls has made room for a new one."""

    question: str
    most: int


class TableRolled(Event, type="table_rolled"):
    table: str
    dice: str
    roll: int
    text: str
    left: int | None = None  # rows, if this one was drawn and not put back
    joined: bool = False  # its text is told with others'


class TableResultsJoined(Event, type="table_results_joined"):
    """Several results, to be read together."""

    results: str


class TableShuffled(Event, type="table_shuffled"):
    table: str
    ran_out: bool
