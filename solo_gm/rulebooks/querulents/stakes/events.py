"""What can happen to an aim, the ground, glory and knacks."""

from solo_gm.core.events import Event, Who


class AimSet(Event, type="aim_set"):
    aim: str
    needed: int
    foe: Who  # the first of them, who works any rite
    ward: str
    lone: bool


class AimMoved(Event, type="aim_moved"):
    aim: str
    state: str
    count: int
    needed: int
    foe: Who
    ward: str
    dm_momentum: int  # gained


class GroundTaken(Event, type="ground_taken"):
    ground: str
    how: str  # start, hit or ability
    by_hero: bool
    hero: Who
    foe: Who


class GroundPaid(Event, type="ground_paid"):
    by_hero: bool
    momentum: int
    hero: Who
    foe: Who


class DownsideHelpedFoes(Event, type="downside_helped_foes"):
    downside: str
    momentum: int


class GloryChanged(Event, type="glory_changed"):
    amount: int
    glory: int

    def change(self) -> str:
        return f"glory: {self.amount:+}"


class KnackLearned(Event, type="knack_learned"):
    hero: Who
    knack: str
    effect: str
    for_good: bool


class HallVisited(Event, type="hall_visited"):
    glory: int
    lesson: int  # its price
    mastery: int


class BoastMade(Event, type="boast_made"):
    hero: Who
